/* Whether the Studio's frames of a capture belong together, and at which yaw the solos were drawn. */
#include "capture/capture.h"

#include "base/stats.h"
#include <stdlib.h>

/* The median tile is 0.2 % off under the right LUT, and 7 % or more under a wrong one. */
static const double MOST_SUM_ERROR = 0.03;
/* Two drawings of one yaw differ by a code here and there at most; one degree moves the mean pixel by about 1
 * %. */
static const double MOST_TWIN_DIFFERENCE = 0.001;
static const double TILE_MM = 10, BLACK = 1e-3;

static rc_status check_sum(rc_capture_work *work, const rc_yaw_frames *frames, const char *all_path,
                           rc_error *err)
{
    const int factor = rc_max_int((int)(TILE_MM * work->px_per_mm), 2);
    rc_image all, solo;
    RC_TRY(rc_plane_shrink(&all, &work->arena, &frames->all, factor, err));
    const size_t tiles = rc_image_pixels(&all);
    double *sums, mean = 0;
    RC_ALLOC(sums, &work->arena, tiles, err);
    for (size_t l = 0; l < work->job->session->rig.light_count; l++) {
        RC_TRY(rc_plane_shrink(&solo, &work->arena, &frames->solos[l], factor, err));
        for (size_t i = 0; i < tiles; i++)
            sums[i] += work->capture->rendered_with.gains[l] * rc_plane_luminance_at(&solo, i);
    }
    for (size_t i = 0; i < tiles; i++)
        mean += rc_plane_luminance_at(&all, i) / (double)tiles;
    if (mean * work->capture->rendered_with.exposure < BLACK)
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: black where the face should be; draw it again, or check the Studio's landmarks in %s",
            all_path, work->capture->regions);
    size_t lit = 0;
    for (size_t i = 0; i < tiles; i++)
        if (rc_plane_luminance_at(&all, i) > mean / 4)
            sums[lit++] = fabs(sums[i] / rc_plane_luminance_at(&all, i) - 1);
    const double error = rc_quantile(sums, lit, 0.5);
    if (error > MOST_SUM_ERROR)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the solos do not sum to it: the median cell is %.0f %% off, and %.0f %% is the "
                       "most. Most likely the LUT (%s) is not the grade that the Studio used; or the frames "
                       "are from different runs",
                       all_path, 100 * error, 100 * MOST_SUM_ERROR, work->capture->lut);
    return RC_OK;
}

/* The mean difference in luminance, over the first plane's mean. */
static double difference(const rc_image *a, const rc_image *b)
{
    double apart = 0, total = 0;
    for (size_t i = 0; i < rc_image_pixels(a); i += 3) {
        apart += fabs(rc_plane_luminance_at(a, i) - rc_plane_luminance_at(b, i));
        total += rc_plane_luminance_at(a, i);
    }
    return apart / total;
}

static rc_status find_solo_yaw(rc_capture_work *work, rc_error *err)
{
    const rc_capture *capture = work->capture;
    double *yaw_deg = &work->home.yaw_deg;
    *yaw_deg = capture->solo_yaw_deg;
    for (size_t t = 0; t < work->listing.trial_count && isnan(*yaw_deg); t++)
        if (difference(&work->home.all, &work->others[t].all) < MOST_TWIN_DIFFERENCE)
            *yaw_deg = work->others[t].yaw_deg;
    /* The Studio turns its rig back by V's turn, so solos at another yaw suggest a turn that was left out. */
    const double implied_deg = capture->rendered_with.yaw_offset_deg - *yaw_deg;
    if (isnan(capture->turn_deg) && !work->job->params->shares_only && fabs(implied_deg) >= 5 &&
        work->apparent_turn_deg / implied_deg > 0.6)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: capture \"%s\" has no \"turn\", but its landmarks and its solos' yaw of %g° both "
                       "suggest about %g°; state it, even if it is 0",
                       work->job->session->path, capture->name, *yaw_deg, implied_deg);
    if (isnan(*yaw_deg) && (work->turn_deg == 0 || work->job->params->shares_only))
        *yaw_deg = capture->rendered_with.yaw_offset_deg - work->turn_deg;
    if (isnan(*yaw_deg))
        return rc_fail(err, RC_ERR_DATA,
                       "%s: capture \"%s\" has a turn and no trial frame identical to its creator-all.png; "
                       "add \"solo_yaw\", the rig's absolute yaw in its solos",
                       work->job->session->path, capture->name);
    return RC_OK;
}

/* A trial frame is creator-all.png again exactly when it has the solos' yaw, and a degree of yaw moves the
 * mean pixel by well under 4 %. */
static rc_status check_trial(const rc_capture_work *work, size_t trial, rc_error *err)
{
    const double apart = difference(&work->home.all, &work->others[trial].all),
                 away_deg = fabs(work->others[trial].yaw_deg - work->home.yaw_deg);
    const char *path = work->listing.trials[trial].path;
    if (apart < MOST_TWIN_DIFFERENCE && away_deg > 1)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: identical to creator-all.png, whose yaw is taken to be %g°; check \"solo_yaw\" "
                       "and the frame's name",
                       path, work->home.yaw_deg);
    if (apart > MOST_SUM_ERROR + 0.04 * away_deg || (away_deg <= 40 && apart > 0.9))
        return rc_fail(err, RC_ERR_DATA,
                       "%s: %.0f %% away from creator-all.png, too much for a yaw %g° from its %g°; it is "
                       "black or from another run, or \"solo_yaw\" is wrong",
                       path, 100 * apart, away_deg, work->home.yaw_deg);
    return RC_OK;
}

static int by_yaw(const void *a, const void *b)
{
    const double first = ((const rc_yaw_frames *)a)->yaw_deg, second = ((const rc_yaw_frames *)b)->yaw_deg;
    return (first > second) - (first < second);
}

rc_status rc_capture_check_studio(rc_capture_work *work, rc_error *err)
{
    RC_TRY(check_sum(work, &work->home, work->listing.all, err));
    RC_TRY(find_solo_yaw(work, err));
    for (size_t t = 0; t < work->listing.trial_count; t++) {
        RC_TRY(check_trial(work, t, err));
        if (work->others[t].solos)
            RC_TRY(check_sum(work, &work->others[t], work->listing.trials[t].path, err));
    }
    size_t kept = 0;
    work->survey->yaw_source = RC_YAW_FROM_NORMALS;
    for (size_t i = 0; i < work->other_count; i++)
        if (work->others[i].yaw_deg != work->home.yaw_deg) {
            if (work->others[i].solos)
                work->survey->yaw_source = RC_YAW_FROM_SOLOS;
            work->others[kept++] = work->others[i];
        }
    if (work->job->mesh_path && work->survey->yaw_source == RC_YAW_FROM_NORMALS)
        work->survey->yaw_source = RC_YAW_FROM_MESH;
    work->survey->trial_count = work->other_count = kept;
    qsort(work->others, kept, sizeof *work->others, by_yaw);
    return RC_OK;
}
