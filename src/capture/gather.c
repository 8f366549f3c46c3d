#include "capture/gather.h"

#include "capture/allowances.h"
#include "fit/assumptions.h"

static const double KNOT_STEP_DEG = 6, KNOT_REACH_DEG = 21;

double rc_survey_likeliest_yaw(const rc_survey *survey)
{
    /* Of the captures' own best yaws, the one that suits them all best. */
    const size_t count = survey->session->capture_count;
    double totals[RC_GUESSED_YAWS] = {0};
    for (size_t c = 0; c < count; c++)
        for (int i = 0; i < RC_GUESSED_YAWS; i++)
            totals[i] += survey->sightings[c].guess.losses[i];
    int best = 0;
    for (int i = 0; i < RC_GUESSED_YAWS; i++)
        best = totals[i] < totals[best] ? i : best;
    double sum_deg = 0, near = 0;
    for (size_t c = 0; c < count; c++) {
        const double apart_deg =
            remainder(survey->sightings[c].guess.calibration.yaw_offset_deg - rc_guessed_yaw_deg(best), 360);
        sum_deg += fabs(apart_deg) < KNOT_REACH_DEG ? apart_deg : 0;
        near += fabs(apart_deg) < KNOT_REACH_DEG;
    }
    return rc_guessed_yaw_deg(best) + sum_deg / rc_max(near, 1);
}

typedef struct {
    const rc_survey *survey;
    const rc_gather_params *params;
    rc_evidence *evidence;
    rc_arena *arena;
    double likeliest_deg;
} gathering;

/* One capture's scratch. */
typedef struct {
    const rc_sighting *sighting;
    rc_face face; /* without its corrections, where they are not of this reading's shadows */
    rc_span span;
    float *terms[RC_TERM_COUNT], *per_weight[2], *colours;
    rc_arena arena;
} lighter;

static void light_rig(rc_face_lighting *out, const gathering *work, const rc_stance *stance,
                      double yaw_offset_deg)
{
    const rc_reading *reading = &work->params->reading;
    rc_calibration unit = rc_calibration_none();
    unit.yaw_offset_deg = yaw_offset_deg;
    rc_stance_lighting(out, stance, &work->survey->session->rig, &unit, reading->switches);
    out->penumbra *= reading->soft_shadows ? 3 : 1;
    for (rc_light *light = out->lighting.lights; light < out->lighting.lights + out->lighting.light_count;
         light++)
        if (reading->casters != RC_CASTERS_STUDIO)
            light->casts =
                reading->casters == RC_CASTERS_FLAGGED ? light->flagged : reading->casters == RC_CASTERS_ALL;
}

static const double SCATTER_MM[2] = {RC_NEAR_SCATTER_MM, RC_FAR_SCATTER_MM};

/* Only the rows of the span, which have a margin for it. */
static rc_status blur_span(float *out, const lighter *l, const float *map, double sigma_mm, rc_error *err)
{
    rc_face rows = l->face;
    const size_t width = (size_t)rows.camera.width, first = (l->span.first + width - 1) / width;
    rows.camera.height = rc_min_int((int)(l->span.end / width), rows.camera.height) - (int)first;
    return rc_face_blur(out + first * width, &rows, map + first * width, sigma_mm, err);
}

static rc_status prepare(lighter *l, const rc_reading *reading, rc_error *err)
{
    const rc_face *face = &l->face;
    if (reading->casters == RC_CASTERS_NONE)
        l->face.correction_count = 0;
    RC_TRY(rc_maps_create(l->terms, RC_TERM_COUNT, &l->arena, face->count, err));
    RC_TRY(rc_maps_create(l->per_weight, 2, &l->arena, face->count, err));
    RC_TRY(rc_maps_create(&l->colours, 1, &l->arena, face->count, err));
    const rc_footprints *footprints = &l->sighting->footprints;
    for (const rc_footprint *cell = footprints->items; cell < footprints->items + footprints->count; cell++)
        for (size_t i = 0; i < cell->count; i++)
            l->colours[cell->points[i]] = rc_luminance_at(face->albedo, cell->points[i]) + 1e-6F;
    l->span = rc_face_span_of(face, l->colours, RC_FAR_SCATTER_MM, 1);
    for (int k = 0; k < 2; k++) {
        RC_TRY(blur_span(l->per_weight[k], l, face->present, SCATTER_MM[k], err));
        for (size_t i = l->span.first; i < l->span.end; i++)
            l->per_weight[k][i] = 1 / (l->per_weight[k][i] + 1e-6F);
    }
    return RC_OK;
}

/* The diffuse terms are weighted by the albedo, so that a cell's albedo times their mean is their light. */
static void add_cell(float *out, size_t stride, const lighter *l, const rc_footprint *cell)
{
    float sums[RC_TERM_COUNT] = {0}, albedo = 1e-9F;
    float *const *terms = l->terms;
    for (size_t i = 0; i < cell->count; i++) {
        const size_t p = cell->points[i];
        const float weight = cell->weights[i], tinted = weight * l->colours[p],
                    diffuse = terms[RC_TERM_DIFFUSE][p];
        albedo += tinted;
        sums[RC_TERM_DIFFUSE] += tinted * diffuse;
        sums[RC_TERM_NEAR] += tinted * (terms[RC_TERM_NEAR][p] * l->per_weight[0][p] - diffuse);
        sums[RC_TERM_FAR] += tinted * (terms[RC_TERM_FAR][p] * l->per_weight[1][p] - diffuse);
        sums[RC_TERM_HIDDEN_DIFFUSE] += tinted * terms[RC_TERM_HIDDEN_DIFFUSE][p];
#pragma GCC unroll 4
        for (int term = RC_TERM_GLOSS; term < RC_TERM_COUNT; term++)
            sums[term] += weight * terms[term][p];
    }
    for (size_t term = 0; term < RC_TERM_COUNT; term++)
        out[term * stride] = term < RC_TERM_GLOSS ? sums[term] / albedo : sums[term];
}

static rc_status gather_knot(const rc_evidence *out, size_t knot, const gathering *work, const lighter *l,
                             rc_error *err)
{
    rc_face_lighting lighting;
    light_rig(&lighting, work, &l->sighting->stance, out->first_yaw_deg + (double)knot * out->yaw_step_deg);
    for (size_t light = 0; light < out->light_count; light++) {
        if (!rc_relight_terms(l->terms, &l->face, &lighting, light, l->span))
            continue;
        for (int k = 0; k < 2; k++)
            RC_TRY(blur_span(l->terms[RC_TERM_NEAR + k], l, l->terms[RC_TERM_DIFFUSE], SCATTER_MM[k], err));
        for (size_t cell = 0; cell < out->cell_count; cell++)
            add_cell(rc_evidence_terms(out, cell, knot) + light, out->light_count, l,
                     &l->sighting->footprints.items[cell]);
    }
    return RC_OK;
}

static void choose_knots(rc_evidence *out, const gathering *work)
{
    double low_deg = work->likeliest_deg - KNOT_REACH_DEG, high_deg = work->likeliest_deg + KNOT_REACH_DEG;
    for (size_t i = 0; i < work->params->yaw_count; i++) {
        const double yaw_deg =
            work->likeliest_deg + remainder(work->params->yaws_deg[i] - work->likeliest_deg, 360);
        low_deg = rc_min(low_deg, yaw_deg);
        high_deg = rc_max(high_deg, yaw_deg);
    }
    out->yaw_step_deg = KNOT_STEP_DEG;
    out->yaw_count = (size_t)ceil((high_deg - low_deg) / KNOT_STEP_DEG - 1e-9) + 1;
    out->first_yaw_deg = (low_deg + high_deg - (double)(out->yaw_count - 1) * KNOT_STEP_DEG) / 2;
}

static rc_status gather_capture(rc_evidence *out, const gathering *work, size_t capture, lighter *l,
                                rc_error *err)
{
    const rc_sighting *sighting = l->sighting;
    const rc_face_source *source = work->survey->source_of[capture];
    const rc_face *face = sighting->face;
    const rc_stance *stance = &sighting->stance;
    *out = (rc_evidence){.cell_count = sighting->footprints.count,
                         .light_count = work->survey->session->rig.light_count,
                         .turn_deg = stance->turn_deg,
                         .turn_sd_deg = stance->turn_sd_deg,
                         .pitch_sd_deg = stance->pitch_sd_deg,
                         .height_sd_m = stance->lift_sd_m,
                         .albedo_known = face->albedo_known,
                         .shape_known = source->face.shape != RC_SHAPE_GENERIC,
                         .strength_sd = source->findings.mismatch,
                         .measured_from_deg = -INFINITY,
                         .measured_to_deg = INFINITY};
    if (source->origin == RC_FROM_SOLOS) {
        out->measured_from_deg = face->corrections[0].yaw_deg + stance->turn_deg;
        out->measured_to_deg = face->corrections[face->correction_count - 1].yaw_deg + stance->turn_deg;
    }
    rc_face_lighting lighting;
    light_rig(&lighting, work, stance, 0);
    for (size_t light = 0; light < out->light_count; light++)
        out->colours[light] = lighting.lighting.lights[light].colour;
    choose_knots(out, work);
    RC_TRY(rc_evidence_allocate(out, work->arena, err));
    RC_TRY(prepare(l, &work->params->reading, err));
    for (size_t knot = 0; knot < out->yaw_count; knot++)
        RC_TRY(gather_knot(out, knot, work, l, err));
    rc_calibration likely = sighting->guess.calibration;
    likely.yaw_offset_deg = work->likeliest_deg;
    return rc_describe_cells(out->cells, sighting, &work->survey->session->rig, &likely,
                             work->params->reading.game_grade, err);
}

static rc_status gather_task(void *context, size_t capture, rc_error *err)
{
    const gathering *work = context;
    const rc_sighting *sighting = &work->survey->sightings[capture];
    lighter l = {sighting, .face = *sighting->face};
    const rc_status status = gather_capture(&work->evidence[capture], work, capture, &l, err);
    rc_arena_free(&l.arena);
    return status;
}

rc_status rc_gather_evidence(rc_evidence **out, rc_arena *arena, const rc_survey *survey,
                             const rc_gather_params *params, rc_error *err)
{
    RC_ALLOC(*out, arena, survey->session->capture_count, err);
    gathering work = {survey, params, *out, arena, rc_survey_likeliest_yaw(survey)};
    return rc_parallel_for(survey->session->capture_count, gather_task, &work, err);
}
