/* The street's objects. Sizes are in metres. */
#include "render/street/builder.h"

void rc_street_figure(const rc_street_builder *builder, rc_vec3 at_m, double heading_deg,
                      rc_street_material top)
{
    /* Mid-stride, facing -Z. */
    const struct {
        rc_street_material material;
        rc_vec3 from, to;
        double radius;
    } limbs[] = {
        {RC_STREET_DENIM, {0.09, 0.9, 0}, {0.11, 0.51, -0.15}, 0.083},
        {RC_STREET_DENIM, {0.11, 0.51, -0.15}, {0.11, 0.12, -0.22}, 0.062},
        {RC_STREET_RUBBER, {0.11, 0.05, -0.2}, {0.12, 0.05, -0.35}, 0.05},
        {RC_STREET_DENIM, {-0.09, 0.9, 0}, {-0.11, 0.51, 0.05}, 0.083},
        {RC_STREET_DENIM, {-0.11, 0.51, 0.05}, {-0.11, 0.17, 0.28}, 0.062},
        {RC_STREET_RUBBER, {-0.11, 0.11, 0.31}, {-0.12, 0.05, 0.18}, 0.05},
        {top, {0.055, 1.34, 0}, {0.035, 1.0, 0}, 0.13},
        {top, {-0.055, 1.34, 0}, {-0.035, 1.0, 0}, 0.13},
        {top, {-0.17, 1.42, 0}, {0.17, 1.42, 0}, 0.07},
        {top, {0.21, 1.4, 0}, {0.27, 1.13, 0.12}, 0.055},
        {top, {0.27, 1.13, 0.12}, {0.28, 0.92, 0.12}, 0.046},
        {RC_STREET_SKIN, {0.28, 0.88, 0.12}, {0.275, 0.82, 0.11}, 0.036},
        {top, {-0.21, 1.4, 0}, {-0.26, 1.13, -0.06}, 0.055},
        {top, {-0.26, 1.13, -0.06}, {-0.25, 0.98, -0.23}, 0.046},
        {RC_STREET_SKIN, {-0.25, 0.96, -0.26}, {-0.24, 0.92, -0.31}, 0.036},
        {RC_STREET_SKIN, {0, 1.48, 0}, {0, 1.6, -0.01}, 0.048},
        {RC_STREET_SKIN, {0, 1.62, -0.025}, {0, 1.68, -0.02}, 0.085},
        {RC_STREET_SKIN, {0, 1.66, -0.098}, {0, 1.635, -0.108}, 0.015},
        {RC_STREET_HAIR, {0, 1.66, 0.015}, {0, 1.71, -0.008}, 0.091},
    };
    const double heading = rc_rad_from_deg(heading_deg);
    rc_street_begin_part(builder, RC_PART_FIGURE);
    for (size_t i = 0; i < RC_COUNT(limbs); i++)
        rc_street_limb(builder, limbs[i].material, rc_vec3_add(at_m, rc_vec3_yaw(limbs[i].from, heading)),
                       rc_vec3_add(at_m, rc_vec3_yaw(limbs[i].to, heading)), limbs[i].radius);
}

typedef struct {
    rc_street_material material;
    rc_street_solid solid;
} piece;

/* A piece that is off the middle is also added on the other side. */
static void add_pieces(const rc_street_builder *builder, rc_vec3 at_m, const piece *pieces, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (int side = pieces[i].solid.centre_m.x == 0 ? 1 : -1; side <= 1; side += 2) {
            rc_street_solid solid = pieces[i].solid;
            solid.centre_m.x *= side;
            solid.centre_m = rc_vec3_add(solid.centre_m, at_m);
            rc_street_add_solid(builder, pieces[i].material, solid);
        }
}

void rc_street_car(const rc_street_builder *builder, rc_vec3 at_m)
{
    static const piece pieces[] = {
        {RC_STREET_CAR_PAINT, {{0, 0.58, 0}, {0.86, 0.33, 2.1}, .rounding_m = {0.2, 0.2, 0.3}}},
        {RC_STREET_CAR_GLASS, {{0, 1.08, -0.2}, {0.7, 0.27, 1.05}, {0.15, 0.1, 0.3}, .taper = -0.14}},
        {RC_STREET_CAR_PAINT, {{0, 1.33, -0.2}, {0.62, 0.055, 0.9}, .rounding_m = {0.2, 0.055, 0.3}}},
        {RC_STREET_CHROME, {{0, 0.4, 0}, {0.82, 0.06, 2.18}, .rounding_m = {0.12, 0.06, 0.12}}},
        {RC_STREET_TAIL_LIGHT, {{0.52, 0.68, -2.07}, {0.16, 0.05, 0.05}, .rounding_m = {0.03, 0.03, 0.03}}},
        {RC_STREET_RUBBER, {{0.78, 0.33, -1.3}, {0.33, 0.12, 0.33}, {0.33, 0.05, 0.33}, .axis = {1, 0, 0}}},
        {RC_STREET_RUBBER, {{0.78, 0.33, 1.3}, {0.33, 0.12, 0.33}, {0.33, 0.05, 0.33}, .axis = {1, 0, 0}}},
        {RC_STREET_CHROME, {{0.87, 0.33, -1.3}, {0.19, 0.05, 0.19}, {0.19, 0.05, 0.19}, .axis = {1, 0, 0}}},
        {RC_STREET_CHROME, {{0.87, 0.33, 1.3}, {0.19, 0.05, 0.19}, {0.19, 0.05, 0.19}, .axis = {1, 0, 0}}},
    };
    rc_street_begin_part(builder, RC_PART_OBJECT);
    add_pieces(builder, at_m, pieces, RC_COUNT(pieces));
}

void rc_street_bin(const rc_street_builder *builder, rc_vec3 at_m)
{
    static const piece pieces[] = {
        {RC_STREET_CHROME, {{0, 0.4, 0}, {0.26, 0.4, 0.26}, {0.26, 0.03, 0.26}, .taper = 0.08}},
        {RC_STREET_CHROME, {{0, 0.82, 0}, {0.31, 0.07, 0.31}, .rounding_m = {0.31, 0.07, 0.31}}},
    };
    rc_street_begin_part(builder, RC_PART_OBJECT);
    add_pieces(builder, at_m, pieces, RC_COUNT(pieces));
}

void rc_street_lamp_post(const rc_street_builder *builder, rc_vec3 lamp_m)
{
    const rc_vec3 foot = {copysign(RC_STREET_KERB_X_M + 0.4, lamp_m.x), RC_STREET_KERB_HEIGHT_M, lamp_m.z};
    const rc_vec3 bend = {foot.x, lamp_m.y - 0.1, foot.z}, hood = {lamp_m.x, lamp_m.y + 0.13, lamp_m.z};
    rc_street_begin_part(builder, RC_PART_OBJECT);
    rc_street_limb(builder, RC_STREET_IRON, foot, (rc_vec3){foot.x, 1, foot.z}, 0.095);
    rc_street_limb(builder, RC_STREET_IRON, foot, bend, 0.055);
    rc_street_limb(builder, RC_STREET_IRON, bend, hood, 0.035);
    rc_street_add_solid(builder, RC_STREET_IRON,
                        (rc_street_solid){hood, {0.32, 0.08, 0.22}, .rounding_m = {0.32, 0.08, 0.22}});
    /* The bulb belongs to the world, so that it glows and casts no shadow. */
    rc_street_begin_part(builder, RC_PART_WORLD);
    rc_street_add_solid(builder, RC_STREET_BULB,
                        (rc_street_solid){lamp_m, {0.2, 0.11, 0.15}, .rounding_m = {0.2, 0.11, 0.15}});
}
