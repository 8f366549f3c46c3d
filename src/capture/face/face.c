#include "capture/face/face.h"

#include "base/stats.h"
#include "fit/assumptions.h"
#include "measure/filter.h"
#include "scene/camera.h"

const rc_vec3 rc_standard_landmarks_mm[RC_FACE_LANDMARK_COUNT] = {
    {30.5, 0, 0}, {-30.5, 0, 0}, {0, -34, 30.5}, {0, -65, 15}, {0, -102, 3},
};
static const rc_vec3 EYES_FROM_SLOT_M = {0, 0.018, -RC_EYES_AHEAD_M};

/* From between the eyes: the cheeks' outline, the crown, and below the chin. */
static const double HALF_WIDTH_M = 0.08, ABOVE_M = 0.1, BELOW_CHIN_M = 0.012, BEHIND_M = 0.05;

rc_vec3 rc_standard_landmark(rc_face_landmark which, rc_vec3 head_slot_m)
{
    const rc_vec3 mm = rc_standard_landmarks_mm[which];
    return rc_vec3_add(rc_vec3_add(head_slot_m, EYES_FROM_SLOT_M),
                       rc_vec3_scale((rc_vec3){mm.x, mm.y, -mm.z}, 1e-3));
}

rc_box rc_face_extent(const rc_camera *camera, const rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT])
{
    const rc_vec3 eyes = rc_vec3_scale(
        rc_vec3_add(landmarks[RC_FACE_EYE_RIGHT].position_m, landmarks[RC_FACE_EYE_LEFT].position_m), 0.5);
    const rc_vec3 corners[] = {
        {eyes.x - HALF_WIDTH_M, eyes.y, eyes.z + BEHIND_M},
        {eyes.x + HALF_WIDTH_M, eyes.y, eyes.z + BEHIND_M},
        {eyes.x - 0.7 * HALF_WIDTH_M, eyes.y + ABOVE_M, eyes.z},
        {eyes.x + 0.7 * HALF_WIDTH_M, landmarks[RC_FACE_CHIN].position_m.y - BELOW_CHIN_M, eyes.z},
    };
    rc_box box = RC_BOX_NONE;
    for (size_t i = 0; i < RC_COUNT(corners); i++)
        box = rc_box_union(box, rc_box_around(rc_pixel_from_point(camera, corners[i]), 0, 0));
    return box;
}

rc_camera rc_camera_on_grid(const rc_camera *camera, rc_grid grid)
{
    const rc_affine grid_from_frame = rc_grid_from_frame(grid);
    rc_camera out = *camera;
    out.width = rc_rect_width(grid.window) / grid.bin;
    out.height = rc_rect_height(grid.window) / grid.bin;
    out.focal_px /= grid.bin;
    out.centre_px = rc_affine_apply(&grid_from_frame, camera->centre_px);
    return out;
}

rc_status rc_face_create(rc_face *out, rc_arena *arena, const rc_camera *camera, size_t landmark_count,
                         rc_error *err)
{
    *out = (rc_face){.camera = *camera, .landmark_count = landmark_count};
    out->count = rc_padded_count(rc_face_points(out));
    RC_ALLOC(out->landmarks, arena, landmark_count, err);
    RC_TRY(rc_maps_create(out->position_m, 3, arena, out->count, err));
    RC_TRY(rc_maps_create(out->normal, 3, arena, out->count, err));
    RC_TRY(rc_maps_create(out->albedo, 3, arena, out->count, err));
    RC_TRY(rc_maps_create(out->horizons, RC_AZIMUTHS, arena, out->count, err));
    RC_TRY(rc_maps_create(&out->present, 1, arena, out->count, err));
    RC_TRY(rc_maps_create(&out->skin, 1, arena, out->count, err));
    RC_TRY(rc_maps_create(&out->middle, 1, arena, out->count, err));
    return rc_maps_create(&out->openness, 1, arena, out->count, err);
}

void rc_face_measure(rc_face *face)
{
    const rc_vec3 right = face->landmarks[RC_FACE_EYE_RIGHT].position_m,
                  left = face->landmarks[RC_FACE_EYE_LEFT].position_m;
    const rc_vec3 *standard = rc_standard_landmarks_mm;
    face->origin_m = rc_vec3_scale(rc_vec3_add(right, left), 0.5);
    face->size = 1000 * (right.x - left.x + face->origin_m.y - face->landmarks[RC_FACE_CHIN].position_m.y) /
                 (2 * standard[RC_FACE_EYE_RIGHT].x - standard[RC_FACE_CHIN].y);
    face->pitch_mm = 1000 * rc_view_from_point(&face->camera, face->origin_m).z / face->camera.focal_px;
}

rc_status rc_face_blur(float *out, const rc_face *face, const float *map, double sigma_mm, rc_error *err)
{
    const rc_image from = rc_face_image(face, (float *)map);
    rc_image to = rc_face_image(face, out);
    return rc_filter_blur(&to, &from, sigma_mm / face->pitch_mm, err);
}

rc_typical rc_face_typical(const rc_face *face, const float *values, const float *take)
{
    enum { MOST_SAMPLES = 2048 };
    double samples[MOST_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < face->count; i += face->count / MOST_SAMPLES + 1)
        if (take[i] != 0)
            samples[count++] = values[i];
    if (count == 0)
        return (rc_typical){0};
    const double median = rc_quantile(samples, count, 0.5);
    for (size_t i = 0; i < count; i++)
        samples[i] = fabs(samples[i] - median);
    return (rc_typical){median, RC_SD_PER_MEDIAN_SIZE * rc_quantile(samples, count, 0.5)};
}
