/* The first alignment of a capture, and the checks that its landmarks allow. */
#include "capture/capture.h"

#include "measure/filter.h"
#include <string.h>

/* An average adult face, from the head slot. It only has to tell a turn to within some degrees. */
static const rc_mesh_landmark AVERAGE_FACE[] = {
    {"eye_right", {0.031, 0.018, -0.075}}, {"eye_left", {-0.031, 0.018, -0.075}},
    {"nose_tip", {0, -0.014, -0.106}},     {"mouth", {0, -0.046, -0.089}},
    {"chin", {0, -0.088, -0.085}},
};

/* A slip of two pixels in a Studio frame of the hair page reads as three degrees. */
static const double MOST_TURN_GAP_DEG = 11;
/* Against the average face, a long or short nose adds to that. */
static const double MOST_TURN_ERROR_DEG = 13, TURN_ERROR_PER_DEGREE = 0.3;
static const double MOST_MESH_MISS_MM = 6;
/* The search for the face runs on pixels of this size. */
static const double SEARCH_MM = 3.5;

/* *count is how many landmarks the two have in common; with fewer than four, or no nose, the turn is not
 * solved. */
static rc_status solve_pose(rc_pose *out, size_t *count, rc_pose_problem problem, const rc_landmarks *seen,
                            const rc_mesh_landmark *model, size_t model_count, rc_error *err)
{
    rc_vec3 points[RC_MAX_LANDMARKS];
    rc_vec2 pixels[RC_MAX_LANDMARKS];
    *count = 0;
    for (size_t i = 0; i < model_count && *count < RC_MAX_LANDMARKS; i++) {
        const rc_landmark *landmark = rc_landmarks_find(seen, model[i].name);
        if (landmark) {
            points[*count] = model[i].position_m;
            pixels[(*count)++] = landmark->at;
        }
    }
    problem.points_m = points;
    problem.pixels = pixels;
    problem.count = *count;
    return *count < 4 ? RC_OK : rc_pose_solve(out, &problem, err);
}

/* NaN when the landmarks cannot show it. */
static rc_status apparent_turn(double *turn_deg, const rc_landmarks *seen, int width, int height,
                               rc_error *err)
{
    rc_pose pose = {.view.orbit_deg = NAN};
    size_t count;
    if (rc_landmarks_find(seen, "nose_tip"))
        RC_TRY(solve_pose(&pose, &count,
                          (rc_pose_problem){.width = width, .height = height, .orbit_deg = NAN}, seen,
                          AVERAGE_FACE, RC_COUNT(AVERAGE_FACE), err));
    *turn_deg = pose.view.orbit_deg;
    return RC_OK;
}

static rc_status fail_stated_turn(const rc_capture_work *work, double seen_deg, rc_error *err)
{
    return rc_fail(err, RC_ERR_DATA,
                   "%s: the landmarks show V turned about %.0f° to her left, but the capture's \"turn\" is "
                   "%g°; state the turn that the frames show",
                   work->capture->regions, seen_deg, work->turn_deg);
}

static rc_status check_turns(rc_capture_work *work, const rc_frame *studio, rc_error *err)
{
    const rc_capture_survey *survey = work->survey;
    double game_deg, studio_deg;
    RC_TRY(apparent_turn(&game_deg, &survey->regions.game, survey->width, survey->height, err));
    RC_TRY(apparent_turn(&studio_deg, &survey->regions.studio, studio->width, studio->height, err));
    work->apparent_turn_deg = game_deg;
    if (fabs(game_deg - studio_deg) > MOST_TURN_GAP_DEG)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the landmarks show different head turns: about %.0f° in the game and %.0f° in "
                       "the Studio; orbit the Studio's camera to match, or check nose_tip",
                       work->capture->regions, game_deg, studio_deg);
    if (!work->job->params->shares_only &&
        fabs(game_deg - work->turn_deg) > MOST_TURN_ERROR_DEG + TURN_ERROR_PER_DEGREE * fabs(work->turn_deg))
        return fail_stated_turn(work, game_deg, err);
    return RC_OK;
}

static rc_status load_luminance(rc_image *out, rc_capture_work *work, rc_plane_load load, const char *lut,
                                rc_error *err)
{
    rc_image plane;
    load.plane = &plane;
    load.arena = &work->arena;
    load.scale = 1;
    load.as_in = load.path;
    RC_TRY(rc_survey_open_grade(&load.grade, work->job, lut, err));
    RC_TRY(rc_plane_file_load(&load, err));
    return rc_plane_luminance(out, &work->arena, &plane, err);
}

/* Both frames have the creator's field of view, so the face is expected to fill the same part of their
 * heights. */
static rc_status search_for_face(rc_capture_work *work, const rc_frame *studio, rc_error *err)
{
    rc_capture_survey *survey = work->survey;
    const double ratio = (double)studio->height / survey->height;
    const int studio_bin = rc_max_int((int)lround(SEARCH_MM * survey->px_per_mm * ratio), 1);
    const rc_box marked = rc_landmarks_bounds(&survey->regions.game);
    const rc_grid face_grid =
        rc_grid_over(rc_box_with_margin(marked, 18 * survey->px_per_mm),
                     rc_max_int((int)lround(studio_bin / ratio), 1), survey->width, survey->height);
    const rc_grid whole_grid = rc_grid_over(rc_box_from_rect((rc_rect){0, 0, studio->width, studio->height}),
                                            studio_bin, studio->width, studio->height);
    if (rc_rect_is_empty(face_grid.window) || rc_rect_is_empty(whole_grid.window))
        return rc_fail(err, RC_ERR_DATA, "%s: too small to search for the face", work->listing.all);
    rc_image face, whole;
    RC_TRY(load_luminance(&face, work,
                          (rc_plane_load){.path = work->capture->game[0],
                                          .grid = face_grid,
                                          .width = survey->width,
                                          .height = survey->height},
                          work->capture->game_lut, err));
    RC_TRY(load_luminance(
        &whole, work,
        (rc_plane_load){
            .path = work->listing.all, .grid = whole_grid, .width = studio->width, .height = studio->height},
        work->capture->lut, err));
    rc_affine found;
    if (rc_find_face(&found, &whole, &face, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s; add the Studio's landmarks to %s", work->listing.all,
                       err->message, work->capture->regions);
    const rc_affine face_from_game = rc_grid_from_frame(face_grid),
                    whole_from_studio = rc_grid_from_frame(whole_grid);
    const rc_affine whole_from_game = rc_affine_then(&face_from_game, &found),
                    studio_from_whole = rc_affine_invert(&whole_from_studio);
    survey->studio_from_game = rc_affine_then(&whole_from_game, &studio_from_whole);
    work->roughly_aligned = true;
    return RC_OK;
}

/* The page's camera, unless the face's size says that the Studio's was elsewhere. */
static rc_camera studio_camera(const rc_capture_work *work, const rc_frame *studio)
{
    rc_view view = rc_view_from_page(work->capture->page, work->job->session->rig.head_slot_m);
    view.orbit_deg = work->turn_deg;
    const double px_per_m = 1000 * work->survey->px_per_mm * rc_affine_scale(&work->survey->studio_from_game);
    const double distance_m =
        RC_FACE_DEPTH_M + rc_camera_from_view(&view, studio->width, studio->height).focal_px / px_per_m;
    if (fabs(log(distance_m / view.distance_m)) > 0.3) {
        view.distance_m = rc_max(distance_m, 0.3);
        view.target_m = work->job->session->rig.head_slot_m;
    }
    return rc_camera_from_view(&view, studio->width, studio->height);
}

rc_status rc_capture_place_studio(rc_capture_work *work, const rc_frame *studio, rc_error *err)
{
    rc_capture_survey *survey = work->survey;
    work->turn_deg = isnan(work->capture->turn_deg) ? 0 : work->capture->turn_deg;
    if (survey->regions.studio.count > 0) {
        rc_alignment alignment;
        if (rc_align_landmarks(&alignment, &survey->regions.studio, &survey->regions.game,
                               RC_ALIGN_SIMILARITY, err) != RC_OK)
            return rc_fail(err, RC_ERR_DATA, "%s: %s", work->capture->regions, err->message);
        survey->studio_from_game = alignment.to_from;
    } else {
        RC_TRY(search_for_face(work, studio, err));
    }
    survey->camera = studio_camera(work, studio);
    return check_turns(work, studio, err);
}

rc_status rc_capture_place_mesh(rc_capture_work *work, rc_error *err)
{
    rc_capture_survey *survey = work->survey;
    const rc_mesh *mesh = &work->job->mesh;
    rc_pose_problem problem = {.width = survey->width,
                               .height = survey->height,
                               .target_m = work->job->session->rig.head_slot_m,
                               .orbit_deg = NAN};
    size_t count;
    RC_TRY(solve_pose(&survey->pose, &count, problem, &survey->regions.game, mesh->landmarks,
                      mesh->landmark_count, err));
    if (count < 4)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the camera needs four landmarks that are both in the .landmarks.json file beside "
                       "this mesh and in %s; there are %zu",
                       work->job->mesh_path, work->capture->regions, count);
    if (!(survey->pose.rms_px <= MOST_MESH_MISS_MM * survey->px_per_mm) ||
        fabs(survey->pose.view.orbit_deg) > 90)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: no view of %s gives these landmarks; check for swapped left and right (they are "
                       "V's own), or for another V",
                       work->capture->regions, work->job->mesh_path);
    survey->has_pose = true;
    problem.orbit_deg = work->turn_deg =
        isnan(work->capture->turn_deg) ? survey->pose.view.orbit_deg : work->capture->turn_deg;
    if (fabs(survey->pose.view.orbit_deg - work->turn_deg) > MOST_TURN_GAP_DEG)
        return fail_stated_turn(work, survey->pose.view.orbit_deg, err);
    rc_pose used;
    RC_TRY(solve_pose(&used, &count, problem, &survey->regions.game, mesh->landmarks, mesh->landmark_count,
                      err));
    survey->camera = rc_camera_from_view(&used.view, survey->width, survey->height);
    survey->studio_from_game = (rc_affine){.xx = 1, .yy = 1};
    return RC_OK;
}
