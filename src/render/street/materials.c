#include "render/street/builder.h"

#include "render/head/anatomy.h"
#include <stdio.h>

enum { TEXTURE_SIDE = 512 };

/* A linear colour at a place in the unit square. */
typedef rc_vec3 painter(double u, double v);

static double grain(double u, double v)
{
    return 1 + 0.12 * rc_noise(1, 256 * u, 256 * v) + 0.1 * rc_noise(2, 40 * u, 40 * v);
}

static double fraction(double x)
{
    return x - floor(x);
}

static rc_vec3 paint_road(double u, double v)
{
    const double side = fabs(u - 0.5), patches = 1 + 0.25 * sin(RC_PI * v) * rc_noise(3, 9 * u, 5 * v);
    if ((side < 0.009 && fraction(2 * v) < 0.5) || fabs(side - 0.45) < 0.006)
        return rc_vec3_scale((rc_vec3){0.55, 0.52, 0.42}, grain(u, v));
    return rc_vec3_scale((rc_vec3){0.125, 0.125, 0.135}, grain(u, v) * patches);
}

/* Courses of blocks, each its own shade, with every other course shifted by half. */
static rc_vec3 paint_blocks(double u, double v, int columns, int rows, double joint, rc_vec3 block,
                            rc_vec3 mortar)
{
    const double y = v * rows, x = fraction(u + (int)y % 2 * 0.5 / columns) * columns;
    if (fraction(x) < joint * columns || fraction(y) < joint * rows)
        return rc_vec3_scale(mortar, grain(u, v));
    return rc_vec3_scale(block, grain(u, v) * (1 + 0.25 * rc_noise(4, 3.3 * floor(x), 3.3 * floor(y))));
}

static rc_vec3 paint_paving(double u, double v)
{
    return paint_blocks(u, v, 4, 4, 0.006, (rc_vec3){0.3, 0.29, 0.28}, (rc_vec3){0.1, 0.1, 0.1});
}

static rc_vec3 paint_brick(double u, double v)
{
    return paint_blocks(u, v, 8, 24, 0.007, (rc_vec3){0.33, 0.13, 0.085}, (rc_vec3){0.3, 0.27, 0.24});
}

static rc_vec3 paint_plaster(double u, double v)
{
    return paint_blocks(u, v, 2, 4, 0.004, (rc_vec3){0.36, 0.33, 0.26}, (rc_vec3){0.2, 0.18, 0.15});
}

static const struct {
    const char *name;
    rc_linear_rgb albedo;
    painter *paint;
    double repeat_m;
} recipes[RC_STREET_MATERIALS] = {
    [RC_STREET_ROAD] = {"wet_road", {1, 1, 1}, paint_road, 2 * RC_STREET_KERB_X_M},
    [RC_STREET_PAVING] = {"paving", {1, 1, 1}, paint_paving, 2.6},
    [RC_STREET_BRICK] = {"brick", {1, 1, 1}, paint_brick, 2.2},
    [RC_STREET_PLASTER] = {"plaster", {1, 1, 1}, paint_plaster, 2.4},
    [RC_STREET_STONE] = {"stone", .albedo = {0.4, 0.39, 0.36}},
    [RC_STREET_TRIM] = {"trim", .albedo = {0.03, 0.1, 0.09}},
    [RC_STREET_GLASS] = {"window", .albedo = {0.02, 0.03, 0.04}},
    [RC_STREET_LIT_WINDOW] = {"lit_window", .albedo = {0.45, 0.29, 0.11}},
    [RC_STREET_SIGN] = {"sign", .albedo = {1.2, 0.08, 0.35}},
    [RC_STREET_BULB] = {"bulb", .albedo = {2.4, 1.6, 0.7}},
    [RC_STREET_TAIL_LIGHT] = {"tail_light", .albedo = {3, 0.08, 0.04}},
    [RC_STREET_IRON] = {"iron", .albedo = {0.09, 0.11, 0.11}},
    [RC_STREET_RUBBER] = {"rubber", .albedo = {0.025, 0.025, 0.025}},
    [RC_STREET_CAR_PAINT] = {"car_paint", .albedo = {0.04, 0.25, 0.3}},
    [RC_STREET_CAR_GLASS] = {"car_glass", .albedo = {0.015, 0.02, 0.025}},
    [RC_STREET_CHROME] = {"chrome", .albedo = {0.5, 0.5, 0.52}},
    [RC_STREET_SKIN] = {"skin", .albedo = {0.6, 0.38, 0.28}},
    [RC_STREET_HAIR] = {"hair", .albedo = {0.06, 0.035, 0.02}},
    [RC_STREET_JACKET] = {"jacket", .albedo = {0.6, 0.1, 0.06}},
    [RC_STREET_COAT] = {"coat", .albedo = {0.6, 0.48, 0.2}},
    [RC_STREET_DENIM] = {"denim", .albedo = {0.1, 0.16, 0.3}},
};

double rc_street_repeat_m(rc_street_material material)
{
    return recipes[material].paint ? recipes[material].repeat_m : 1;
}

bool rc_street_glows(rc_street_material material)
{
    return material >= RC_STREET_LIT_WINDOW && material <= RC_STREET_BULB;
}

static rc_status paint_texture(rc_texture *texture, rc_arena *arena, painter *paint, rc_error *err)
{
    *texture = (rc_texture){.width = TEXTURE_SIDE, .height = TEXTURE_SIDE};
    RC_ALLOC(texture->rgba, arena, 4 * TEXTURE_SIDE * TEXTURE_SIDE, err);
#pragma omp parallel for
    for (int y = 0; y < TEXTURE_SIDE; y++)
        for (int x = 0; x < TEXTURE_SIDE; x++) {
            const rc_vec3 colour = paint((x + 0.5) / TEXTURE_SIDE, (y + 0.5) / TEXTURE_SIDE);
            const double channels[4] = {colour.x, colour.y, colour.z, 1};
            for (int c = 0; c < 4; c++)
                texture->rgba[4 * (y * TEXTURE_SIDE + x) + c] =
                    (uint8_t)lround(255 * rc_srgb_encode(rc_min(channels[c], 1)));
        }
    return rc_texture_add_halvings(texture, arena, err);
}

rc_status rc_street_materials(rc_mesh *mesh, rc_error *err)
{
    RC_ALLOC(mesh->materials, &mesh->arena, RC_STREET_MATERIALS, err);
    mesh->material_count = RC_STREET_MATERIALS;
    for (int i = 0; i < RC_STREET_MATERIALS; i++) {
        rc_material *material = &mesh->materials[i];
        *material = (rc_material){.albedo = recipes[i].albedo, .roughness = 0.7};
        snprintf(material->name, sizeof material->name, "%s", recipes[i].name);
        if (recipes[i].paint)
            RC_TRY(paint_texture(&material->texture, &mesh->arena, recipes[i].paint, err));
    }
    return RC_OK;
}
