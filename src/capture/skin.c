/* Hair, piercings and the like are told from skin in three ways, none of which knows their colour: they
 * differ from the relit face by far more than the skin does, they differ sharply from what is around them,
 * and hair is streaked. */
#include "capture/skin.h"

#include "base/text.h"
#include "fit/assumptions.h"

static const double SURROUND_MM = 6;

bool rc_capture_ignores(const rc_capture *capture, const rc_region *region)
{
    for (size_t i = 0; i < capture->ignore_count; i++)
        if (rc_text_equal(capture->ignore[i], region->name))
            return true;
    return false;
}

static bool holds(rc_box box, rc_vec2 at)
{
    return at.x >= box.x0 && at.x < box.x1 && at.y >= box.y0 && at.y < box.y1;
}

static bool is_offered(const rc_skin_problem *problem, size_t point)
{
    const rc_regions *regions = problem->regions;
    const rc_face_view *view = problem->seen.view;
    const bool drawn = regions->mask.count > 0, own = problem->seen.face->skin[point] != 0;
    if (view->facing[point] < RC_LEAST_FACING || (!own && !drawn && regions->from_template))
        return false;
    const rc_vec2 at = {view->at_px[0][point], view->at_px[1][point]};
    bool offered = !problem->boxes_only && (drawn ? rc_polygon_contains(&regions->mask, at) : own);
    for (size_t i = 0; i < regions->exclusion_count; i++)
        offered = offered && !holds(regions->exclusions[i], at);
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        if (!holds(region->box, at))
            continue;
        const bool skin = rc_region_kind_of(region->name) == RC_REGION_SKIN;
        if (rc_capture_ignores(problem->capture, region) || (!skin && !regions->from_template))
            return false;
        offered = offered || (skin && (problem->boxes_only || (!regions->from_template && !drawn)));
    }
    return offered;
}

typedef struct {
    const rc_face *face;
    float *offered, *core, *odd, *sum, *weight;
    float *leeway;    /* what the grade leaves open, in each error */
    float *errors[3]; /* of log luminance, R/G and B/G */
} sieve;

static void find_errors(const sieve *s, const rc_face_view *view, float *const picture[3])
{
    for (size_t i = 0; i < s->face->count; i++)
        s->sum[i] = rc_luminance_at(view->light, i);
    const float dark =
        (float)rc_max(RC_DARK_FRACTION * rc_face_typical(s->face, s->sum, s->core).median, 1e-6);
    for (size_t i = 0; i < s->face->count; i++) {
        if (s->offered[i] == 0)
            continue;
        float ratios[3];
        for (int c = 0; c < 3; c++)
            ratios[c] = (view->light[c][i] + dark) / (picture[c][i] + dark);
        s->errors[0][i] = logf((s->sum[i] + dark) / (rc_luminance_at(picture, i) + dark));
        s->leeway[i] = rc_luminance_at(view->slack, i) / (s->sum[i] + dark);
        s->errors[1][i] = logf(ratios[0] / ratios[1]);
        s->errors[2][i] = logf(ratios[2] / ratios[1]);
    }
}

/* Returns the spread of the values over the middle of the face. */
static double mark_odd(const sieve *s, const float *values, double least, bool either_way)
{
    const rc_typical typical = rc_face_typical(s->face, values, s->core);
    const float most = (float)rc_max(RC_ODD_SPREADS * typical.spread, least), median = (float)typical.median;
    for (size_t i = 0; i < s->face->count; i++)
        if (s->offered[i] != 0 &&
            (either_way ? fabsf(values[i] - median) : values[i] - median) > most + s->leeway[i])
            s->odd[i] = 1;
    return typical.spread;
}

static rc_status mark_strands(const sieve *s, rc_error *err)
{
    const rc_face *face = s->face;
    for (size_t i = 0; i < face->count; i++) {
        s->weight[i] = s->offered[i] * (1 - s->odd[i]);
        s->sum[i] = s->weight[i] * s->errors[0][i];
    }
    RC_TRY(rc_face_blur(s->weight, face, s->weight, SURROUND_MM, err));
    RC_TRY(rc_face_blur(s->sum, face, s->sum, SURROUND_MM, err));
    for (size_t i = 0; i < face->count; i++)
        s->sum[i] = s->errors[0][i] - s->sum[i] / (s->weight[i] + 1e-3F);
    mark_odd(s, s->sum, RC_STRAND_LEVEL, true);
    return RC_OK;
}

static rc_status find(rc_skin *out, const rc_skin_problem *problem, rc_arena *scratch, rc_error *err)
{
    const rc_face *face = problem->seen.face;
    const rc_face_view *view = problem->seen.view;
    sieve s = {.face = face};
    float *picture[3], **maps[] = {&s.offered, &s.core, &s.odd, &s.sum, &s.weight, &s.leeway};
    for (size_t i = 0; i < RC_COUNT(maps); i++)
        RC_TRY(rc_maps_create(maps[i], 1, scratch, face->count, err));
    RC_TRY(rc_maps_create(s.errors, 3, scratch, face->count, err));
    RC_TRY(rc_maps_create(picture, 3, scratch, face->count, err));
    RC_TRY(rc_light_guess_picture(picture, NULL, problem->lighting, &problem->seen, err));
    for (size_t i = 0; i < face->count; i++) {
        s.offered[i] = is_offered(problem, i);
        s.core[i] = s.offered[i] != 0 && face->middle[i] > RC_MIDDLE;
    }
    find_errors(&s, view, picture);
    out->misfit = mark_odd(&s, s.errors[0], RC_ODD_LEVEL / 2, true);
    mark_odd(&s, s.errors[1], RC_ODD_COLOUR / 2, true);
    mark_odd(&s, s.errors[2], RC_ODD_COLOUR / 2, true);
    /* Where the albedo is known, so is any hair of the face's own, and what is new shows as an error. */
    if (!face->albedo_known)
        mark_odd(&s, view->streaks, RC_STREAK_CONTRAST, false);
    RC_TRY(mark_strands(&s, err));
    RC_TRY(rc_face_blur(s.sum, face, s.odd, face->pitch_mm * 0.7, err));
    RC_TRY(rc_face_blur(s.odd, face, s.odd, 2 * RC_CROWD_MM, err));
    RC_TRY(rc_face_blur(s.weight, face, s.offered, 2 * RC_CROWD_MM, err));
    double offered = 1e-9, bare = 0;
    for (size_t i = 0; i < face->count; i++) {
        out->bare[i] = s.offered[i] != 0 && s.sum[i] < RC_CROWDED / 2 && s.odd[i] < RC_CROWDED * s.weight[i];
        offered += s.offered[i];
        bare += out->bare[i];
    }
    out->covered = 1 - bare / offered;
    return RC_OK;
}

rc_status rc_skin_find(rc_skin *out, rc_arena *arena, const rc_skin_problem *problem, rc_error *err)
{
    RC_TRY(rc_maps_create(&out->bare, 1, arena, problem->seen.face->count, err));
    rc_arena scratch = {0};
    const rc_status status = find(out, problem, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
