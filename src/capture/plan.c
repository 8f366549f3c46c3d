/* What can be settled about a capture before any pixel is read. */
#include "capture/capture.h"

#include "base/text.h"
#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "os/path.h"

/* The rms distance of an adult's five landmarks from their middle. It gives the scale of a frame, near enough
 * to size cells and filters by. */
static const double LANDMARK_SPREAD_MM = 45;
static const double LEAST_PX_PER_MM = 0.2;
/* Fine enough to find a strand of hair, and no finer. */
static const double GRID_PX_PER_MM = 1.2;
/* Around the regions: for the filters, and for the alignment to move in. */
static const double MARGIN_MM = 6;

static rc_status check_landmarks(const rc_landmarks *landmarks, const char *regions, const char *frame,
                                 int width, int height, rc_error *err)
{
    if (rc_landmarks_require_inside(landmarks, width, height, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s %s", regions, err->message, frame);
    return RC_OK;
}

static rc_status find_scale(rc_capture_survey *survey, rc_error *err)
{
    const rc_landmarks *marks = &survey->regions.game;
    if (marks->count < 3)
        return rc_fail(err, RC_ERR_DATA, "%s: too few landmarks: the game frame has %zu and needs at least 3",
                       survey->capture->regions, marks->count);
    double squares = 0;
    for (size_t i = 0; i < marks->count; i++)
        for (size_t j = 0; j < i; j++)
            squares += pow(marks->items[i].at.x - marks->items[j].at.x, 2) +
                       pow(marks->items[i].at.y - marks->items[j].at.y, 2);
    survey->px_per_mm = sqrt(squares) / (double)marks->count / LANDMARK_SPREAD_MM;
    if (survey->px_per_mm < LEAST_PX_PER_MM)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the game's landmarks lie within a few pixels of each other; the face is too "
                       "small to measure",
                       survey->capture->regions);
    return RC_OK;
}

static rc_status check_ignored(const rc_capture_work *work, rc_arena *arena, rc_error *err)
{
    const rc_regions *regions = &work->survey->regions;
    const char **names;
    RC_ALLOC(names, arena, regions->box_count + 1, err);
    for (size_t i = 0; i < regions->box_count; i++)
        names[i] = regions->boxes[i].name;
    int index;
    for (size_t i = 0; i < work->capture->ignore_count; i++)
        if (rc_text_choose(&index, work->capture->ignore[i], names, "region", err) != RC_OK)
            return rc_fail(err, RC_ERR_DATA, "%s: capture \"%s\": ignore: %s", work->job->session->path,
                           work->capture->name, err->message);
    return RC_OK;
}

/* Keeps the boxes that are on V, and finds the extent of all the regions. A template's box may be off a
 * frame; the user's own may not. */
static rc_status keep_boxes(rc_capture_work *work, const char *studio_name, rc_error *err)
{
    rc_capture_survey *survey = work->survey;
    rc_regions *regions = &survey->regions;
    work->extent = rc_landmarks_bounds(&regions->game);
    if (regions->mask.count > 0)
        work->extent = rc_box_union(work->extent, rc_capture_mask_span(survey));
    size_t kept = 0;
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        const bool on_v = rc_region_kind_of(region->name) != RC_REGION_BACKGROUND;
        const bool in_game = rc_box_is_inside(region->box, survey->width, survey->height);
        const bool in_studio = rc_box_is_inside(rc_affine_apply_box(&survey->studio_from_game, region->box),
                                                survey->camera.width, survey->camera.height);
        if (!regions->from_template && (!in_game || (on_v && !in_studio)))
            return rc_fail(err, RC_ERR_DATA, "%s: the box \"%s\" is off the image: %s is %d x %d",
                           work->capture->regions, region->name,
                           in_game ? studio_name : work->capture->game[0],
                           in_game ? survey->camera.width : survey->width,
                           in_game ? survey->camera.height : survey->height);
        if (on_v && in_game && in_studio) {
            work->extent = rc_box_union(work->extent, region->box);
            regions->boxes[kept++] = *region;
        }
    }
    regions->box_count = kept;
    return RC_OK;
}

static rc_status lay_grid(rc_capture_work *work, rc_error *err)
{
    const rc_capture_survey *survey = work->survey;
    const double px_per_mm = survey->px_per_mm * rc_affine_scale(&survey->studio_from_game);
    const double wanted = GRID_PX_PER_MM * (work->job->params->shares_only ? 2 : 1);
    const rc_box box = rc_affine_apply_box(&survey->studio_from_game,
                                           rc_box_with_margin(work->extent, MARGIN_MM * survey->px_per_mm));
    work->grid = rc_grid_over(box, rc_max_int((int)lround(px_per_mm / wanted), 1), survey->camera.width,
                              survey->camera.height);
    work->px_per_mm = px_per_mm / work->grid.bin;
    if (rc_min_int(rc_rect_width(work->grid.window), rc_rect_height(work->grid.window)) < 16 * work->grid.bin)
        return rc_fail(err, RC_ERR_DATA, "%s: the face is too small in the Studio's frames to measure",
                       work->capture->regions);
    return RC_OK;
}

static rc_status open_studio(rc_capture_work *work, rc_error *err)
{
    const rc_capture *capture = work->capture;
    if (!capture->studio)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: capture \"%s\" has no \"studio\" folder; add one, or fit with --mesh",
                       work->job->session->path, capture->name);
    RC_TRY(
        rc_studio_listing_read(&work->listing, &work->arena, capture->studio, &work->job->session->rig, err));
    if (!work->listing.all)
        return rc_fail(err, RC_ERR_DATA, "%s/creator-all.png: missing; the solos are checked against it",
                       capture->studio);
    rc_frame studio;
    RC_TRY(rc_frame_probe(&studio, work->listing.all, err));
    RC_TRY(check_landmarks(&work->survey->regions.studio, capture->regions, work->listing.all, studio.width,
                           studio.height, err));
    return rc_capture_place_studio(work, &studio, err);
}

rc_status rc_capture_plan(rc_capture_work *work, rc_error *err)
{
    const rc_capture *capture = work->capture;
    rc_capture_survey *survey = work->survey;
    survey->capture = capture;
    if (!rc_path_exists(capture->regions))
        return rc_fail(err, RC_ERR_IO, "%s: missing; \"rigcal pick\" makes a regions file from your clicks",
                       capture->regions);
    RC_TRY(rc_regions_load(&survey->regions, &work->job->survey->arena, capture->regions,
                           capture->page == RC_PAGE_HAIR ? "hair" : "face", err));
    RC_TRY(rc_survey_note_input(work->job, capture->regions, err));
    RC_TRY(check_ignored(work, &work->arena, err));
    rc_frame game;
    RC_TRY(rc_frame_probe(&game, capture->game[0], err));
    survey->width = game.width;
    survey->height = game.height;
    RC_TRY(check_landmarks(&survey->regions.game, capture->regions, capture->game[0], game.width, game.height,
                           err));
    RC_TRY(find_scale(survey, err));
    RC_TRY(work->job->params->mesh ? rc_capture_place_mesh(work, err) : open_studio(work, err));
    RC_TRY(keep_boxes(work, work->listing.all, err));
    return lay_grid(work, err);
}
