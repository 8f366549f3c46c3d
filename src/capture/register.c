/* Bringing the game frame on to the grid, pixel for pixel. */
#include "capture/capture.h"

#include "measure/filter.h"

/* The least of the face that must be neither clipped nor black. */
static const double LEAST_USABLE = 0.2;
/* The game's pixels about the relit Studio's, in log: 0.02 with one renderer on both sides, 0.1 with two and
 * a fringe. */
static const double MOST_SCATTER = 0.4;
/* The detail of one face, aligned, correlates by 0.8 or more even under a fringe; a centimetre off, by under
 * 0.2. */
static const double SURE_MATCH = 0.7, LEAST_SEARCHED_MATCH = 0.5, LEAST_MATCH = 0.25;
static const double LONG_MOVE_MM = 3;
enum { RETRIES = 2 };

typedef struct {
    bool *face; /* inside the mask's outline: eyes, brows and lips are the best there is to align on */
    bool *skin; /* and outside its exclusions, and usable */
} registration;

static void strike_flagged(bool *usable, const rc_image *plane)
{
    for (size_t i = 0; i < rc_image_pixels(plane); i++)
        usable[i] &= plane->values[i * RC_PLANE_CHANNELS + RC_PLANE_FLAGGED] < 1e-3F;
}

static void find_usable_in_studio(bool *usable, const rc_capture_work *work, const rc_image *luminance)
{
    for (size_t i = 0; i < rc_image_pixels(luminance); i++)
        usable[i] = luminance->values[i] > 0;
    strike_flagged(usable, &work->home.all);
    strike_flagged(usable, &work->half_cone);
    for (const rc_yaw_frames *other = work->others; other < work->others + work->other_count; other++) {
        strike_flagged(usable, &other->all);
        for (size_t l = 0; other->solos && l < work->job->session->rig.light_count; l++)
            strike_flagged(usable, &other->solos[l]);
    }
}

static rc_status warp_frame(rc_warped_frame *frame, rc_capture_work *work, rc_error *err)
{
    if (!frame->warped.values)
        RC_TRY(rc_plane_create(&frame->warped, &work->arena, work->grid, err));
    rc_plane_resample(&frame->warped, &frame->plane, &frame->warp);
    return RC_OK;
}

/* Without a mask, the face is what lies around the landmarks. */
static void outline_face(registration *reg, const rc_capture_work *work)
{
    rc_regions regions = work->survey->regions;
    const rc_box box = rc_box_with_margin(rc_landmarks_bounds(&regions.game), 10 * work->survey->px_per_mm);
    rc_vec2 corners[] = {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    if (regions.mask.count == 0)
        regions.mask = (rc_polygon){corners, RC_COUNT(corners)};
    const rc_warp game_from_grid = rc_warped_frame_map(&work->game);
    for (int y = 0; y < work->home.all.height; y++)
        for (int x = 0; x < work->home.all.width; x++) {
            const int i = y * work->home.all.width + x;
            reg->face[i] = rc_polygon_contains(&regions.mask, rc_warp_apply(&game_from_grid, x, y));
            reg->skin[i] =
                reg->face[i] && rc_regions_mask_contains(&regions, rc_warp_apply(&game_from_grid, x, y));
        }
}

static rc_status strike_unusable(registration *reg, rc_capture_work *work, const rc_image *plane,
                                 const char *path, rc_error *err)
{
    if (plane)
        strike_flagged(work->usable, plane);
    size_t skin = 0, usable = 0;
    for (size_t i = 0; i < rc_image_pixels(&work->home.all); i++) {
        skin += reg->skin[i];
        usable += reg->skin[i] && work->usable[i];
    }
    work->survey->flagged_fraction = 1 - (double)usable / rc_max((double)skin, 1);
    if (skin == 0)
        return rc_fail(err, RC_ERR_DATA, "%s: the mask, less its exclusions, covers nothing",
                       work->capture->regions);
    if (1 - work->survey->flagged_fraction < LEAST_USABLE)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: %.0f %% of the face is black, clipped or outside the grade's range, so it cannot "
                       "be measured; check the frame, the LUT and the landmarks in %s",
                       path, 100 * work->survey->flagged_fraction, work->capture->regions);
    return RC_OK;
}

/* Warps the game frame as now aligned, and fits the Studio's light to it. With a frame of the game's own V,
 * it is the ratio to that which the solos must explain. */
static rc_status relight(rc_image *game, registration *reg, rc_capture_work *work, rc_error *err)
{
    RC_TRY(warp_frame(&work->game, work, err));
    RC_TRY(rc_plane_luminance(game, &work->arena, &work->game.warped, err));
    find_usable_in_studio(work->usable, work, &work->parts[0]);
    RC_TRY(
        strike_unusable(reg, work, NULL, work->listing.all ? work->listing.all : work->job->mesh_path, err));
    RC_TRY(strike_unusable(reg, work, &work->game.warped, work->capture->game[0], err));
    if (work->before.warped.values) {
        RC_TRY(strike_unusable(reg, work, &work->before.warped, work->capture->before, err));
        rc_image before;
        RC_TRY(rc_plane_luminance(&before, &work->arena, &work->before.warped, err));
        for (size_t i = 0; i < rc_image_pixels(game); i++)
            game->values[i] *= (work->parts[0].values[i] + 0.01F) / (before.values[i] + 0.01F);
    }
    bool *compared;
    RC_ALLOC(compared, &work->arena, rc_image_pixels(game), err);
    for (size_t i = 0; i < rc_image_pixels(game); i++)
        compared[i] = reg->skin[i] && work->usable[i];
    if (rc_relight(&work->relit, &work->scatter,
                   &(rc_relight_problem){game, work->parts, work->part_count, compared}, err) != RC_OK)
        return rc_fail(err, RC_ERR_DATA, "%s: %s", work->capture->regions, err->message);
    return RC_OK;
}

static rc_status align_before(registration *reg, rc_capture_work *work, rc_error *err)
{
    rc_image game, before;
    RC_TRY(warp_frame(&work->game, work, err));
    RC_TRY(rc_plane_luminance(&game, &work->arena, &work->game.warped, err));
    RC_TRY(warp_frame(&work->before, work, err));
    RC_TRY(rc_plane_luminance(&before, &work->arena, &work->before.warped, err));
    rc_refinement refinement;
    RC_TRY(rc_warp_refine(&refinement, &work->before.warp,
                          &(rc_refine_problem){&game, &before, reg->face, work->px_per_mm, .rough = true},
                          err));
    return warp_frame(&work->before, work, err);
}

static double match_of(const rc_refinement *refinement)
{
    return refinement->kept ? refinement->match_after : refinement->match_before;
}

static rc_status check_match(const rc_capture_work *work, rc_error *err)
{
    const rc_capture *capture = work->capture;
    const char *studio = work->listing.all ? work->listing.all : work->job->mesh_path;
    const double match = match_of(&work->survey->refinement);
    if (work->roughly_aligned && !(work->survey->refinement.kept && match >= LEAST_SEARCHED_MATCH))
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: it cannot be aligned with %s from the images alone; add the Studio's landmarks to %s",
            studio, capture->game[0], capture->regions);
    if (!capture->before && match < LEAST_MATCH)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: its face does not line up with that of %s (their detail correlates by %.2f); "
                       "check the frame and the landmarks in %s, or give \"before\" if the V is another",
                       capture->game[0], studio, match, capture->regions);
    return RC_OK;
}

/* Refines the game's warp against the Studio's light as fitted under it. */
static rc_status refine_once(rc_refinement *out, registration *reg, rc_capture_work *work, bool rough,
                             rc_error *err)
{
    rc_image game;
    work->game.warp.parallax = (rc_vec2){0};
    RC_TRY(relight(&game, reg, work, err));
    return rc_warp_refine(out, &work->game.warp,
                          &(rc_refine_problem){&work->relit, &game, reg->face, work->px_per_mm, rough}, err);
}

static rc_status refine(registration *reg, rc_capture_work *work, rc_error *err)
{
    rc_capture_survey *survey = work->survey;
    rc_refinement *result = &survey->refinement, next;
    /* Against another V's solos, parallax would show a longer nose and not a turn. */
    work->game.warp.depth = work->capture->before ? NULL : &work->depth;
    RC_TRY(refine_once(result, reg, work, work->roughly_aligned, err));
    /* A poor match may mean that the landmarks slipped far; and after a long move, the light was fitted out
     * of place. */
    for (int retry = 0; retry < RETRIES &&
                        (match_of(result) < SURE_MATCH || (result->kept && result->moved_mm > LONG_MOVE_MM));
         retry++) {
        const rc_warp last = work->game.warp;
        RC_TRY(refine_once(&next, reg, work, match_of(result) < SURE_MATCH, err));
        if (!next.kept || next.match_after <= match_of(result)) {
            work->game.warp = last;
            break;
        }
        next.match_before = result->match_before;
        *result = next;
    }
    RC_TRY(check_match(work, err));
    survey->turn_seen_deg = rc_deg_from_rad(work->game.warp.parallax.x);
    const rc_affine grid_from_studio = rc_grid_from_frame(work->grid),
                    game_from_grid = rc_warped_frame_map(&work->game).map;
    const rc_affine game_from_studio = rc_affine_then(&grid_from_studio, &game_from_grid);
    survey->studio_from_game = rc_affine_invert(&game_from_studio);
    return work->capture->before && !work->job->params->mesh ? align_before(reg, work, err) : RC_OK;
}

rc_status rc_capture_register(rc_capture_work *work, rc_error *err)
{
    const rc_image *grid = &work->home.all;
    registration reg = {0};
    RC_ALLOC(reg.face, &work->arena, rc_image_pixels(grid), err);
    RC_ALLOC(reg.skin, &work->arena, rc_image_pixels(grid), err);
    RC_ALLOC(work->usable, &work->arena, rc_image_pixels(grid), err);
    RC_ALLOC(work->strands, &work->arena, rc_image_pixels(grid), err);
    RC_TRY(rc_image_in_arena(&work->relit, &work->arena, grid->width, grid->height, 1, err));
    outline_face(&reg, work);
    RC_TRY(refine(&reg, work, err));

    rc_image game;
    RC_TRY(relight(&game, &reg, work, err));
    if (work->scatter > MOST_SCATTER)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: it does not show the face that the Studio's frames do: no mix of the lights "
                       "comes within %.0f %% of it; check the frame and the landmarks in %s",
                       work->capture->game[0], 100 * work->scatter, work->capture->regions);
    rc_find_strands(work->strands, &game, &work->relit, work->scatter);
    size_t skin = 0, strands = 0;
    for (size_t i = 0; i < rc_image_pixels(grid); i++) {
        skin += reg.skin[i];
        strands += reg.skin[i] && work->usable[i] && work->strands[i];
    }
    work->survey->strand_fraction = (double)strands / (double)skin;
    for (rc_warped_frame *rival = work->rival_games;
         rival < work->rival_games + work->job->params->rival_count; rival++)
        if (rival->plane.values) {
            rival->warp = work->game.warp;
            RC_TRY(warp_frame(rival, work, err));
        }
    return RC_OK;
}
