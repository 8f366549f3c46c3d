/* Lays the street out in sectors, each of which a prelit scene lights on its own. Sizes are in metres. */
#include "render/street/street.h"

#include "base/random.h"
#include "render/street/builder.h"

enum { SECTORS = 6, SHOP_SECTOR = 1, BAYS = 4 };
static const double SECTOR_M = 12, START_M = -12, STOREY_M = 3.1;

/* A box on the house fronts of one side: `out` from the wall, between two heights and two places along the
 * street. */
static void add_to_wall(const rc_street_builder *builder, rc_street_material material, int side, double out,
                        rc_vec2 heights, rc_vec2 along)
{
    rc_street_block(builder, material, (rc_vec3){side * (RC_STREET_WALL_X_M + 0.01), heights.x, along.x},
                    (rc_vec3){side * (RC_STREET_WALL_X_M - out), heights.y, along.y});
}

static void add_window(const rc_street_builder *builder, int side, double sill, double middle, bool lit)
{
    add_to_wall(builder, lit ? RC_STREET_LIT_WINDOW : RC_STREET_GLASS, side, 0.02,
                (rc_vec2){sill, sill + 1.6}, (rc_vec2){middle - 0.55, middle + 0.55});
    add_to_wall(builder, RC_STREET_STONE, side, 0.16, (rc_vec2){sill - 0.12, sill},
                (rc_vec2){middle - 0.7, middle + 0.7});
    add_to_wall(builder, RC_STREET_STONE, side, 0.08, (rc_vec2){sill + 1.6, sill + 1.8},
                (rc_vec2){middle - 0.7, middle + 0.7});
    add_to_wall(builder, RC_STREET_TRIM, side, 0.04, (rc_vec2){sill, sill + 1.6},
                (rc_vec2){middle - 0.03, middle + 0.03});
    add_to_wall(builder, RC_STREET_TRIM, side, 0.04, (rc_vec2){sill + 1.05, sill + 1.11},
                (rc_vec2){middle - 0.55, middle + 0.55});
}

static void add_shop(const rc_street_builder *builder, int side, double start)
{
    add_to_wall(builder, RC_STREET_GLASS, side, 0.05, (rc_vec2){0.6, 2.8}, (rc_vec2){start + 1, start + 11});
    add_to_wall(builder, RC_STREET_TRIM, side, 0.12, (rc_vec2){0, 0.6}, (rc_vec2){start + 0.9, start + 11.1});
    add_to_wall(builder, RC_STREET_TRIM, side, 0.25, (rc_vec2){2.8, 3.5},
                (rc_vec2){start + 0.8, start + 11.2});
    for (int post = 0; post <= 3; post++)
        add_to_wall(builder, RC_STREET_TRIM, side, 0.14, (rc_vec2){0.6, 2.8},
                    (rc_vec2){start + 0.9 + post * 3.33, start + 1.1 + post * 3.33});
    for (int letter = 0; letter < 5; letter++)
        add_to_wall(builder, RC_STREET_SIGN, side, 0.3, (rc_vec2){2.95, 3.35},
                    (rc_vec2){start + 4.2 + 0.75 * letter, start + 4.75 + 0.75 * letter});
}

static void add_house(const rc_street_builder *builder, int sector, int side)
{
    const double start = START_M + sector * SECTOR_M;
    rc_random random = {(uint64_t)(3 * sector + side + 7)};
    const int storeys = 2 + (sector + (side > 0)) % 3;
    const double height = storeys * STOREY_M + 0.8;
    rc_street_block(builder, RC_STREET_PAVING, (rc_vec3){side * (RC_STREET_KERB_X_M + 0.2), -0.1, start},
                    (rc_vec3){side * RC_STREET_WALL_X_M, RC_STREET_KERB_HEIGHT_M, start + SECTOR_M});
    rc_street_block(builder, RC_STREET_STONE, (rc_vec3){side * RC_STREET_KERB_X_M, -0.1, start},
                    (rc_vec3){side * (RC_STREET_KERB_X_M + 0.2), RC_STREET_KERB_HEIGHT_M, start + SECTOR_M});
    rc_street_block(builder, (sector + (side > 0)) % 2 ? RC_STREET_BRICK : RC_STREET_PLASTER,
                    (rc_vec3){side * RC_STREET_WALL_X_M, 0, start},
                    (rc_vec3){side * (RC_STREET_WALL_X_M + 5), height, start + SECTOR_M});
    add_to_wall(builder, RC_STREET_STONE, side, 0.3, (rc_vec2){height - 0.3, height + 0.05},
                (rc_vec2){start, start + SECTOR_M});
    add_to_wall(builder, RC_STREET_STONE, side, 0.2, (rc_vec2){0, height - 0.3},
                (rc_vec2){start, start + 0.45});
    const bool shop = sector == SHOP_SECTOR && side < 0;
    if (shop)
        add_shop(builder, side, start);
    for (int storey = shop; storey < storeys; storey++)
        for (int bay = 0; bay < BAYS; bay++)
            add_window(builder, side, 1.1 + storey * STOREY_M, start + (bay + 0.55) * SECTOR_M / BAYS,
                       rc_random_uniform(&random, 0, 1) < 0.35);
}

static void lay_out(const rc_street_builder *builder)
{
    for (int sector = 0; sector < SECTORS; sector++) {
        rc_street_begin_part(builder, RC_PART_WORLD);
        rc_street_sheet(builder, RC_STREET_ROAD,
                        (rc_vec3){-RC_STREET_KERB_X_M, 0, START_M + sector * SECTOR_M},
                        (rc_vec3){0, 0, SECTOR_M}, (rc_vec3){2 * RC_STREET_KERB_X_M, 0, 0});
        add_house(builder, sector, -1);
        add_house(builder, sector, 1);
    }
    const double end = START_M + SECTORS * SECTOR_M;
    rc_street_begin_part(builder, RC_PART_WORLD);
    rc_street_block(builder, RC_STREET_BRICK, (rc_vec3){-RC_STREET_WALL_X_M, -0.1, end},
                    (rc_vec3){RC_STREET_WALL_X_M, 9, end + 1});

    rc_street_figure(builder, (rc_vec3){-1.2, 0, 1}, 35, RC_STREET_JACKET);
    rc_street_figure(builder, (rc_vec3){-5.3, RC_STREET_KERB_HEIGHT_M, 5.4}, 170, RC_STREET_COAT);
    rc_street_car(builder, (rc_vec3){2.2, 0, 7});
    rc_street_bin(builder, (rc_vec3){-4.6, RC_STREET_KERB_HEIGHT_M, 2.4});
    const rc_lighting *lighting = builder->lighting;
    for (const rc_light *light = lighting->lights; light < lighting->lights + lighting->light_count; light++)
        if (light->objects_only && light->type != RC_LIGHT_DIRECTIONAL && light->position_m.y > 3)
            rc_street_lamp_post(builder, light->position_m);
}

static rc_status build(rc_mesh *mesh, const rc_lighting *lighting, rc_error *err)
{
    rc_mesh counted = {0};
    lay_out(&(rc_street_builder){&counted, lighting});
    RC_ALLOC(mesh->vertices, &mesh->arena, counted.vertex_count, err);
    RC_ALLOC(mesh->colours, &mesh->arena, counted.vertex_count, err);
    RC_ALLOC(mesh->triangles, &mesh->arena, counted.triangle_count, err);
    RC_ALLOC(mesh->parts, &mesh->arena, counted.part_count, err);
    lay_out(&(rc_street_builder){mesh, lighting});
    return rc_street_materials(mesh, err);
}

rc_status rc_street_build(rc_mesh *out, const rc_rig *rig, rc_error *err)
{
    const rc_calibration none = rc_calibration_none();
    rc_lighting lighting;
    rc_lighting_from_rig(&lighting, rig, &none, (rc_switches){0}, NULL);
    *out = (rc_mesh){0};
    const rc_status status = build(out, &lighting, err);
    if (status != RC_OK) {
        rc_arena_free(&out->arena);
        *out = (rc_mesh){0};
    }
    return status;
}
