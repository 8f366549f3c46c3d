/* Another face's shape: soft pushes and swellings at each feature, mostly alike on both sides. */
#include "sitter.h"

#include "render/head/anatomy.h"
#include "scene/mesh.h"

enum { FEATURES = 17, STRAY_DENTS = 10 };

typedef struct {
    rc_vec3 at, reach;
    rc_vec3 push, swell; /* millimetres, and a share of the distance from `at` */
} dent;

typedef struct {
    dent dents[FEATURES + STRAY_DENTS];
    rc_vec3 stretch;
    double lean, slope, neck_turn_rad;
} reshaping;

static rc_vec3 times(rc_vec3 a, rc_vec3 b)
{
    return (rc_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static rc_vec3 within(rc_random *random, rc_vec3 reach)
{
    const double x = rc_random_within(random, reach.x), y = rc_random_within(random, reach.y);
    return (rc_vec3){x, y, rc_random_within(random, reach.z)};
}

static rc_vec3 reshaped(const reshaping *shape, rc_vec3 p)
{
    const rc_vec3 right = {fabs(p.x), p.y, p.z};
    rc_vec3 move = {0};
    for (const dent *d = shape->dents; d < shape->dents + RC_COUNT(shape->dents); d++) {
        const rc_vec3 from = rc_vec3_sub(right, d->at);
        if (fabs(from.y) > 2 * d->reach.y || fabs(from.x) > 2 * d->reach.x)
            continue;
        const rc_vec3 u = {from.x / d->reach.x, from.y / d->reach.y, from.z / d->reach.z};
        const double weight = rc_square(rc_square(rc_max(1 - rc_vec3_dot(u, u) / 4, 0)));
        move = rc_vec3_add(move, rc_vec3_scale(rc_vec3_add(d->push, times(d->swell, from)), weight));
    }
    move.x *= rc_clamp(p.x / 15, -1, 1);
    p = times(rc_vec3_add(p, move), shape->stretch);
    p.x += shape->lean * p.y;
    p.z += shape->slope * rc_clamp(p.y, -120, 80);
    const double turn = shape->neck_turn_rad * rc_ease(-125, -190, p.y), behind = p.z + 100;
    return (rc_vec3){p.x + turn * behind, p.y, p.z - turn * p.x};
}

void rc_sitter_reshape(rc_sitter *sitter, rc_random *random)
{
    const rc_vec3 eye = sitter->marks[RC_FACE_EYE_RIGHT], nose = sitter->marks[RC_FACE_NOSE_TIP];
    const rc_vec3 mouth = sitter->marks[RC_FACE_MOUTH], chin = sitter->marks[RC_FACE_CHIN];
    /* Each with its largest push and swell. */
    const dent features[FEATURES] = {
        {eye, {22, 18, 40}, {3.5, 2, 6}, {0.22, 0.35, 0}},
        {{eye.x + 14, 0, -5}, {12, 14, 30}, {0, 2.5, 2}, {0, 0, 0}},
        {{25, 19, 6}, {30, 11, 40}, {0, 4.5, 5}, {0, 0.3, 0}},
        {{0, 0, 8}, {11, 20, 30}, {0, 0, 6}, {0.3, 0, 0}},
        {{0, nose.y, nose.z - 10}, {22, 18, 35}, {0, 5, 6}, {0.35, 0.2, 0.25}},
        {nose, {11, 11, 12}, {0, 3, 3}, {0.35, 0.3, 0}},
        {mouth, {32, 17, 45}, {0, 4, 4}, {0.3, 0.5, 0}},
        {mouth, {20, 11, 20}, {0, 0, 4}, {0, 0.35, 0}},
        {{24, mouth.y, mouth.z - 10}, {12, 12, 25}, {0, 2.5, 4}, {0, 0, 0}},
        {mouth, {45, 40, 55}, {0, 3, 9}, {0, 0, 0}},
        {chin, {32, 24, 45}, {0, 6, 8}, {0.4, 0, 0}},
        {{52, -80, -55}, {32, 34, 45}, {12, 10, 0}, {0, 0, 0}},
        {{55, -22, -20}, {24, 22, 35}, {6, 4, 6}, {0, 0, 0}},
        {{42, -55, -12}, {20, 22, 30}, {5, 0, 6}, {0, 0, 0}},
        {{0, 65, -10}, {70, 40, 70}, {0, 10, 10}, {0.12, 0, 0}},
        {{0, -150, -95}, {80, 50, 75}, {0, 10, 14}, {0.3, 0, 0.3}},
        {{0, -230, -90}, {220, 70, 200}, {0, 30, 20}, {0.2, 0, 0}},
    };
    reshaping shape = {.stretch =
                           rc_vec3_add((rc_vec3){1, 1, 1}, within(random, (rc_vec3){0.04, 0.03, 0.06}))};
    shape.lean = rc_random_within(random, 0.015);
    shape.slope = rc_random_within(random, 0.06);
    shape.neck_turn_rad = rc_random_within(random, 0.25);
    for (size_t i = 0; i < RC_COUNT(shape.dents); i++) {
        dent *d = &shape.dents[i];
        if (i < FEATURES) {
            *d = features[i];
        } else {
            const double reach = rc_random_uniform(random, 7, 18);
            const rc_vec3 at = rc_vec3_add((rc_vec3){30, -40, 0}, within(random, (rc_vec3){30, 70, 0}));
            *d = (dent){at, {reach, reach, 50}, .push = {0.1 * reach, 0.1 * reach, 0.16 * reach}};
        }
        d->push = within(random, rc_vec3_scale(d->push, 0.85));
        d->swell = within(random, rc_vec3_scale(d->swell, 0.85));
    }
    /* Men have thicker necks. */

    shape.dents[15].swell.x += 0.15;
    shape.dents[15].swell.z += 0.15;
    for (size_t i = 0; i < sitter->mesh.vertex_count; i++) {
        float *position = sitter->mesh.vertices[i].position_m;
        rc_floats_from_vec3(position, reshaped(&shape, rc_vec3_from_floats(position)));
    }
    for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
        sitter->marks[k] = reshaped(&shape, sitter->marks[k]);
}
