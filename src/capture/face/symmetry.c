#include "capture/face/symmetry.h"

#include "capture/face/depth.h"
#include "fit/assumptions.h"
#include "scene/camera.h"

enum { LEVELLING_STEPS = 6, SAMPLE_STEP = 11 };

/* The plane of symmetry passes through `through_m`, and is turned by `lean_rad` from facing ahead. */
typedef struct {
    rc_vec3 through_m;
    double lean_rad;
} mirror;

/* How far the mirror image of a point lies off the surface, along its normal. NaN where that is not skin. */
static double mirror_miss(const rc_face *face, size_t point, mirror plane)
{
    const rc_vec3 aside = rc_vec3_yaw((rc_vec3){1, 0, 0}, plane.lean_rad),
                  at = rc_vec3_at(face->position_m, point);
    const rc_vec3 image =
        rc_vec3_sub(at, rc_vec3_scale(aside, 2 * rc_vec3_dot(rc_vec3_sub(at, plane.through_m), aside)));
    const rc_vec2 pixel = rc_pixel_from_point(&face->camera, image);
    rc_vec3 surface;
    if (!rc_face_surface_at(&surface, face, pixel))
        return NAN;
    const size_t there = (size_t)pixel.y * (size_t)face->camera.width + (size_t)pixel.x;
    return face->skin[there] != 0 ? rc_vec3_dot(rc_vec3_sub(image, surface), rc_vec3_at(face->normal, there))
                                  : NAN;
}

/* The landmarks may all have slipped to one side, so the search starts from the best of several places. */
static mirror place_mirror(const rc_face *face)
{
    mirror best = {face->origin_m, 0};
    double least = INFINITY;
    for (int offset_mm = -12; offset_mm <= 12; offset_mm += 3) {
        const mirror plane = {rc_vec3_add(face->origin_m, (rc_vec3){offset_mm / 1000.0, 0, 0}), 0};
        double squares = 0, count = 0;
        for (size_t i = 0; i < rc_face_points(face); i += 2 * SAMPLE_STEP + 1) {
            const double miss = face->skin[i] != 0 ? mirror_miss(face, i, plane) : NAN;
            squares += isnan(miss) ? 0 : rc_min(pow(1000 * miss / RC_ASYMMETRY_MM, 2), RC_CAUCHY_SQUARES);
            count += !isnan(miss);
        }
        if (squares / count < least) {
            least = squares / count;
            best = plane;
        }
    }
    return best;
}

static mirror find_mirror(const rc_face *face)
{
    const double nudge_m = 1e-3, nudge_rad = 0.02, usual_m = RC_ASYMMETRY_MM / 1000;
    mirror plane = place_mirror(face);
    for (int step = 0; step < LEVELLING_STEPS; step++) {
        mirror shifted = plane, turned = plane;
        shifted.through_m.x += nudge_m;
        turned.lean_rad += nudge_rad;
        rc_vec3 rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, right = {0};
        for (size_t i = 0; i < rc_face_points(face); i += SAMPLE_STEP) {
            if (face->skin[i] == 0)
                continue;
            const double miss = mirror_miss(face, i, plane) / usual_m;
            const rc_vec3 by = {mirror_miss(face, i, shifted) / usual_m - miss,
                                mirror_miss(face, i, turned) / usual_m - miss, 0};
            if (isnan(by.x + by.y))
                continue;
            const double weight = 1 / (1 + miss * miss);
            rows[0] = rc_vec3_add(rows[0], rc_vec3_scale(by, weight * by.x));
            rows[1] = rc_vec3_add(rows[1], rc_vec3_scale(by, weight * by.y));
            right = rc_vec3_sub(right, rc_vec3_scale(by, weight * miss));
        }
        const rc_vec3 nudges = rc_vec3_solve(rows, right);
        plane.through_m.x += nudges.x * nudge_m;
        plane.lean_rad += nudges.y * nudge_rad;
    }
    return plane;
}

bool rc_face_twin(rc_taps *out, const rc_face *face, const rc_symmetry *symmetry, size_t point)
{
    if (face->middle[point] == 0)
        return false;
    rc_vec3 image = rc_vec3_at(face->position_m, point);
    image.x = 2 * symmetry->middle_m - image.x;
    const rc_vec2 pixel = rc_pixel_from_point(&face->camera, image);
    return rc_taps_at(out, face->camera.width, face->camera.height, (float)pixel.x, (float)pixel.y) &&
           rc_taps_read(out, face->middle) > 0;
}

/* Only the broad differences, since the twins' details need not line up. */
static rc_status match_sides(const rc_face *face, const rc_symmetry *symmetry, rc_arena *arena, rc_error *err)
{
    float *backs_m;
    RC_TRY(rc_maps_create(&backs_m, 1, arena, face->count, err));
    for (size_t i = 0; i < rc_face_points(face); i++) {
        rc_taps twin;
        if (rc_face_twin(&twin, face, symmetry, i))
            backs_m[i] = (rc_taps_read(&twin, face->position_m[2]) - face->position_m[2][i]) / 2;
    }
    RC_TRY(rc_face_blur(backs_m, face, backs_m, RC_CELL_MM / 2, err));
    for (size_t i = 0; i < rc_face_points(face); i++)
        rc_face_push_back(face, i, RC_FALSE_ASYMMETRY * backs_m[i]);
    return RC_OK;
}

rc_status rc_face_level(rc_symmetry *out, rc_face *face, rc_vec2 *landmarks_px, rc_error *err)
{
    const mirror plane = find_mirror(face);
    *out = (rc_symmetry){plane.through_m.x, rc_deg_from_rad(plane.lean_rad)};
    const double slope = tan(plane.lean_rad);
    for (size_t i = 0; i < rc_face_points(face); i++)
        rc_face_push_back(face, i, (face->position_m[0][i] - out->middle_m) * slope);
    rc_arena arena = {0};
    const rc_status status = match_sides(face, out, &arena, err);
    rc_arena_free(&arena);
    const double aside_px = rc_pixel_from_point(&face->camera, plane.through_m).x -
                            rc_pixel_from_point(&face->camera, face->origin_m).x;
    for (size_t i = 0; fabs(aside_px) * face->pitch_mm > RC_LANDMARK_SD_MM && i < face->landmark_count; i++)
        landmarks_px[i].x += aside_px;
    rc_face_lift_landmarks(face, landmarks_px);
    return status;
}
