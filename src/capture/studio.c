#include "capture/studio.h"

#include "capture/pose.h"
#include "fit/assumptions.h"
#include "formats/image/frame_file.h"

static rc_status find_marks(rc_studio *out, rc_frame *frame, rc_arena *arena, const char *path, rc_error *err)
{
    if (rc_landmarks_place_a_face(&out->marks))
        return rc_frame_probe(frame, path, err);
    rc_found_face found;
    RC_TRY(rc_frame_load(frame, path, NULL, err));
    RC_TRY(rc_face_find(&found, frame, err));
    return rc_landmarks_complete(&out->marks, arena, &found, path, err);
}

/* The Studio's script draws V from the front. By hand, the camera is orbited to match a capture's turn. */
static void choose_orbit(rc_studio *out, double seen_deg)
{
    const double stated_deg = out->capture->turn_deg;
    const bool as_stated = fabs(seen_deg - stated_deg) < rc_min(fabs(seen_deg), RC_ORBIT_RANGE_DEG);
    const bool frontal = !as_stated && fabs(seen_deg) < RC_ORBIT_RANGE_DEG;
    out->orbit_deg = as_stated ? stated_deg : frontal ? 0 : seen_deg;
    out->orbit_sd_deg = out->orbit_deg == 0 ? 0 : RC_ORBIT_SD_DEG;
}

/* The page on which a face has that size; or, when it was zoomed by hand, the distance itself. */
static rc_view choose_view(const rc_studio *studio, double distance_m)
{
    const rc_capture *capture = studio->capture;
    rc_view view = rc_view_from_page(RC_PAGE_FACE, studio->rig->head_slot_m);
    view.distance_m = distance_m;
    const rc_page pages[] = {RC_PAGE_HAIR, RC_PAGE_FACE, capture->has_page ? capture->page : RC_PAGE_FACE};
    for (size_t i = 0; i < RC_COUNT(pages); i++) {
        const rc_view page = rc_view_from_page(pages[i], studio->rig->head_slot_m);
        if (fabs(distance_m / page.distance_m - 1) < RC_FACE_SIZE_RANGE)
            view = page;
    }
    view.orbit_deg = studio->orbit_deg;
    return view;
}

static rc_status place_camera(rc_studio *out, rc_arena *arena, const rc_frame *frame, const char *path,
                              rc_error *err)
{
    rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    const rc_face standard = rc_face_standard(landmarks, out->rig->head_slot_m);
    rc_pose pose;
    if (rc_pose_solve(&pose, &(rc_pose_problem){&standard, &out->marks, NAN, frame->width, frame->height},
                      err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s", path, err->message);
    choose_orbit(out, pose.value[RC_POSE_TURN]);
    const double px_per_mm = rc_pose_px_per_mm(&pose);
    const rc_view lens = rc_view_from_page(RC_PAGE_FACE, out->rig->head_slot_m);
    const rc_view view = choose_view(out, rc_camera_from_view(&lens, frame->width, frame->height).focal_px /
                                                  (1000 * px_per_mm) +
                                              RC_EYES_AHEAD_M);
    out->camera = rc_camera_from_view(&view, frame->width, frame->height);

    /* A landmark that was not given is where the others put it. */
    rc_found_face posed = {.found = RC_FOUND_SURE};
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        posed.landmarks_px[i] = rc_pose_landmark_px(&pose, &standard, i);
    RC_TRY(rc_landmarks_complete(&out->marks, arena, &posed, path, err));

    const rc_camera posed_camera = rc_pose_camera(&pose);
    const double true_px_per_mm = out->camera.focal_px / (1000 * (view.distance_m - RC_EYES_AHEAD_M));
    out->grid =
        rc_grid_over(rc_face_extent(&posed_camera, landmarks),
                     rc_max_int((int)lround(true_px_per_mm * RC_PITCH_MM), 1), frame->width, frame->height);
    if (rc_min_int(rc_rect_width(out->grid.window), rc_rect_height(out->grid.window)) < 24 * out->grid.bin)
        return rc_fail(err, RC_ERR_DATA, "%s: the face is too small to measure, or off the image", path);
    return RC_OK;
}

static void order(rc_studio *studio, rc_plane *plane, const char *path, double gain,
                  const rc_studio_source *source)
{
    const double strength = gain * studio->capture->rendered_with.exposure;
    studio->orders[studio->order_count++] =
        (rc_plane_order){{path, NULL, source->grade, studio->grid, strength > 0 ? 1 / strength : 0,
                          studio->camera.width, studio->camera.height, source->listing->all},
                         .plane = plane};
}

static rc_status order_solos(rc_studio *studio, rc_yaw_frames *frames, rc_arena *arena,
                             const rc_studio_listing *listing, const rc_studio_source *source, rc_error *err)
{
    RC_ALLOC(frames->solos, arena, studio->rig->light_count, err);
    for (size_t l = 0; l < studio->rig->light_count; l++)
        order(studio, &frames->solos[l], listing->solos[l], studio->capture->rendered_with.gains[l], source);
    return RC_OK;
}

static rc_status order_frames(rc_studio *out, rc_arena *arena, const rc_studio_source *source, rc_error *err)
{
    const rc_studio_listing *listing = source->listing;
    RC_ALLOC(out->orders, arena,
             1 + listing->trial_count + (1 + listing->solo_folder_count) * out->rig->light_count, err);
    RC_ALLOC(out->others, arena, listing->trial_count + listing->solo_folder_count, err);
    out->home = (rc_yaw_frames){NAN, listing->all, .solos_path = out->capture->studio};
    order(out, &out->home.all, listing->all, 1, source);
    for (const rc_yaw_entry *trial = listing->trials; trial < listing->trials + listing->trial_count;
         trial++) {
        rc_yaw_frames *frames = &out->others[out->other_count++];
        *frames = (rc_yaw_frames){trial->yaw_deg, .all_path = trial->path};
        order(out, &frames->all, trial->path, 1, source);
    }
    for (const rc_yaw_entry *folder = listing->solo_folders;
         folder < listing->solo_folders + listing->solo_folder_count; folder++) {
        rc_studio_listing inner;
        RC_TRY(rc_studio_listing_read(&inner, arena, folder->path, out->rig, err));
        rc_yaw_frames *frames = out->others;
        while (frames < out->others + out->other_count && frames->yaw_deg != folder->yaw_deg)
            frames++;
        out->other_count += frames == out->others + out->other_count;
        frames->yaw_deg = folder->yaw_deg;
        frames->solos_path = folder->path;
        RC_TRY(order_solos(out, frames, arena, &inner, source, err));
    }
    return order_solos(out, &out->home, arena, listing, source, err);
}

rc_status rc_studio_plan(rc_studio *out, rc_arena *arena, const rc_studio_source *source, rc_error *err)
{
    *out = (rc_studio){source->capture, source->rig, .marks = source->landmarks};
    out->noise = (float)(RC_DARK_NOISE / source->capture->rendered_with.exposure);
    rc_frame frame = {0};
    rc_status status = find_marks(out, &frame, arena, source->listing->all, err);
    if (status == RC_OK)
        status = place_camera(out, arena, &frame, source->listing->all, err);
    rc_frame_free(&frame);
    RC_TRY(status);
    return order_frames(out, arena, source, err);
}
