#include "commands/fit/compare.h"

#include "commands/fit/steps.h"
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { FOLDS = 7, MOST_LUTS = 16 };
/* Student's t at 95 % for the folds; and a difference smaller than this part of the error is one that nobody
 * could see. */
static const double SIGNIFICANT = 2.45, NEGLIGIBLE = 0.05;

typedef struct {
    const char *name;
    const char *free[RC_GROUP_COUNT], *hold[2];
    bool ambient;
} freedom;

static const freedom FREEDOMS[] = {
    {"old calibration", {"none"}, .hold = {"exposure", "yaw"}},
    {"exposure alone", {"none"}, .hold = {"yaw"}},
    {"key and fills", .free = {NULL}},
    {"key and fills, with ambient", .ambient = true},
    {"all groups", .free = {"key", "mains", "fills", "highlights", "rims"}},
    {"all lights", .free = {"all"}},
};

/* Each is fitted with the key and the fills free. */
static const struct {
    const char *name;
    rc_reading reading;
} READINGS[] = {
    {"intensity cone", {.switches = {RC_INTENSITY_CONE, RC_CONE_FULL}}},
    {"cone half", {.switches = {RC_INTENSITY_ISOTROPIC, RC_CONE_HALF}}},
    {"intensity cone, cone half", {.switches = {RC_INTENSITY_CONE, RC_CONE_HALF}}},
    {"no light casts", {.casters = RC_CASTERS_NONE}},
    {"every light casts", {.casters = RC_CASTERS_ALL}},
    {"quality enhanced (flagged lights cast)", {.quality = RC_QUALITY_ENHANCED}},
    {"quality high", {.quality = RC_QUALITY_HIGH}},
    {"quality ultra", {.quality = RC_QUALITY_ULTRA}},
};

typedef struct {
    rc_rival rival;
    double errors[FOLDS];
} contender;

static rc_names names_of(const char *const *names, size_t most)
{
    rc_names list = {names, 0};
    while (list.count < most && names[list.count])
        list.count++;
    return list;
}

static rc_status score(contender *out, const rc_refit *refit, const rc_evidence *evidence,
                       const freedom *model, rc_error *err)
{
    const char *present[RC_GROUP_COUNT] = {0}; /* a rig need not have every group */
    for (size_t i = 0, count = 0; i < RC_GROUP_COUNT && model->free[i]; i++)
        if (!model->free[1] || rc_rig_group(&refit->session->rig, (rc_group)i))
            present[count++] = model->free[i];
    const rc_refit_params params = {.free = names_of(present, RC_GROUP_COUNT),
                                    .hold = names_of(model->hold, 2),
                                    .luminance = refit->params.luminance,
                                    .ambient = model->ambient};
    rc_fit_params problem;
    RC_TRY(rc_problem_from_names(&problem, refit->session, &params, err));
    rc_fold folds[FOLDS];
    RC_TRY(rc_fit_folds(folds,
                        &(rc_validation){FOLDS, RC_FOLD_BY_PLACE, evidence, refit->session->capture_count,
                                         .params = &problem},
                        err));
    for (size_t f = 0; f < FOLDS; f++) {
        if (isnan(folds[f].error))
            return rc_fail(
                err, RC_ERR_DATA,
                "%s: too little of the face is measured to hold parts of it out; --compare needs a mask",
                refit->session->path);
        out->errors[f] = folds[f].error;
    }
    out->rival = (rc_rival){.name = model->name, .error = gsl_stats_mean(out->errors, 1, FOLDS)};
    return RC_OK;
}

static int best_first(const void *a, const void *b)
{
    const double first = ((const contender *)a)->rival.error, second = ((const contender *)b)->rival.error;
    return (first > second) - (first < second);
}

static rc_status rank(rc_comparison *out, contender *contenders, rc_arena *arena, rc_error *err)
{
    qsort(contenders, out->count, sizeof *contenders, best_first);
    RC_ALLOC(out->rivals, arena, out->count, err);
    rc_error tied = {""};
    for (size_t i = 0; i < out->count; i++) {
        double gaps[FOLDS];
        for (size_t f = 0; f < FOLDS; f++)
            gaps[f] = contenders[i].errors[f] - contenders[0].errors[f];
        rc_rival *rival = &out->rivals[i];
        *rival = contenders[i].rival;
        rival->behind = gsl_stats_mean(gaps, 1, FOLDS);
        rival->behind_sd = gsl_stats_sd(gaps, 1, FOLDS) / sqrt(FOLDS);
        rival->tied =
            rival->behind <= rc_max(SIGNIFICANT * rival->behind_sd, NEGLIGIBLE * contenders[0].rival.error);
        if (rival->tied && i > 0)
            rc_error_set(&tied, "%s; %s", tied.message, rival->name);
    }
    out->summary = tied.message[0]
                       ? rc_arena_printf(arena, "The data cannot choose between: %s%s. Prefer the simplest.",
                                         out->rivals[0].name, tied.message)
                       : rc_arena_printf(arena, "The data choose: %s.", out->rivals[0].name);
    return out->summary ? RC_OK : rc_fail_memory(err);
}

static rc_status score_all(rc_comparison *out, rc_refit *refit, const rc_survey *survey, rc_names luts,
                           rc_error *err)
{
    const size_t total = RC_COUNT(FREEDOMS) + RC_COUNT(READINGS) + luts.count;
    contender *contenders;
    RC_ALLOC(contenders, &refit->arena, total, err);
    for (size_t i = 0; i < RC_COUNT(FREEDOMS); i++)
        RC_TRY(score(&contenders[out->count++], refit, survey->evidence, &FREEDOMS[i], err));
    for (size_t r = 0; r < RC_COUNT(READINGS) + luts.count; r++) {
        const rc_evidence *evidence = survey->evidence + (r + 1) * survey->capture_count;
        const char *name = r < RC_COUNT(READINGS) ? READINGS[r].name
                                                  : rc_arena_printf(&refit->arena, "game LUT %s",
                                                                    luts.names[r - RC_COUNT(READINGS)]);
        if (!name)
            return rc_fail_memory(err);
        bool available = true;
        for (size_t c = 0; c < survey->capture_count; c++)
            available = available && evidence[c].cells;
        if (available)
            RC_TRY(score(&contenders[out->count++], refit, evidence, &(freedom){.name = name}, err));
        else if (!out->left_out)
            out->left_out = READINGS[r].reading.switches.cone == RC_CONE_HALF
                                ? "Not compared: the half cone, which needs variant-isotropic-half.png or a "
                                  "mesh; and shadows and quality levels, which need a mesh."
                                : "Not compared: shadows and quality levels, which need a mesh.";
        rc_progress_report(refit->params.survey.progress, "Compared models:", RC_COUNT(FREEDOMS) + r + 1,
                           total);
    }
    return rank(out, contenders, &refit->arena, err);
}

rc_status rc_refit_compare(rc_comparison *out, rc_refit *refit, rc_names luts, rc_error *err)
{
    *out = (rc_comparison){0};
    if (luts.count > MOST_LUTS)
        return rc_fail(err, RC_ERR_LIMIT, "%zu candidate LUTs; the limit is %d", luts.count, MOST_LUTS);
    rc_reading readings[RC_COUNT(READINGS) + MOST_LUTS] = {0};
    rc_survey_params params = refit->params.survey;
    params.rivals = readings;
    params.near_yaw_deg = refit->fit.calibration.yaw_offset_deg;
    for (size_t r = 0; r < RC_COUNT(READINGS); r++)
        readings[params.rival_count++] = READINGS[r].reading;
    for (size_t i = 0; i < luts.count; i++)
        readings[params.rival_count++].game_lut = luts.names[i];
    rc_survey survey;
    RC_TRY(rc_survey_session(&survey, refit->session, &params, err));
    const rc_status status = score_all(out, refit, &survey, luts, err);
    rc_survey_free(&survey);
    return status;
}
