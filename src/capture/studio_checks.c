#include "capture/studio_checks.h"

#include "base/stats.h"
#include "capture/face/relight.h"
#include "fit/assumptions.h"
#include <stdlib.h>

enum { TILE = 6, SPAN_STEP = 7 };
static const double NAME_STEP_DEG = 5;

/* The luminance of a tile, and how far the grade lets it be from that. */
typedef struct {
    double light, slack;
} tile;

static tile tile_at(const rc_plane *plane, int column, int row)
{
    tile sum = {0};
    for (int y = row * TILE; y < (row + 1) * TILE; y++)
        for (int x = column * TILE; x < (column + 1) * TILE; x++) {
            const size_t at = (size_t)y * (size_t)plane->width + (size_t)x;
            sum.light += rc_luminance_at(plane->light, at) / (TILE * TILE);
            sum.slack += rc_luminance_at(plane->slack, at) / (TILE * TILE);
        }
    return sum;
}

static rc_status check_sum(const rc_studio *studio, const rc_yaw_frames *frames, rc_arena *arena,
                           rc_error *err)
{
    const int columns = frames->all.width / TILE, tiles = columns * (frames->all.height / TILE);
    double *errors, mean = 0;
    RC_ALLOC(errors, arena, tiles, err);
    for (int t = 0; t < tiles; t++) {
        const tile all = tile_at(&frames->all, t % columns, t / columns);
        mean += (all.light - all.slack) / tiles;
    }
    if (mean < studio->noise)
        return rc_fail(err, RC_ERR_DATA, "%s: black where the face should be; draw it again",
                       frames->all_path);
    size_t lit = 0;
    for (int t = 0; t < tiles; t += 2) {
        const tile all = tile_at(&frames->all, t % columns, t / columns);
        if (all.light < mean / 2)
            continue;
        tile missing = all;
        for (size_t l = 0; l < studio->rig->light_count; l++) {
            const tile solo = tile_at(&frames->solos[l], t % columns, t / columns);
            missing.light -= studio->capture->rendered_with.gains[l] * solo.light;
            missing.slack += studio->capture->rendered_with.gains[l] * solo.slack;
        }
        errors[lit++] = rc_max(fabs(missing.light) - missing.slack, 0) / all.light;
    }
    const double error = rc_quantile(errors, lit, 0.5);
    if (!(error > RC_MOST_SUM_ERROR))
        return RC_OK;
    if (frames != &studio->home)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: these solos do not sum to %s (%.0f %% off), so they are left from another run; "
                       "delete the folder or draw it again",
                       frames->solos_path, frames->all_path, 100 * error);
    return rc_fail(err, RC_ERR_DATA,
                   "%s: the solos do not sum to it: the median cell is %.0f %% off, and %.0f %% is the most. "
                   "Most likely the LUT (%s) is not the grade that the Studio used; or the frames are from "
                   "different runs",
                   frames->all_path, 100 * error, 100 * RC_MOST_SUM_ERROR, studio->capture->lut);
}

/* The mean difference in luminance, over the first plane's mean. */
static double difference(const rc_plane *a, const rc_plane *b)
{
    double apart = 0, total = 0;
    for (size_t i = 0; i < rc_plane_pixels(a); i += 3) {
        apart += fabsf(rc_luminance_at(a->light, i) - rc_luminance_at(b->light, i));
        total += rc_luminance_at(a->light, i);
    }
    return apart / total;
}

static rc_status find_solo_yaw(rc_studio *studio, rc_error *err)
{
    const rc_capture *capture = studio->capture;
    const double table_deg = capture->rendered_with.yaw_offset_deg;
    const rc_yaw_frames *twin = NULL;
    for (const rc_yaw_frames *frames = studio->others; frames < studio->others + studio->other_count;
         frames++) {
        if (!frames->all_path || difference(&studio->home.all, &frames->all) > RC_MOST_TWIN_DIFFERENCE)
            continue;
        const double yaw_deg = twin ? twin->yaw_deg : capture->solo_yaw_deg;
        if (fabs(frames->yaw_deg - yaw_deg) > 1)
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: identical to creator-all.png, whose yaw is taken to be %g°; check \"solo_yaw\" "
                "and the frame's name",
                frames->all_path, yaw_deg);
        twin = frames;
    }
    const bool stated = !isnan(capture->solo_yaw_deg), frontal = studio->orbit_deg == 0;
    if (twin && !stated && frontal && fabs(twin->yaw_deg - table_deg) > 1)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: identical to creator-all.png, so the Studio had a yawOffset of %g° on, and "
                       "\"rendered_with\" says %g°. Give the table that these frames were drawn with "
                       "(--rendered-with), or draw them again. If the camera was orbited by hand, state the "
                       "capture's \"turn\"; "
                       "if only the rig was turned, state \"solo_yaw\"",
                       twin->all_path, twin->yaw_deg, table_deg);
    if (!twin && !stated && !frontal)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the camera is orbited and no trial frame is identical to creator-all.png; add "
                       "\"solo_yaw\", the rig's absolute yaw in the solos, to capture \"%s\"",
                       capture->studio, capture->name);
    studio->home.yaw_deg = stated ? capture->solo_yaw_deg : twin ? twin->yaw_deg : table_deg;
    return RC_OK;
}

static int by_yaw(const void *a, const void *b)
{
    const double first = ((const rc_yaw_frames *)a)->yaw_deg, second = ((const rc_yaw_frames *)b)->yaw_deg;
    return (first > second) - (first < second);
}

rc_status rc_studio_settle(rc_studio *out, const rc_studio *read, rc_arena *arena, rc_error *err)
{
    *out = *read;
    RC_TRY(check_sum(read, &read->home, arena, err));
    RC_TRY(find_solo_yaw(out, err));
    RC_ALLOC(out->others, arena, read->other_count, err);
    out->other_count = 0;
    for (const rc_yaw_frames *frames = read->others; frames < read->others + read->other_count; frames++) {
        if (frames->all_path && frames->solos)
            RC_TRY(check_sum(read, frames, arena, err));
        if (frames->yaw_deg != out->home.yaw_deg)
            out->others[out->other_count++] = *frames;
        else if (frames->all_path && difference(&read->home.all, &frames->all) > RC_MOST_SUM_ERROR)
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: it differs from creator-all.png, whose yaw is taken to be the same; it is from "
                "another run or misnamed, or the yaw in \"rendered_with\" or \"solo_yaw\" is wrong",
                frames->all_path);
    }
    qsort(out->others, out->other_count, sizeof *out->others, by_yaw);
    return RC_OK;
}

static rc_status check_strengths(const rc_studio *studio, const rc_solo_findings *findings, rc_error *err)
{
    const rc_capture *capture = studio->capture;
    const double leeway = 1 + findings->slack * findings->slack; /* nearly black solos tell less */
    size_t worst = 0;
    for (size_t l = 0; l < studio->rig->light_count; l++)
        if (!(fabs(log(findings->strengths[worst])) >= rc_max(fabs(log(findings->strengths[l])), 0)))
            worst = l;
    if (fabs(log(findings->strengths[worst])) > leeway * RC_MOST_STRENGTH_ERROR)
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: the solos' strengths do not match \"rendered_with\": %s was drawn at a gain near "
            "%.2g, and not %g. Give the table that the Studio had on (--rendered-with), or draw the "
            "frames again with its switches at their defaults; the rig may also be the wrong one",
            capture->studio, studio->rig->lights[worst].name,
            findings->strengths[worst] * capture->rendered_with.gains[worst],
            capture->rendered_with.gains[worst]);
    if (fabs(findings->lean_deg) > leeway * RC_MOST_LEAN_DEG)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: the solos are lit as if the rig's yaw were near %.0f°, and not %g°; check the "
                       "yawOffset of \"rendered_with\", and \"solo_yaw\"",
                       capture->studio, studio->home.yaw_deg - findings->lean_deg, studio->home.yaw_deg);
    return RC_OK;
}

/* Some skin that is not in deep shadow, and the face's account of it at any yaw. */
typedef struct {
    const rc_studio *studio;
    const rc_face *face;
    bool dim;
    rc_span span;
    rc_relit relit;
    size_t *points, count;
    double *ratios; /* room for one at each point */
} witness;

static void relight_at(const witness *w, double yaw_deg, rc_light_set lights, const double *gains)
{
    rc_face_lighting lighting;
    rc_face_studio_lighting(&lighting, w->face, w->studio->rig, gains, yaw_deg);
    rc_relight(&w->relit, w->face, &lighting, lights, w->span);
}

static rc_status call_witness(witness *w, rc_arena *arena, rc_error *err)
{
    w->span = rc_face_span_of(w->face, w->face->skin, 0, SPAN_STEP);
    RC_TRY(rc_relit_create(&w->relit, arena, w->face, err));
    RC_ALLOC(w->ratios, arena, w->face->count, err);
    RC_ALLOC(w->points, arena, w->face->count, err);
    for (size_t i = w->span.first; i < w->span.end; i++)
        if (w->face->skin[i] != 0 && w->face->middle[i] > RC_MIDDLE / 2 && rc_span_holds(w->span, i))
            w->points[w->count++] = i;
    return RC_OK;
}

/* The mean size of a frame's relative difference from what was relit last. */
static double misfit(const witness *w, const rc_plane *plane)
{
    double sum = 0;
    for (const size_t *point = w->points; point < w->points + w->count; point++) {
        const double seen = rc_luminance_at(plane->light, *point),
                     expected = rc_relit_luminance(&w->relit, w->face, *point);
        sum += rc_min(fabs(seen - expected) / (seen + expected + w->studio->noise), RC_MOST_TRIAL_ERROR);
    }
    return sum / (double)(w->count + 1);
}

/* The frame's light over what was relit last, at the median point where that is more than the grade's toe. */
static double brightness(const witness *w, const rc_plane *plane)
{
    size_t count = 0;
    for (const size_t *point = w->points; point < w->points + w->count; point++) {
        const double expected = rc_relit_luminance(&w->relit, w->face, *point);
        if (expected > 4 * (w->studio->noise + rc_luminance_at(plane->slack, *point)))
            w->ratios[count++] = rc_luminance_at(plane->light, *point) / expected;
    }
    return count > w->count / 8 ? rc_quantile(w->ratios, count, 0.5) : NAN;
}

/* Each trial frame must look most like the yaw in its name, and be as bright as that. */
static rc_status check_trials(const witness *w, rc_arena *arena, rc_error *err)
{
    const rc_studio *studio = w->studio;
    const double *gains = studio->capture->rendered_with.gains, home_deg = studio->home.yaw_deg;
    struct {
        double least, best_deg;
    } * search;
    RC_ALLOC(search, arena, studio->other_count, err);
    for (int step = -12; step <= 12; step++) {
        relight_at(w, home_deg + step * NAME_STEP_DEG, ~(rc_light_set)0, gains);
        for (size_t t = 0; t < studio->other_count; t++) {
            const double error = studio->others[t].all_path ? misfit(w, &studio->others[t].all) : 0;
            if (step == -12 || error < search[t].least) {
                search[t].least = error;
                search[t].best_deg = home_deg + step * NAME_STEP_DEG;
            }
        }
    }
    for (size_t t = 0; t < studio->other_count; t++) {
        const rc_yaw_frames *frames = &studio->others[t];
        const double away_deg = fabs(remainder(frames->yaw_deg - home_deg, 360));
        if (!frames->all_path || away_deg > 12 * NAME_STEP_DEG)
            continue;
        relight_at(w, frames->yaw_deg, ~(rc_light_set)0, gains);
        const double error = misfit(w, &frames->all), ratio = brightness(w, &frames->all);
        if (fabs(log(ratio)) > RC_MOST_TRIAL_ERROR * (1 + w->dim) &&
            search[t].least > RC_TELLING_MISFIT * error)
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: it has %.0f %% of the light that the solos would give at that yaw; it is black, "
                "or left from another run",
                frames->all_path, 100 * ratio);
        /* Dim solos give too rough a face to tell a yaw by, but still tell the frames' order. */
        const bool below = frames->yaw_deg < home_deg;
        const size_t inner = below ? t + 1 : t - 1;
        const bool has_inner = inner < studio->other_count && studio->others[inner].all_path &&
                               (studio->others[inner].yaw_deg < home_deg) == below;
        const bool out_of_order =
            ((has_inner ? search[inner].best_deg : home_deg) - search[t].best_deg) * (below ? -1 : 1) >
            NAME_STEP_DEG;
        if ((!w->dim || out_of_order) &&
            fabs(search[t].best_deg - frames->yaw_deg) > NAME_STEP_DEG + away_deg / 10 &&
            search[t].least <= RC_TELLING_MISFIT * error)
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: it is lit as if the rig's yaw were near %g°; it is misnamed or left from another "
                "run, or the solos' yaw is not %g°",
                frames->all_path, search[t].best_deg, home_deg);
    }
    return RC_OK;
}

static rc_status check_other_solos(const witness *w, const rc_yaw_frames *frames,
                                   const rc_solo_findings *findings, rc_error *err)
{
    const rc_studio *studio = w->studio;
    const double away_deg = fabs(frames->yaw_deg - studio->home.yaw_deg);
    for (size_t l = 0; l < studio->rig->light_count; l++) {
        if (isnan(findings->strengths[l]))
            continue;
        relight_at(w, studio->home.yaw_deg, rc_light_bit(l), NULL);
        const double home_ratio = brightness(w, &studio->home.solos[l]);
        relight_at(w, frames->yaw_deg, rc_light_bit(l), NULL);
        const double ratio = brightness(w, &frames->solos[l]);
        if (fabs(log(ratio / home_ratio)) > RC_MOST_TRIAL_ERROR * (1 + away_deg / RC_SHADOW_MEMORY_DEG))
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: %s has %.0f %% of the strength that it has in the other solos, so these are left "
                "from another table; delete the folder or draw it again",
                frames->solos_path, studio->rig->lights[l].name, 100 * ratio / home_ratio);
    }
    return RC_OK;
}

static rc_status check_other_yaws(witness *w, rc_arena *arena, const rc_solo_findings *findings,
                                  rc_error *err)
{
    RC_TRY(call_witness(w, arena, err));
    RC_TRY(check_trials(w, arena, err));
    for (size_t t = 0; t < w->studio->other_count; t++)
        if (w->studio->others[t].solos)
            RC_TRY(check_other_solos(w, &w->studio->others[t], findings, err));
    return RC_OK;
}

rc_status rc_studio_check(const rc_studio *studio, const rc_face *face, const rc_solo_findings *findings,
                          rc_error *err)
{
    RC_TRY(check_strengths(studio, findings, err));
    rc_arena arena = {0};
    const rc_status status =
        studio->other_count > 0
            ? check_other_yaws(&(witness){studio, face, .dim = findings->slack > RC_DIM_SLACK}, &arena,
                               findings, err)
            : RC_OK;
    rc_arena_free(&arena);
    return status;
}
