#include "capture/face/trials.h"

#include "base/stats.h"
#include "fit/assumptions.h"
#include "scene/mesh.h"
#include <stdlib.h>

enum { STEPS = 4, STRENGTH_ROUNDS = 4 };

rc_status rc_recovery_make_dummy(rc_face *dummy, rc_recovery *r, rc_error *err)
{
    *dummy = *r->face;
    RC_TRY(rc_maps_create(dummy->position_m, 3, &r->scratch, dummy->count, err));
    RC_TRY(rc_maps_create(dummy->normal, 3, &r->scratch, dummy->count, err));
    return rc_maps_create(dummy->albedo, 3, &r->scratch, dummy->count, err);
}

/* The factor about the eye that puts the face so much further away. */
static float further(const rc_face *face, double back_m)
{
    return (float)(1 + back_m / rc_vec3_length(rc_vec3_sub(face->origin_m, face->camera.eye_m)));
}

static void move_points(const rc_face *out, const rc_face *face, float factor)
{
    float eye_m[3];
    rc_floats_from_vec3(eye_m, face->camera.eye_m);
    for (int c = 0; c < 3; c++) {
        const float *from = face->position_m[c], eye = eye_m[c];
        float *to = out->position_m[c];
#pragma omp simd
        for (size_t i = 0; i < face->count; i++)
            to[i] = eye + factor * (from[i] - eye);
    }
}

static rc_photometry_result try_on(const rc_face *dummy, const rc_recovery *r, double back_m)
{
    move_points(dummy, r->face, further(r->face, back_m));
    for (int c = 0; c < 3; c++) {
        memcpy(dummy->normal[c], r->face->normal[c], dummy->count * sizeof(float));
        memcpy(dummy->albedo[c], r->face->albedo[c], dummy->count * sizeof(float));
    }
    return rc_recovery_solve(r, dummy, STEPS, rc_face_span_of(dummy, dummy->skin, 0, RC_SAMPLE_STEP));
}

/* The bottom of a parabola through the losses at -1, 0 and 1, no further out than 1.5. */
static double lowest_place(const double losses[3])
{
    const double bend = losses[0] - 2 * losses[1] + losses[2], fall = (losses[0] - losses[2]) / 2;
    return bend > 0 ? rc_clamp(fall / bend, -1.5, 1.5) : fall > 0 ? 1 : fall < 0 ? -1 : 0;
}

void rc_recovery_find_roughness(rc_face *dummy, const rc_recovery *r, double ratio)
{
    const double start = r->face->roughness;
    double losses[3];
    for (int i = 0; i < 3; i++) {
        dummy->roughness = start * pow(ratio, i - 1);
        losses[i] = try_on(dummy, r, 0).loss;
    }
    r->face->roughness = dummy->roughness = rc_clamp(start * pow(ratio, lowest_place(losses)), 0.25, 0.9);
}

/* A loss is of many points that err alike, so the preference for staying counts as a part of it. */
static double find_distance(const rc_face *dummy, const rc_recovery *r, double step_m)
{
    if (r->face->shape == RC_SHAPE_EXACT)
        return 0;
    const double preference = RC_NEGLIGIBLE_GAP * pow(step_m / RC_FACE_DEPTH_SD_M, 2);
    double losses[3];
    for (int i = 0; i < 3; i++)
        losses[i] = try_on(dummy, r, (i - 1) * step_m).loss * (1 + abs(i - 1) * preference);
    return step_m * lowest_place(losses);
}

static void move_back(rc_face *face, double back_m)
{
    const float factor = further(face, back_m);
    move_points(face, face, factor);
    for (rc_mesh_landmark *mark = face->landmarks; mark < face->landmarks + face->landmark_count; mark++)
        mark->position_m = rc_vec3_add(
            face->camera.eye_m, rc_vec3_scale(rc_vec3_sub(mark->position_m, face->camera.eye_m), factor));
    rc_face_measure(face);
}

bool rc_recovery_find_place(rc_face *dummy, rc_recovery *r)
{
    rc_face *face = r->face;
    double backs_m[2], losses[2];
    for (int smooth = 0; smooth < 2; smooth++) {
        face->smooth_cones = smooth;
        rc_recovery_list_solos(r);
        backs_m[smooth] = find_distance(dummy, r, RC_FACE_DEPTH_SD_M);
        losses[smooth] = try_on(dummy, r, backs_m[smooth]).loss;
    }
    face->smooth_cones = losses[1] < losses[0];
    rc_recovery_list_solos(r);
    move_back(face, backs_m[face->smooth_cones]);
    return face->smooth_cones || fabs(backs_m[0]) > RC_FACE_DEPTH_SD_M / 2;
}

void rc_recovery_refine_distance(const rc_face *dummy, const rc_recovery *r)
{
    move_back(r->face, find_distance(dummy, r, RC_FACE_DEPTH_SD_M / 3));
}

/* Gauss-Newton on the solos' log strengths, about a weighted median of none. */
void rc_recovery_find_strengths(rc_solo_findings *out, rc_face *dummy, rc_recovery *r)
{
    rc_photometry_result result;
    for (int round = 0; round < STRENGTH_ROUNDS; round++) {
        result = try_on(dummy, r, 0);
        for (size_t e = 0; e < r->solo_count; e++)
            r->exposures[e].strength *=
                (float)pow(rc_clamp((result.seen[e] + 100) / (result.expected[e] + 100), 0.7, 1.4), 1.5);
    }
    double logs[RC_MAX_EXPOSURES], weights[RC_MAX_EXPOSURES], total = 0, squares = 0;
    for (size_t e = 0; e < r->solo_count; e++) {
        logs[e] = logf(r->exposures[e].strength);
        weights[e] = sqrt(result.expected[e]);
        total += result.expected[e];
    }
    const double typical = exp(rc_weighted_median(logs, weights, r->solo_count, 0));
    for (size_t l = 0; l < RC_MAX_LIGHTS; l++)
        out->strengths[l] = NAN;
    for (size_t e = 0; e < r->solo_count; e++) {
        const double strength = r->exposures[e].strength / typical;
        if (result.expected[e] > RC_LEAST_TELLING_SHARE * total)
            out->strengths[__builtin_ctzll(r->exposures[e].lights)] = strength;
        squares += result.expected[e] * pow(log(strength), 2);
        r->exposures[e].strength = 1;
    }
    out->mismatch = sqrt(squares / (total + 1e-9));
}
