#include "fit/yaw_profile.h"

#include "fit/solver.h"

/* From the best yaw; closer together where the curve bends. */
static const double OFFSETS_DEG[] = {-18, -13, -9, -6, -3.5, -1.5, 0, 1.5, 3.5, 6, 9, 13, 18};
enum { STEPS = 2 }; /* each starts from its neighbour's answer */

/* Under the weights of the best fit, so that every step is judged alike. */
static double rms_of(const rc_model *model, const double *weights)
{
    double squares = 0, total = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++)
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted; cell++) {
            squares += *weights * cell->error[0] * cell->error[0];
            total += *weights++;
        }
    return sqrt(squares / total);
}

static rc_status keep_weights(double **out, rc_arena *arena, const rc_model *model, rc_error *err)
{
    size_t count = 0;
    for (size_t c = 0; c < model->capture_count; c++)
        count += model->captures[c].fitted;
    RC_ALLOC(*out, arena, count, err);
    double *weight = *out;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++)
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted; cell++)
            *weight++ = cell->robust / (cell->sd[0] * cell->sd[0]);
    return RC_OK;
}

static rc_status trace(rc_yaw_profile *out, rc_arena *arena, const rc_evidence *evidence,
                       size_t capture_count, const rc_fit_params *params, rc_error *err)
{
    rc_model *model;
    rc_system *system;
    rc_descent descent = {0};
    double *weights;
    RC_TRY(rc_model_create(&model, arena, evidence, capture_count, params, err));
    model->priors.hold_turns = true;
    RC_TRY(rc_system_create(&system, arena, model, 0, err));
    RC_TRY(rc_model_start(&descent, system, err));
    RC_TRY(keep_weights(&weights, arena, model, err));
    const double best_deg = model->value[RC_YAW];
    model->priors.sd[RC_YAW] = 0;
    for (size_t i = 0; i < RC_COUNT(OFFSETS_DEG); i++) {
        model->priors.centre[RC_YAW] = best_deg + OFFSETS_DEG[i];
        if (!rc_evidence_blend(evidence, model->priors.centre[RC_YAW]).inside)
            continue;
        RC_TRY(rc_model_descend(&descent, system, out->count == 0 ? 3 * STEPS : STEPS, err));
        out->steps[out->count++] = (rc_yaw_step){model->priors.centre[RC_YAW], rms_of(model, weights)};
    }
    return RC_OK;
}

rc_status rc_fit_yaw_profile(rc_yaw_profile *out, const rc_evidence *evidence, size_t capture_count,
                             const rc_fit_params *params, rc_error *err)
{
    *out = (rc_yaw_profile){.measured_from_deg = -INFINITY, .measured_to_deg = INFINITY};
    for (const rc_evidence *one = evidence; one < evidence + capture_count; one++) {
        out->measured_from_deg = rc_max(out->measured_from_deg, one->measured_from_deg);
        out->measured_to_deg = rc_min(out->measured_to_deg, one->measured_to_deg);
    }
    rc_fit_params freed = *params;
    freed.hold_yaw = false;
    rc_arena arena = {0};
    const rc_status status = trace(out, &arena, evidence, capture_count, &freed, err);
    rc_arena_free(&arena);
    return status;
}
