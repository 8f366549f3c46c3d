/* A Kalman filter along the yaw, for each point, with the lights' errors taken to be independent. */
#include "capture/face/shadows.h"

#include "base/lanes_math.h"
#include "capture/face/shading.h"

typedef struct {
    rc_lanes3 unshadowed;
    rc_lanes expected, seen, variance; /* visibilities: by the horizons, and as estimated */
} belief;

RC_LANES_INLINE rc_miss miss_in(const rc_plane *plane, int channel, size_t point, rc_lanes expected,
                                float noise)
{
    const rc_lanes seen = rc_lanes_load(plane->light[channel] + point),
                   relative = (float)RC_MATERIAL_SD / 3 * seen;
    rc_miss miss = rc_miss_of(seen, rc_lanes_load(plane->slack[channel] + point), expected);
    miss.variance += noise * noise + relative * relative;
    return miss;
}

/* Updates the beliefs with a frame that shows just those lights. */
RC_LANES_INLINE void observe(belief *beliefs, size_t count, const rc_plane *plane, size_t point, float noise)
{
    rc_lanes3 expected = {0};
    for (const belief *b = beliefs; b < beliefs + count; b++)
        expected = rc_lanes3_step(expected, b->unshadowed, b->seen);
    const rc_miss red = miss_in(plane, 0, point, expected.x, noise),
                  green = miss_in(plane, 1, point, expected.y, noise),
                  blue = miss_in(plane, 2, point, expected.z, noise);
    const rc_lanes3 missing = {red.error, green.error, blue.error};
    rc_lanes3 rows[3] = {{.x = red.variance}, {.y = green.variance}, {.z = blue.variance}};
    for (const belief *b = beliefs; b < beliefs + count; b++) {
        rows[0] = rc_lanes3_step(rows[0], b->unshadowed, b->variance * b->unshadowed.x);
        rows[1] = rc_lanes3_step(rows[1], b->unshadowed, b->variance * b->unshadowed.y);
        rows[2] = rc_lanes3_step(rows[2], b->unshadowed, b->variance * b->unshadowed.z);
    }
    const rc_lanes unit = 1 / (rows[0].x + rows[1].y + rows[2].z); /* keeps the determinant within floats */
    for (int i = 0; i < 3; i++)
        rows[i] = rc_lanes3_scale(rows[i], unit);
    const rc_lanes3 inverse[3] = {rc_lanes3_cross(rows[1], rows[2]), rc_lanes3_cross(rows[2], rows[0]),
                                  rc_lanes3_cross(rows[0], rows[1])};
    const rc_lanes scale = unit / rc_lanes_at_least(rc_lanes3_dot(rows[0], inverse[0]), 1e-9F);
    for (belief *b = beliefs; b < beliefs + count; b++) {
        const rc_lanes3 gain = rc_lanes3_scale((rc_lanes3){rc_lanes3_dot(inverse[0], b->unshadowed),
                                                           rc_lanes3_dot(inverse[1], b->unshadowed),
                                                           rc_lanes3_dot(inverse[2], b->unshadowed)},
                                               scale * b->variance);
        b->seen = rc_lanes_clamp(b->seen + rc_lanes3_dot(gain, missing), 0, (float)RC_MOST_SEEN);
        b->variance *= rc_lanes_clamp(1 - rc_lanes3_dot(gain, b->unshadowed), 0, 1);
    }
}

RC_LANES_INLINE belief predict(const rc_shadow_step *step, const rc_face_lamp *lamp,
                               const rc_face_lamp *earlier, const rc_spots *spots, size_t point, float kept)
{
    const rc_face *face = step->face;
    const size_t light = lamp->lamp.index;
    belief b = {.expected = rc_lanes_all(1)};
    rc_arrival arrival;
    if (rc_lamp_arrives(&arrival, &lamp->lamp, &spots->position_m, &spots->normal, spots->present)) {
        const rc_response response = rc_respond(spots, &arrival, (float)face->roughness);
        const rc_lanes gloss = response.gloss;
        b.unshadowed = rc_lanes3_scale(
            rc_lanes3_times(rc_lanes3_all(lamp->colour),
                            rc_lanes3_step((rc_lanes3){gloss, gloss, gloss},
                                           rc_lanes3_load(face->albedo, point), response.diffuse)),
            lamp->candela * arrival.amount);
    }
    const rc_lanes before = step->earlier && step->earlier->lights[light]
                                ? rc_lanes_load(step->earlier->lights[light] + point)
                                : rc_lanes_all(0);
    rc_lanes drift = rc_lanes_all((float)RC_MATERIAL_SD);
    if (lamp->casts) {
        b.expected = rc_lamp_clear(
            lamp, point,
            rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_all(lamp->lamp.position_m), spots->position_m)));
        const rc_lanes moved =
            earlier
                ? b.expected - rc_lamp_clear(earlier, point,
                                             rc_lanes3_unit(rc_lanes3_sub(
                                                 rc_lanes3_all(earlier->lamp.position_m), spots->position_m)))
                : rc_lanes_all(1);
        drift = (float)(lamp->behind ? RC_RIM_SD : RC_SHADOW_SD) +
                0.5F * (rc_lanes_abs(moved) + rc_lanes_abs(before)) + b.expected * (1 - b.expected);
    }
    b.seen = rc_lanes_clamp(b.expected + kept * before, 0, (float)RC_MOST_SEEN);
    /* At the first yaw the solos alone decide. */
    b.variance = step->earlier ? kept * kept * rc_lanes_load(step->variances[light] + point) + drift * drift
                               : drift * drift + (float)(RC_SHADOW_SD * RC_SHADOW_SD);
    return b;
}

void RC_LANES_NAME(rc_correct_shadows)(const rc_correction *out, const rc_shadow_step *step)
{
    const rc_face *face = step->face;
    rc_face_lamp lamps[RC_MAX_LIGHTS], earlier[RC_MAX_LIGHTS];
    bool reached_earlier[RC_MAX_LIGHTS] = {0};
    const size_t count = rc_face_lamps(lamps, face, step->lighting, ~(rc_light_set)0);
    for (size_t i = 0; step->earlier && i < count; i++)
        reached_earlier[i] =
            rc_face_lamps(&earlier[i], face, step->earlier_lighting, rc_light_bit(lamps[i].lamp.index)) > 0;
    const float kept =
        step->earlier ? (float)exp(-fabs(out->yaw_deg - step->earlier->yaw_deg) / RC_SHADOW_MEMORY_DEG) : 0;
    RC_EACH_VECTOR(point, rc_face_span(face, 1))
    {
        const rc_spots spots = rc_spots_load(face, point, face->camera.eye_m);
        if (!rc_lanes_bits(spots.present))
            continue;
        belief beliefs[RC_MAX_LIGHTS];
        for (size_t i = 0; i < count; i++) {
            beliefs[i] =
                predict(step, &lamps[i], reached_earlier[i] ? &earlier[i] : NULL, &spots, point, kept);
            const float gain = (float)step->gains[lamps[i].lamp.index];
            if (step->solos && gain > 0)
                observe(&beliefs[i], 1, &step->solos[lamps[i].lamp.index], point, step->noise / gain);
            beliefs[i].unshadowed = rc_lanes3_scale(beliefs[i].unshadowed, rc_lanes_all(gain));
        }
        if (step->all)
            observe(beliefs, count, step->all, point, step->noise);
        for (size_t i = 0; i < count; i++) {
            const size_t light = lamps[i].lamp.index;
            if (out->lights[light])
                rc_lanes_store(out->lights[light] + point, beliefs[i].seen - beliefs[i].expected);
            rc_lanes_store(step->variances[light] + point, beliefs[i].variance);
        }
    }
}
