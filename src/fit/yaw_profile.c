#include "fit/yaw_profile.h"

#include "base/parallel.h"
#include "fit/determine.h"
#include <stdlib.h>

/* From the fitted yaw; closer together where the curve bends. */
static const double OFFSETS_DEG[] = {-24, -18, -13, -9, -6, -3.5, -1.5, 0, 1.5, 3.5, 6, 9, 13, 18, 24};

typedef struct {
    rc_yaw_step *steps;
    const rc_fit_result *fit;
    const rc_evidence *evidence;
    size_t capture_count;
    const rc_fit_params *params;
} profiling;

static double rms_of(const rc_model *model, const rc_fit_result *fit)
{
    double squares = 0, weight = 0;
    for (const rc_model_cell *cell = model->cells; cell < model->cells + model->cell_count; cell++)
        if (!fit->captures[cell->capture].errors[cell->index].outlier) {
            squares += cell->prior_weight * cell->error[0] * cell->error[0];
            weight += cell->prior_weight;
        }
    return sqrt(squares / weight);
}

static rc_status solve_step(rc_yaw_step *step, const profiling *work, rc_arena *arena, rc_error *err)
{
    const rc_fit_result *fit = work->fit;
    rc_fit_params params = *work->params;
    params.hold_yaw = true;
    params.start.yaw_offset_deg = step->yaw_deg;
    rc_model *model;
    RC_TRY(rc_model_create(&model, arena, work->evidence, work->capture_count, &params, err));
    rc_model_resume(model, fit);
    RC_TRY(rc_model_solve_scaled(model, err));
    RC_TRY(rc_model_put_out_negative_lights(model, err));
    step->rms = rms_of(model, fit);
    return RC_OK;
}

static rc_status step_task(void *context, size_t index, rc_error *err)
{
    const profiling *work = context;
    rc_arena arena = {0};
    const rc_status status = solve_step(&work->steps[index], work, &arena, err);
    rc_arena_free(&arena);
    return status;
}

static int by_yaw(const void *a, const void *b)
{
    const rc_yaw_step *first = a, *second = b;
    return (first->yaw_deg > second->yaw_deg) - (first->yaw_deg < second->yaw_deg);
}

static void choose_steps(rc_yaw_profile *out, const profiling *work)
{
    const rc_fit_params *params = work->params;
    for (size_t i = 0; i < params->yaw_choice_count && i < RC_MAX_YAW_STEPS; i++)
        out->steps[out->count++].yaw_deg = params->yaw_choices_deg[i];
    for (size_t i = 0; params->yaw_choice_count == 0 && i < RC_COUNT(OFFSETS_DEG); i++) {
        const double yaw_deg = work->fit->calibration.yaw_offset_deg + OFFSETS_DEG[i];
        if (OFFSETS_DEG[i] == 0 || rc_shares_reach(work->evidence, work->capture_count, yaw_deg))
            out->steps[out->count++].yaw_deg = yaw_deg;
    }
    qsort(out->steps, out->count, sizeof *out->steps, by_yaw);
    size_t kept = 0; /* the solos' yaw is a choice twice if a trial frame has it too */
    for (size_t i = 0; i < out->count; i++)
        if (kept == 0 || out->steps[i].yaw_deg != out->steps[kept - 1].yaw_deg)
            out->steps[kept++] = out->steps[i];
    out->count = kept;
}

rc_status rc_fit_yaw_profile(rc_yaw_profile *out, const rc_fit_result *fit, const rc_evidence *evidence,
                             size_t capture_count, const rc_fit_params *params, rc_error *err)
{
    *out = (rc_yaw_profile){.measured_from_deg = -INFINITY, .measured_to_deg = INFINITY};
    for (const rc_evidence *one = evidence; one < evidence + capture_count; one++) {
        out->measured_from_deg = rc_max(out->measured_from_deg, one->measured_from_deg + one->turn_deg);
        out->measured_to_deg = rc_min(out->measured_to_deg, one->measured_to_deg + one->turn_deg);
    }
    profiling work = {out->steps, fit, evidence, capture_count, params};
    choose_steps(out, &work);
    return rc_parallel_for(out->count, step_task, &work, err);
}
