/* Weighted least squares on the differences in log depth between neighbours, by conjugate gradients. */
#include "capture/face/depth.h"

#include "fit/assumptions.h"
#include "scene/camera.h"

enum { ITERATIONS = 110, LEVELLING_STEPS = 6, SAMPLE_STEP = 11 };
/* Toward the depth that a point has already. It holds what no edge ties to the rest. */
static const float TETHER = 2e-6F;

/* Maps with a row of zeros before and after, so that every point has four neighbours. */
typedef struct {
    size_t count, steps[2]; /* to the right and the lower neighbour */
    float *trust[2], *rise[2], *depth, *residual, *direction, *product, *scale;
} poisson;

static float depth_of(const rc_face *face, size_t point)
{
    return (float)rc_view_from_point(&face->camera, rc_vec3_at(face->position_m, point)).z;
}

static rc_vec3 point_at(const rc_camera *camera, rc_vec2 pixel, double depth_m)
{
    const rc_vec3 ray = rc_ray_from_pixel(camera, pixel);
    return rc_vec3_add(camera->eye_m, rc_vec3_scale(ray, depth_m / rc_vec3_dot(ray, camera->forward)));
}

/* Depths are in pixels at the eyes' distance, so that a rise is a slope. */
static void find_edges(const poisson *s, const rc_face *face, double eyes_m)
{
    const rc_camera *camera = &face->camera;
    for (size_t i = 0; i < s->count; i++) {
        const rc_vec3 from_eye = rc_vec3_sub(rc_vec3_at(face->position_m, i), camera->eye_m);
        const double depth_m = rc_vec3_dot(from_eye, camera->forward);
        s->depth[i] = (float)((depth_m / eyes_m - 1) * camera->focal_px);
        for (int down = 0; down < 2; down++) {
            const size_t next = i + s->steps[down];
            if (down ? next >= s->count : next % s->steps[1] == 0)
                continue;
            const rc_vec3 sum = rc_vec3_add(rc_vec3_at(face->normal, i), rc_vec3_at(face->normal, next));
            const double facing = rc_max(-rc_vec3_dot(sum, from_eye) / (2 * depth_m), 0.2);
            const double lean = down ? -rc_vec3_dot(sum, camera->up) : rc_vec3_dot(sum, camera->right);
            s->rise[down][i] = (float)(lean / (2 * facing) * depth_m / eyes_m);
            /* Hair, eyes and the neck may lie in front of their neighbours or behind them. */
            const double sure = face->skin[i] * face->skin[next] != 0 ? 1 : RC_OFF_SKIN_TRUST;
            s->trust[down][i] = (float)(face->present[i] * face->present[next] * sure * facing * facing);
        }
    }
}

/* The system's matrix times `direction`. Returns their dot product. */
static float multiply(const poisson *s)
{
    const float *p = s->direction, *across = s->trust[0], *down = s->trust[1];
    float *product = s->product;
    const ptrdiff_t row = (ptrdiff_t)s->steps[1], count = (ptrdiff_t)s->count;
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (ptrdiff_t i = 0; i < count; i++) {
        product[i] = TETHER * p[i] + across[i] * (p[i] - p[i + 1]) + across[i - 1] * (p[i] - p[i - 1]) +
                     down[i] * (p[i] - p[i + row]) + down[i - row] * (p[i] - p[i - row]);
        sum += p[i] * product[i];
    }
    return sum;
}

static void solve(const poisson *s)
{
    for (size_t i = 0; i < s->count; i++)
        for (int down = 0; down < 2; down++) {
            const size_t next = i + s->steps[down];
            const float miss = s->trust[down][i] * (s->rise[down][i] - (s->depth[next] - s->depth[i]));
            s->residual[i] -= miss;
            s->residual[next] += miss;
            s->scale[i] += s->trust[down][i];
            s->scale[next] += s->trust[down][i];
        }
    float size = 0;
    for (size_t i = 0; i < s->count; i++) {
        s->scale[i] = 1 / (s->scale[i] + TETHER);
        s->direction[i] = s->scale[i] * s->residual[i];
        size += s->direction[i] * s->residual[i];
    }
    float *depth = s->depth, *residual = s->residual, *direction = s->direction;
    const float *product = s->product, *scale = s->scale;
    const size_t count = s->count;
    for (int iteration = 0; iteration < ITERATIONS && size > 1e-9F; iteration++) {
        const float length = size / multiply(s);
        float next_size = 0;
#pragma omp simd reduction(+ : next_size)
        for (size_t i = 0; i < count; i++) {
            depth[i] += length * direction[i];
            residual[i] -= length * product[i];
            next_size += scale[i] * residual[i] * residual[i];
        }
        const float kept = next_size / size;
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            direction[i] = scale[i] * residual[i] + kept * direction[i];
        size = next_size;
    }
}

static bool surface_at(rc_vec3 *out, const rc_face *face, rc_vec2 pixel)
{
    rc_taps taps;
    if (!rc_taps_at(&taps, face->camera.width, face->camera.height, (float)pixel.x, (float)pixel.y))
        return false;
    *out = (rc_vec3){rc_taps_read(&taps, face->position_m[0]), rc_taps_read(&taps, face->position_m[1]),
                     rc_taps_read(&taps, face->position_m[2])};
    return true;
}

static void lift_landmarks(rc_face *face, const rc_vec2 *landmarks_px)
{
    for (size_t i = 0; i < face->landmark_count; i++)
        if (!surface_at(&face->landmarks[i].position_m, face, landmarks_px[i]))
            face->landmarks[i].position_m =
                point_at(&face->camera, landmarks_px[i], rc_view_from_point(&face->camera, face->origin_m).z);
    rc_face_measure(face);
}

rc_status rc_face_integrate(rc_face *face, const rc_vec2 *landmarks_px, rc_error *err)
{
    const size_t row = (size_t)face->camera.width;
    poisson s = {.count = rc_face_points(face), .steps = {1, row}};
    float **maps[] = {&s.trust[0], &s.trust[1],  &s.rise[0], &s.rise[1], &s.depth,
                      &s.residual, &s.direction, &s.product, &s.scale};
    rc_image room;
    RC_TRY(rc_image_create(&room, face->camera.width, face->camera.height + 2, RC_COUNT(maps), err));
    for (size_t i = 0; i < RC_COUNT(maps); i++)
        *maps[i] = room.values + i * rc_image_pixels(&room) + row;
    const double eyes_m = rc_view_from_point(&face->camera, face->origin_m).z;
    find_edges(&s, face, eyes_m);
    solve(&s);
    double at_eyes = 0;
    for (int eye = RC_FACE_EYE_RIGHT; eye <= RC_FACE_EYE_LEFT; eye++) {
        rc_taps taps;
        if (rc_taps_at(&taps, face->camera.width, face->camera.height, (float)landmarks_px[eye].x,
                       (float)landmarks_px[eye].y))
            at_eyes += rc_taps_read(&taps, s.depth) / 2;
    }
    for (size_t i = 0; i < s.count; i++)
        rc_vec3_put(face->position_m, i,
                    point_at(&face->camera, rc_face_pixel(face, i),
                             eyes_m * (1 + (s.depth[i] - at_eyes) / face->camera.focal_px)));
    rc_image_free(&room);
    lift_landmarks(face, landmarks_px);
    return RC_OK;
}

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
    if (!surface_at(&surface, face, pixel))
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

double rc_face_level(rc_face *face, rc_vec2 *landmarks_px)
{
    const mirror plane = find_mirror(face);
    for (size_t i = 0; i < rc_face_points(face); i++) {
        const double back_m = (face->position_m[0][i] - plane.through_m.x) * tan(plane.lean_rad);
        rc_vec3_put(face->position_m, i,
                    point_at(&face->camera, rc_face_pixel(face, i), depth_of(face, i) + back_m));
    }
    const double aside_px = rc_pixel_from_point(&face->camera, plane.through_m).x -
                            rc_pixel_from_point(&face->camera, face->origin_m).x;
    for (size_t i = 0; fabs(aside_px) * face->pitch_mm > RC_LANDMARK_SD_MM && i < face->landmark_count; i++)
        landmarks_px[i].x += aside_px;
    lift_landmarks(face, landmarks_px);
    return rc_deg_from_rad(plane.lean_rad);
}
