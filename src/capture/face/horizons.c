/* The face is a height field as its camera sees it, so each horizon is the steepest rise along a line. */
#include "capture/face/horizons.h"

#include "fit/assumptions.h"
#include "scene/mesh.h"

static const double STEPS_MM[] = {2.5, 4.5, 7, 10, 13, 17, 22, 28, 36, 46};
static const float NOTHING_MM = -300; /* the height where V is not */

/* Heights toward the camera, with a margin of nothing that is as wide as the longest step. */
typedef struct {
    int margin, stride;
    float *heights, *slopes;
} field;

static rc_status lay_heights(field *out, rc_arena *arena, const rc_face *face, rc_error *err)
{
    const rc_camera *camera = &face->camera;
    out->margin = (int)(STEPS_MM[RC_COUNT(STEPS_MM) - 1] / face->pitch_mm) + 2;
    out->stride = camera->width + out->margin;
    const size_t size = (size_t)(out->stride * (camera->height + 2 * out->margin + 2)) + RC_MAX_LANE_COUNT;
    RC_ALLOC(out->heights, arena, size, err);
    RC_ALLOC(out->slopes, arena, rc_padded_count((size_t)camera->width), err);
    for (size_t i = 0; i < size; i++)
        out->heights[i] = NOTHING_MM;
    out->heights += (out->margin + 1) * out->stride;
    for (size_t i = 0; i < rc_face_points(face); i++) {
        const double height_mm =
            1000 * rc_vec3_dot(rc_vec3_sub(face->origin_m, rc_vec3_at(face->position_m, i)), camera->forward);
        /* The recovered depth of hair may be anything, and hair seldom stands in front of the eyes. */
        const bool guessed = face->shape == RC_SHAPE_RECOVERED && face->middle[i] == 0;
        if (face->present[i] != 0)
            out->heights[i / (size_t)camera->width * (size_t)out->stride + i % (size_t)camera->width] =
                (float)(guessed ? rc_min(height_mm, 0) : height_mm);
    }
    return RC_OK;
}

static void find_azimuth(rc_face *face, const field *heights, int azimuth)
{
    const double angle = 2 * RC_PI * azimuth / RC_AZIMUTHS, right = cos(angle), up = sin(angle);
    const size_t width = (size_t)face->camera.width;
    const rc_vec3 along =
        rc_vec3_add(rc_vec3_scale(face->camera.right, right), rc_vec3_scale(face->camera.up, up));
    float way[3], toward[3];
    rc_floats_from_vec3(way, along);
    rc_floats_from_vec3(toward, rc_vec3_scale(face->camera.forward, -1));
    for (int y = 0; y < face->camera.height; y++) {
        for (size_t x = 0; x < width; x++)
            heights->slopes[x] = -1e3F;
        for (const double *mm = STEPS_MM; mm < STEPS_MM + RC_COUNT(STEPS_MM); mm++) {
            const rc_horizon_step step = {(float)(right * *mm / face->pitch_mm),
                                          (float)(-up * *mm / face->pitch_mm), (float)*mm,
                                          (float)RC_SHADOW_CLEARANCE_MM, heights->stride};
            RC_LANES_PICK(rc_raise_slopes)
            (heights->slopes, heights->heights + y * heights->stride, width, &step);
        }
        const size_t first = (size_t)y * width;
        float *sines = face->horizons[azimuth] + first, *openness = face->openness + first;
        const float *nx = face->normal[0] + first, *ny = face->normal[1] + first,
                    *nz = face->normal[2] + first;
#pragma omp simd
        for (size_t x = 0; x < width; x++) {
            const float slope = heights->slopes[x], cosine = 1 / sqrtf(1 + slope * slope);
            sines[x] = slope * cosine;
            /* The sine of the horizon's height above the skin's own plane. */
            const float above = cosine * (nx[x] * way[0] + ny[x] * way[1] + nz[x] * way[2]) +
                                sines[x] * (nx[x] * toward[0] + ny[x] * toward[1] + nz[x] * toward[2]);
            openness[x] -= (above > 0 ? above * above : 0) / RC_AZIMUTHS;
        }
    }
}

rc_status rc_face_find_horizons(rc_face *face, rc_error *err)
{
    rc_arena arena = {0};
    field heights;
    const rc_status status = lay_heights(&heights, &arena, face, err);
    for (size_t i = 0; i < face->count; i++)
        face->openness[i] = 1;
    for (int azimuth = 0; status == RC_OK && azimuth < RC_AZIMUTHS; azimuth++)
        find_azimuth(face, &heights, azimuth);
    rc_arena_free(&arena);
    return status;
}

rc_horizon rc_face_horizon(const rc_face *face, rc_vec3 direction)
{
    const double angle =
        atan2(rc_vec3_dot(direction, face->camera.up), rc_vec3_dot(direction, face->camera.right));
    const double place = (angle / (2 * RC_PI) + 1) * RC_AZIMUTHS, beyond = place - floor(place);
    return (rc_horizon){
        {face->horizons[(int)place % RC_AZIMUTHS], face->horizons[((int)place + 1) % RC_AZIMUTHS]},
        {(float)(1 - beyond), (float)beyond}};
}
