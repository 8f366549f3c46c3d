/* Hair as ribbons that fall from the crown over a shell around the head: curtains, fringes and stray locks.
 */
#include "sitter.h"

#include "render/head/anatomy.h"
#include "scene/mesh.h"

#define CROWN_Y 108.0

typedef struct {
    double from_rad, to_rad; /* around the head, from the front toward her right */
    double swept_y;          /* where it has reached `to_rad` */
    double end_y, lift, width, wave;
} lock;

static rc_linear_rgb any_hair_colour(rc_random *random)
{
    const double level = rc_random_factor(random, 0.012, 0.55), warmth = rc_random_uniform(random, 0, 0.7);
    if (rc_random_chance(random, 0.75))
        return (rc_linear_rgb){level, level * exp(-warmth), level * exp(-1.7 * warmth)};
    const double r = rc_random_factor(random, 0.1, 1), g = rc_random_factor(random, 0.1, 1);
    return (rc_linear_rgb){level * r, level * g, level * rc_random_factor(random, 0.1, 1)};
}

static rc_vec3 on_shell(double around_rad, double y, double lift)
{
    const double rise = rc_max(y - 22, 0) / (CROWN_Y - 22), dome = sqrt(rc_max(1 - rise * rise, 0));
    const double flare = 0.12 * rc_max(-y - 90, 0), c = cos(around_rad);
    const double depth = (c > 0 ? 94 : 108) + lift + flare,
                 squared = 1 + 0.09 * rc_square(sin(2 * around_rad));
    return (rc_vec3){dome * squared * (76 + lift + flare) * sin(around_rad), y + lift * rise,
                     dome * squared * depth * c - 76};
}

static void add_lock(rc_sitter *sitter, lock l, double streaks, rc_random *random)
{
    rc_mesh *mesh = &sitter->mesh;
    const double shade = exp(rc_random_within(random, streaks)),
                 phase = rc_random_uniform(random, 0, 2 * RC_PI);
    const double twist = rc_random_within(random, 0.35);
    for (int joint = 0; joint < RC_LOCK_JOINTS; joint++) {
        const double t = joint / (RC_LOCK_JOINTS - 1.0), y = rc_mix(CROWN_Y, l.end_y, t * (0.2 + 0.8 * t));
        const double swept = rc_ease(CROWN_Y + 10, l.swept_y, y);
        const double around = rc_mix(l.from_rad, l.to_rad, swept) + l.wave * t * sin(y / 22 + 0.3 * phase);
        const double half = l.width / 170 * (1 - 0.85 * t * t * t * t);
        const uint32_t first = (uint32_t)mesh->vertex_count;
        for (int side = -1; side <= 1; side += 2) {
            const double level = shade * exp(rc_random_within(random, 0.5 * streaks));
            const double lift = l.lift + side * twist * l.width / 2 + 1.5 * sin(y / 30 + phase);
            rc_floats_from_vec3(mesh->colours[mesh->vertex_count], (rc_vec3){level, level, level});
            rc_floats_from_vec3(mesh->vertices[mesh->vertex_count++].position_m,
                                on_shell(around + side * half, y, lift));
        }
        if (joint == 0)
            continue;
        mesh->triangles[mesh->triangle_count++] =
            (rc_triangle){{first - 2, first - 1, first}, sitter->lock_material};
        mesh->triangles[mesh->triangle_count++] =
            (rc_triangle){{first - 1, first + 1, first}, sitter->lock_material};
    }
}

/* From a parting, down one side of the face and round to the back. */
static void add_curtain(rc_sitter *sitter, double side, lock style, double streaks, rc_random *random)
{
    const double opening = rc_random_uniform(random, rc_random_chance(random, 0.25) ? 0.3 : 0.7, 1.4);
    const double swept_y = rc_random_uniform(random, -50, 45);
    for (int i = 0; i < 95; i++) {
        const double back = rc_square(rc_random_uniform(random, 0, 1)) * 0.7 + 0.3 * i / 95;
        lock l = {rc_mix(style.from_rad, side * RC_PI, back), side * rc_mix(opening, RC_PI, back), swept_y,
                  .wave = style.wave};
        l.end_y = style.end_y + rc_random_within(random, 25);
        l.lift = 2 + style.lift * rc_random_uniform(random, 0.3, 1) * rc_ease(-0.1, 0.25, back);
        l.width = rc_random_factor(random, 3, 10 + 50 * back);
        add_lock(sitter, l, streaks, random);
    }
}

void rc_sitter_add_hair(rc_sitter *sitter, rc_random *random)
{
    rc_mesh *mesh = &sitter->mesh;
    const rc_linear_rgb colour = any_hair_colour(random);
    mesh->materials[sitter->lock_material] = (rc_material){
        "locks", .albedo = colour, .roughness = rc_random_uniform(random, 0.35, 0.9), .double_sided = true};
    const double streaks = rc_random_uniform(random, 0.1, 0.7);
    lock style = {.from_rad = rc_random_within(random, 0.7)};
    style.end_y = rc_random_chance(random, 0.6) ? rc_random_uniform(random, -260, -120)
                                                : rc_random_uniform(random, -120, 30);
    style.lift = rc_random_factor(random, 4, 35);
    style.wave = rc_random_chance(random, 0.5) ? rc_random_uniform(random, 0, 0.14) : 0;
    const bool loose = rc_random_chance(random, 0.75);
    for (int side = -1; loose && side <= 1; side += 2)
        if (rc_random_chance(random, 0.88))
            add_curtain(sitter, side, style, streaks, random);

    /* A fringe, a sweep over one eye, or a few strays. */
    const double kind = rc_random_uniform(random, 0, 1), side = rc_random_chance(random, 0.5) ? 1 : -1;
    const int count = kind < 0.3 ? 60 : kind < 0.5 ? 6 : 0;
    const double fringe_y = rc_random_uniform(random, 6, 50), sweep_y = rc_random_uniform(random, -90, -5);
    for (int i = 0; i < count; i++) {
        const double across = rc_random_within(random, 1);
        lock l = {.from_rad = across, .to_rad = across + 0.2 * side, .end_y = fringe_y, .wave = style.wave};
        if (kind > 0.3)
            l.end_y = rc_random_uniform(random, -130, 10);
        else if (kind > 0.17)
            l = (lock){side * (0.6 * across - 0.1), side * (0.65 + 0.45 * across), -20, .end_y = sweep_y};
        l.end_y += rc_random_within(random, 8);
        l.lift = rc_random_uniform(random, 1, 8);
        l.width = rc_random_factor(random, 1.5, kind > 0.3 ? 5 : 14);
        add_lock(sitter, l, streaks, random);
    }
}
