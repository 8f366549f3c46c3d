/* The shapes and materials that the street is made of. */
#pragma once

#include <rigcal/mesh.h>
#include <rigcal/scene.h>

typedef enum {
    RC_STREET_ROAD,
    RC_STREET_PAVING,
    RC_STREET_BRICK,
    RC_STREET_PLASTER,
    RC_STREET_STONE,
    RC_STREET_TRIM,
    RC_STREET_GLASS,
    RC_STREET_LIT_WINDOW,
    RC_STREET_SIGN,
    RC_STREET_BULB,
    RC_STREET_TAIL_LIGHT,
    RC_STREET_IRON,
    RC_STREET_RUBBER,
    RC_STREET_CAR_PAINT,
    RC_STREET_CAR_GLASS,
    RC_STREET_CHROME,
    RC_STREET_SKIN,
    RC_STREET_HAIR,
    RC_STREET_JACKET,
    RC_STREET_COAT,
    RC_STREET_DENIM,
    RC_STREET_MATERIALS
} rc_street_material;

rc_status rc_street_materials(rc_mesh *mesh, rc_error *err);
/* Metres that one repeat of a material's texture covers. */
double rc_street_repeat_m(rc_street_material material);
bool rc_street_glows(rc_street_material material);

/* With no arrays in the mesh, shapes only add to its counts; so a street is laid out twice. */
typedef struct {
    rc_mesh *mesh;
    const rc_lighting *lighting;
} rc_street_builder;

void rc_street_begin_part(const rc_street_builder *builder, rc_part_kind kind);

/* A rectangle of the world, with baked light at vertices a metre or less apart. It faces across x upward. */
void rc_street_sheet(const rc_street_builder *builder, rc_street_material material, rc_vec3 corner_m,
                     rc_vec3 across_m, rc_vec3 upward_m);
/* An upright box of sheets. */
void rc_street_block(const rc_street_builder *builder, rc_street_material material, rc_vec3 a_m, rc_vec3 b_m);

/* A box whose edges are rounded by an ellipsoid: with `rounding_m` at `half_m`, the ellipsoid itself. */
typedef struct {
    rc_vec3 centre_m, half_m, rounding_m;
    rc_vec3 axis; /* where its own Y points; zero for up */
    double taper; /* its top is this much wider than its middle */
} rc_street_solid;

void rc_street_add_solid(const rc_street_builder *builder, rc_street_material material,
                         rc_street_solid solid);
/* A capsule. */
void rc_street_limb(const rc_street_builder *builder, rc_street_material material, rc_vec3 from_m,
                    rc_vec3 to_m, double radius_m);

/* Each is a part of its own, standing at `at_m`. */
void rc_street_figure(const rc_street_builder *builder, rc_vec3 at_m, double heading_deg,
                      rc_street_material top);
void rc_street_car(const rc_street_builder *builder, rc_vec3 at_m);
void rc_street_bin(const rc_street_builder *builder, rc_vec3 at_m);
void rc_street_lamp_post(const rc_street_builder *builder, rc_vec3 lamp_m);

#define RC_STREET_KERB_X_M 4.0
#define RC_STREET_KERB_HEIGHT_M 0.14
#define RC_STREET_WALL_X_M 6.6
