/* Complexion, makeup, beards, freckles, tattoos and piercings, as colours on the vertices. */
#include "sitter.h"

#include "render/head/anatomy.h"
#include "scene/mesh.h"

enum { MAX_STAINS = 32 };

/* A curved, soft-edged ellipse. */
typedef struct {
    double x, y, half_width, half_height, tilt, bend, softness;
    bool both_sides;
    rc_linear_rgb factor;
} stain;

typedef struct {
    stain stains[MAX_STAINS];
    int stain_count;
    double freckles, freckle_reach, blotches, beard, beard_line;
    uint32_t noise;
} makeup;

/* A factor that darkens to about `level`, with a hue as strong as `colourful` says. */
static rc_linear_rgb tint(rc_random *random, double level, double colourful)
{
    const double r = rc_random_within(random, colourful), g = rc_random_within(random, colourful);
    return (rc_linear_rgb){level * exp(r), level * exp(g), level * exp(rc_random_within(random, colourful))};
}

static void maybe_add(makeup *look, rc_random *random, double chance, stain shape, double low, double high,
                      double colourful)
{
    if (!rc_random_chance(random, chance))
        return;
    const rc_linear_rgb factor = tint(random, rc_random_factor(random, low, high), colourful);
    shape.factor = rc_stain(shape.factor, factor.r, factor.g, factor.b, 1);
    shape.half_width *= rc_random_uniform(random, 0.85, 1.15);
    shape.half_height *= rc_random_uniform(random, 0.7, 1.35);
    look->stains[look->stain_count++] = shape;
}

static makeup draw_makeup(const rc_sitter *sitter, rc_random *random)
{
    const double eye = sitter->marks[RC_FACE_EYE_RIGHT].x, mouth = sitter->marks[RC_FACE_MOUTH].y;
    const double nose = sitter->marks[RC_FACE_NOSE_TIP].y;
    const rc_linear_rgb plain = {1, 1, 1}, red = {1.1, 0.55, 0.65}, pale = {1, 1.6, 1.4};
    makeup look = {.noise = (uint32_t)rc_random_bits(random)};
    const double brow = rc_random_uniform(random, 14, 19), brow_tilt = rc_random_uniform(random, -0.05, 0.25);
    maybe_add(&look, random, 0.45, (stain){eye + 2, 3, 19, 8, 0.1, -0.01, 0.7, true, plain}, 0.15, 0.9, 0.5);
    maybe_add(&look, random, 0.45, (stain){eye + 2, 4.5, 17, 2, 0.1, -0.017, 0.4, true, plain}, 0.04, 0.4,
              0.1);
    maybe_add(&look, random, 0.3, (stain){eye, -9, 16, 4, 0, 0.015, 0.9, true, plain}, 0.5, 0.9, 0.1);
    maybe_add(&look, random, 0.45, (stain){eye + 1, brow, 22, 3.6, brow_tilt, -0.009, 0.4, true, plain}, 0.08,
              0.7, 0.2);
    maybe_add(&look, random, 0.4, (stain){0, mouth - 1, 24, 8, 0, 0, 0.2, true, red}, 0.1, 1.1, 0.5);
    maybe_add(&look, random, 0.2, (stain){0, mouth - 1, 22, 6.5, 0, 0, 0.3, true, pale}, 0.9, 1.1, 0.05);
    maybe_add(&look, random, 0.3, (stain){0, mouth, 24, 1.6, 0, 0, 0.4, true, plain}, 0.05, 0.5, 0.1);
    maybe_add(&look, random, 0.3, (stain){45, -32, 22, 16, 0.3, 0, 1, true, red}, 0.7, 1.2, 0.1);
    maybe_add(&look, random, 0.2, (stain){0, nose + 12, 45, 16, 0, 0, 0.9, true, plain}, 0.45, 0.9, 0.15);
    maybe_add(&look, random, 0.35, (stain){23, nose - 13, 2.5, 13, -1.2, 0, 1, true, plain}, 0.5, 0.9, 0.05);
    maybe_add(&look, random, 0.14, (stain){0, mouth + 12, 27, 5.5, 0, -0.013, 0.4, true, plain}, 0.05, 0.6,
              0.2);
    maybe_add(&look, random, 0.1, (stain){0, mouth - 33, 18, 18, 0, 0, 0.4, true, plain}, 0.05, 0.6, 0.2);
    maybe_add(&look, random, 0.3, (stain){eye + 2, -5.5, 15, 1.8, 0.1, 0.017, 0.5, true, plain}, 0.1, 0.6,
              0.1);
    maybe_add(&look, random, 0.07, (stain){eye, 0, 26, 15, 0.1, 0, 0.3, true, plain}, 0.04, 0.5, 0.6);
    const int marks = rc_random_chance(random, 0.4) ? (int)rc_random_uniform(random, 1, 12) : 0;
    for (int i = 0; i < marks; i++) {
        stain mark = {.softness = 0.3, .both_sides = rc_random_chance(random, 0.3), .factor = plain};
        mark.x = rc_random_within(random, 65);
        mark.y = rc_random_uniform(random, -150, 60);
        mark.half_width = rc_random_factor(random, 1.5, 22);
        mark.half_height = rc_random_factor(random, 1.2, 90 / mark.half_width);
        mark.tilt = rc_random_within(random, 1.2);
        mark.bend = rc_random_within(random, 0.04);
        maybe_add(&look, random, 1, mark, 0.08, 2.5, 0.4);
    }
    look.freckles = rc_random_chance(random, 0.35) ? rc_random_uniform(random, 0.2, 0.85) : 0;
    look.freckle_reach = rc_random_uniform(random, 20, 60);
    look.blotches = rc_random_uniform(random, 0, 0.2);
    look.beard = rc_random_chance(random, 0.2) ? rc_random_uniform(random, 0.2, 0.93) : 0;
    look.beard_line = mouth + rc_random_uniform(random, -14, 16);
    return look;
}

static rc_linear_rgb colour_at(const makeup *look, double mouth_y, rc_vec3 p)
{
    const double blotch = 1 + look->blotches * rc_noise(look->noise, p.x / 14, p.y / 14);
    rc_linear_rgb colour = {blotch, blotch, blotch};
    if (p.z < -110)
        return colour;
    for (const stain *s = look->stains; s < look->stains + look->stain_count; s++) {
        const double along = (s->both_sides ? fabs(p.x) : p.x) - s->x;
        const double u = along / s->half_width;
        const double v = (p.y - s->y - along * (s->tilt + s->bend * along)) / s->half_height;
        if (u * u + v * v < 4)
            colour = rc_stain(colour, s->factor.r, s->factor.g, s->factor.b,
                              rc_ease(1 + s->softness, 1 - s->softness, sqrt(u * u + v * v)));
    }
    const double speck = rc_noise(look->noise + 1, p.x / 2.2, p.y / 2.2);
    const double sun = rc_bump(p.x / 60, (p.y + 22) / look->freckle_reach);
    colour = rc_stain(colour, 0.35, 0.25, 0.2, look->freckles * sun * rc_ease(-0.1, 0.5, speck));
    const double cheek = look->beard_line + 0.006 * p.x * p.x;
    const double beard = rc_ease(cheek + 6, cheek - 6, p.y) * rc_ease(-140, -118, p.y) *
                         rc_ease(0.9, 1.3, hypot(p.x / 25, (p.y - mouth_y + 2) / 9));
    return rc_stain(colour, 0, 0, 0, look->beard * beard * (0.9 + 0.15 * speck));
}

static void choose_materials(rc_sitter *sitter, rc_random *random)
{
    const bool clay = rc_random_chance(random, 0.07), blank_eyes = clay || rc_random_chance(random, 0.03);
    const double roughness = rc_random_uniform(random, 0.33, 0.75);
    const double level = rc_random_factor(random, 0.7, 1.4);
    rc_linear_rgb skin = tint(random, level, rc_random_chance(random, 0.08) ? 0.6 : 0.1);
    const double warmth = rc_random_uniform(random, -0.25, 0.3);
    skin = rc_stain(skin, exp(warmth / 2), 1, exp(-warmth), 1);
    for (uint32_t i = 0; i < sitter->lock_material; i++) {
        rc_material *material = &sitter->mesh.materials[i];
        const bool eyes = rc_material_is(material, "eyes");
        if (eyes && !blank_eyes) {
            material->albedo = tint(random, rc_random_factor(random, 0.3, 2.4), 0.25);
        } else if (rc_material_is(material, "hair") || rc_material_is(material, "strands")) {
            material->albedo = tint(random, rc_random_factor(random, 0.5, 1.8), 0.3);
            material->roughness = rc_random_uniform(random, 0.35, 0.9);
        } else if (eyes || rc_material_is(material, "skin") || rc_material_is(material, "ears")) {
            material->albedo = skin;
            material->roughness = roughness;
            if (clay || eyes) {
                material->texture = (rc_texture){0};
                material->albedo = rc_stain(skin, 0.24, 0.15, 0.12, 1);
            }
        }
    }
}

void rc_sitter_paint(rc_sitter *sitter, rc_random *random)
{
    choose_materials(sitter, random);
    const makeup look =
        rc_random_chance(random, 0.65) ? draw_makeup(sitter, random) : (makeup){.freckle_reach = 1};
    rc_mesh *mesh = &sitter->mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const rc_linear_rgb colour = colour_at(&look, sitter->marks[RC_FACE_MOUTH].y,
                                               rc_vec3_from_floats(mesh->vertices[i].position_m));
        rc_floats_from_vec3(mesh->colours[i], (rc_vec3){colour.r, colour.g, colour.b});
    }
    /* The eyeballs and the hair wear no makeup. */
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const rc_material *material = &mesh->materials[mesh->triangles[i].material];
        if (material->texture.rgba && !rc_material_is(material, "skin"))
            for (int k = 0; k < 3; k++)
                rc_floats_from_vec3(mesh->colours[mesh->triangles[i].corners[k]], (rc_vec3){1, 1, 1});
    }
}
