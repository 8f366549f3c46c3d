/* Weighted least squares on the differences in log depth between neighbours, by conjugate gradients. */
#include "capture/face/depth.h"

#include "fit/assumptions.h"
#include "scene/camera.h"

enum { ITERATIONS = 110 };
/* Toward the depth that a point has already. It holds what no edge ties to the rest. */
static const float TETHER = 2e-6F;

/* Maps with a row of zeros before and after, so that every point has four neighbours. */
typedef struct {
    size_t count, steps[2]; /* to the right and the lower neighbour */
    float *trust[2], *rise[2], *depth, *residual, *direction, *product, *scale;
} poisson;

rc_vec3 rc_point_at_depth(const rc_camera *camera, rc_vec2 pixel, double depth_m)
{
    const rc_vec3 ray = rc_ray_from_pixel(camera, pixel);
    return rc_vec3_add(camera->eye_m, rc_vec3_scale(ray, depth_m / rc_vec3_dot(ray, camera->forward)));
}

void rc_face_push_back(const rc_face *face, size_t point, double back_m)
{
    const rc_vec3 from_eye = rc_vec3_sub(rc_vec3_at(face->position_m, point), face->camera.eye_m);
    rc_vec3_put(
        face->position_m, point,
        rc_vec3_add(face->camera.eye_m,
                    rc_vec3_scale(from_eye, 1 + back_m / rc_vec3_dot(from_eye, face->camera.forward))));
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

bool rc_face_surface_at(rc_vec3 *out, const rc_face *face, rc_vec2 pixel)
{
    rc_taps taps;
    if (!rc_taps_at(&taps, face->camera.width, face->camera.height, (float)pixel.x, (float)pixel.y))
        return false;
    *out = (rc_vec3){rc_taps_read(&taps, face->position_m[0]), rc_taps_read(&taps, face->position_m[1]),
                     rc_taps_read(&taps, face->position_m[2])};
    return true;
}

void rc_face_lift_landmarks(rc_face *face, const rc_vec2 *landmarks_px)
{
    for (size_t i = 0; i < face->landmark_count; i++)
        if (!rc_face_surface_at(&face->landmarks[i].position_m, face, landmarks_px[i]))
            face->landmarks[i].position_m = rc_point_at_depth(
                &face->camera, landmarks_px[i], rc_view_from_point(&face->camera, face->origin_m).z);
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
                    rc_point_at_depth(&face->camera, rc_face_pixel(face, i),
                                      eyes_m * (1 + (s.depth[i] - at_eyes) / face->camera.focal_px)));
    rc_image_free(&room);
    rc_face_lift_landmarks(face, landmarks_px);
    return RC_OK;
}
