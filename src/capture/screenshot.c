#include "capture/screenshot.h"

#include "capture/burst.h"
#include "fit/assumptions.h"
#include "formats/image/frame_file.h"
#include "measure/filter.h"

/* Fine enough to show a strand of hair, and no finer. */
static const double LEAST_PX_PER_MM = 1.1;
static const double MARGIN_MM = 10, IDLE_MM = 30;
static const double STRAND_MM = 1.5, STREAK_MM = 2.5;

static rc_status blur_map(float *map, const rc_plane *plane, double sigma_px, rc_error *err)
{
    rc_image image = {plane->width, plane->height, 1, map};
    return rc_filter_blur(&image, &image, sigma_px, err);
}

/* The anisotropy of the structure tensor of the fine detail in log luminance. */
static rc_status find_streaks(rc_screenshot *shot, rc_arena *arena, double px_per_mm, rc_error *err)
{
    const rc_plane *plane = &shot->plane;
    rc_image detail;
    float *diagonal;
    RC_TRY(rc_plane_luminance(&detail, arena, plane, err));
    RC_TRY(rc_maps_create(&shot->streaks, 1, arena, rc_plane_pixels(plane), err));
    RC_TRY(rc_maps_create(&diagonal, 1, arena, rc_plane_pixels(plane), err));
    rc_filter_log(&detail);
    RC_TRY(rc_filter_band(&detail, &detail, 0.3 * STRAND_MM * px_per_mm, STRAND_MM * px_per_mm, err));
    const size_t row = (size_t)plane->width, end = rc_plane_pixels(plane) - row;
    const float per_mm = (float)px_per_mm / 2;
#pragma omp simd
    for (size_t i = row; i < end; i++) {
        const float x = per_mm * (detail.values[i + 1] - detail.values[i - 1]),
                    y = per_mm * (detail.values[i + row] - detail.values[i - row]);
        shot->streaks[i] = x * x - y * y;
        diagonal[i] = 2 * x * y;
    }
    RC_TRY(blur_map(shot->streaks, plane, STREAK_MM * px_per_mm, err));
    RC_TRY(blur_map(diagonal, plane, STREAK_MM * px_per_mm, err));
#pragma omp simd
    for (size_t i = 0; i < end + row; i++)
        shot->streaks[i] = sqrtf(sqrtf(shot->streaks[i] * shot->streaks[i] + diagonal[i] * diagonal[i]));
    return RC_OK;
}

static rc_status read_face(rc_screenshot *out, rc_arena *arena, const rc_screenshot_source *source,
                           const rc_frame *decoded, rc_error *err)
{
    rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    const rc_face standard = rc_face_standard(landmarks, (rc_vec3){0});
    rc_pose pose;
    if (rc_pose_solve(&pose, &(rc_pose_problem){&standard, &out->marks, NAN, out->width, out->height}, err) !=
        RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s", source->paths[0], err->message);
    const rc_camera camera = rc_pose_camera(&pose);
    const double px_per_mm = rc_pose_px_per_mm(&pose);
    const rc_box face = rc_face_extent(&camera, landmarks);
    const rc_plane_source first = {
        .path = source->paths[0],
        .decoded = decoded,
        .grade = source->grade,
        .grid = rc_grid_over(rc_box_with_margin(face, (source->count > 1 ? IDLE_MM : MARGIN_MM) * px_per_mm),
                             rc_max_int((int)(px_per_mm / LEAST_PX_PER_MM), 1), out->width, out->height),
        .scale = source->scale,
        .width = out->width,
        .height = out->height,
        .as_in = source->paths[0],
    };
    if (rc_min_int(rc_rect_width(first.grid.window), rc_rect_height(first.grid.window)) < 16 * first.grid.bin)
        return rc_fail(err, RC_ERR_DATA, "%s: the face is off the image", first.path);
    RC_TRY(rc_plane_read(&out->plane, &out->signs, arena, &first, err));
    rc_burst burst = {.frames = 1};
    if (source->count > 1)
        RC_TRY(rc_burst_average(&burst, &out->plane, &first, source->paths, source->count,
                                rc_box_grown(rc_landmarks_bounds(&out->marks), 0.3), err));
    out->frames = burst.frames;
    out->faded = burst.faded;
    out->signs.lossy |= burst.lossy;

    const double plane_px_per_mm = px_per_mm / first.grid.bin;
    RC_TRY(find_streaks(out, arena, plane_px_per_mm, err));
    /* A point's square has a variance of a twelfth, and the bilinear sampling brings a quarter of a pixel. */
    const double variance = pow(RC_PITCH_MM * plane_px_per_mm, 2) / 12 - 0.25;
    for (int c = 0; variance > 0.1 && c < 3; c++)
        RC_TRY(blur_map(out->plane.light[c], &out->plane, sqrt(variance), err));
    return RC_OK;
}

static rc_status search_and_read(rc_screenshot *out, rc_arena *arena, rc_arena *lasting,
                                 const rc_screenshot_source *source, rc_frame *loaded, rc_error *err)
{
    const char *path = source->paths[0];
    const rc_frame *decoded = source->decoded;
    if (rc_landmarks_on_a_face(&source->landmarks) < RC_FACE_LANDMARK_COUNT) {
        rc_found_face found = source->found;
        if (found.found == RC_FOUND_NOTHING) {
            if (!decoded)
                RC_TRY(rc_frame_load(loaded, path, NULL, err));
            decoded = decoded ? decoded : loaded;
            RC_TRY(rc_face_find(&found, decoded, err));
        }
        if (found.found == RC_FOUND_SURE || !rc_landmarks_place_a_face(&source->landmarks))
            RC_TRY(rc_landmarks_complete(&out->marks, lasting, &found, path, err));
    }
    if (!decoded)
        RC_TRY(rc_frame_probe(loaded, path, err));
    out->width = (decoded ? decoded : loaded)->width;
    out->height = (decoded ? decoded : loaded)->height;
    return read_face(out, arena, source, decoded, err);
}

rc_status rc_screenshot_read(rc_screenshot *out, rc_arena *arena, rc_arena *lasting,
                             const rc_screenshot_source *source, rc_error *err)
{
    *out = (rc_screenshot){source->paths[0], .marks = source->landmarks};
    rc_frame loaded = {0};
    const rc_status status = search_and_read(out, arena, lasting, source, &loaded, err);
    rc_frame_free(&loaded);
    return status;
}
