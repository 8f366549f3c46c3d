#include <rigcal/report.h>

#include "capture/gather.h"
#include "commands/fit/problem.h"
#include "fit/fit.h"
#include "formats/lut/grade_file.h"
#include <stdlib.h>

enum { MOST_LUTS = 16 };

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
    {"flagged lights cast", {.casters = RC_CASTERS_FLAGGED}},
    {"soft shadows", {.casters = RC_CASTERS_ALL, .soft_shadows = true}},
};

typedef struct {
    rc_rival rival;
    rc_fold folds[RC_PLACE_FOLDS];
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
    problem.first_yaw_deg = refit->fit.yaw_tried_deg;
    RC_TRY(rc_fit_score(out->folds, evidence, refit->session->capture_count, &problem, err));
    out->rival = (rc_rival){.name = model->name, .error = rc_folds_error(out->folds)};
    return isnan(out->rival.error)
               ? rc_fail(err, RC_ERR_DATA,
                         "%s: too little of the face is measured for --compare to hold parts of it out",
                         refit->session->path)
               : RC_OK;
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
    const char *tied = "";
    for (size_t i = 0; tied && i < out->count; i++) {
        const rc_fold_gap gap = rc_folds_compare(contenders[0].folds, contenders[i].folds);
        out->rivals[i] =
            (rc_rival){contenders[i].rival.name, contenders[i].rival.error, gap.mean, gap.sd, !gap.telling};
        if (!gap.telling && i > 0)
            tied = rc_arena_printf(arena, "%s; %s", tied, out->rivals[i].name);
    }
    if (tied)
        out->summary =
            tied[0] ? rc_arena_printf(arena, "The data cannot choose between: %s%s. Prefer the simplest.",
                                      out->rivals[0].name, tied)
                    : rc_arena_printf(arena, "The data choose: %s.", out->rivals[0].name);
    return out->summary ? RC_OK : rc_fail_memory(err);
}

/* On the same cells, gathered again from the survey. */
static rc_status score_reading(contender *out, const rc_refit *refit, const char *name, rc_reading reading,
                               rc_error *err)
{
    rc_arena arena = {0};
    rc_evidence *evidence;
    rc_status status = name ? rc_gather_evidence(&evidence, &arena, refit->survey,
                                                 &(rc_gather_params){.reading = reading}, err)
                            : rc_fail_memory(err);
    if (status == RC_OK)
        status = score(out, refit, evidence, &(freedom){.name = name}, err);
    rc_arena_free(&arena);
    return status;
}

static rc_status score_lut(contender *out, rc_refit *refit, const char *lut, rc_error *err)
{
    rc_grade *grade;
    RC_TRY(rc_grade_load(&grade, lut, rc_survey_encodings(refit->session, &refit->params.survey), err));
    const rc_status status = score_reading(out, refit, rc_arena_printf(&refit->arena, "game LUT %s", lut),
                                           (rc_reading){.game_grade = grade}, err);
    rc_grade_free(grade);
    return status;
}

rc_status rc_refit_compare(rc_comparison *out, rc_refit *refit, rc_names luts, rc_error *err)
{
    const size_t first_reading = RC_COUNT(FREEDOMS), first_lut = first_reading + RC_COUNT(READINGS);
    *out = (rc_comparison){.count = first_lut + luts.count};
    if (luts.count > MOST_LUTS)
        return rc_fail(err, RC_ERR_LIMIT, "%zu candidate LUTs; the limit is %d", luts.count, MOST_LUTS);
    contender *contenders;
    RC_ALLOC(contenders, &refit->arena, out->count, err);
    for (size_t i = 0; i < out->count; i++) {
        RC_TRY(i < first_reading ? score(&contenders[i], refit, refit->evidence, &FREEDOMS[i], err)
               : i < first_lut   ? score_reading(&contenders[i], refit, READINGS[i - first_reading].name,
                                                 READINGS[i - first_reading].reading, err)
                                 : score_lut(&contenders[i], refit, luts.names[i - first_lut], err));
        rc_progress_report(refit->params.survey.progress, "Compared models:", i + 1, out->count);
    }
    return rank(out, contenders, &refit->arena, err);
}
