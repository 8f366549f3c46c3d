#include "fit/errors.h"

#include "fit/assumptions.h"
#include "fit/residuals.h"

static double *side_of(rc_cell_error *error, bool after)
{
    return after ? &error->after : &error->before;
}

/* Fills one side of the errors, about the capture's own level, and returns that. */
static double find_errors(rc_cell_error *errors, bool after, const rc_model_capture *capture,
                          const rc_calibration *table)
{
    double sum = 0, total = 1e-12;
    for (size_t i = 0; i < capture->evidence->cell_count; i++)
        *side_of(&errors[i], after) = NAN;
    for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->count; cell++) {
        const double drawn = rc_linear_luminance(rc_evidence_light(capture->evidence, cell->index, table));
        if (!(drawn > 0))
            continue;
        const double error = *side_of(&errors[cell->index], after) = cell->log_observed[0] - log(drawn);
        sum += cell->robust * rc_model_cell_weight(cell) * error;
        total += cell->robust * rc_model_cell_weight(cell);
    }
    for (size_t i = 0; i < capture->evidence->cell_count; i++)
        *side_of(&errors[i], after) -= sum / total;
    return sum / total;
}

static void describe_capture(rc_capture_fit *out, const rc_model *model, const rc_model_capture *capture)
{
    rc_model_tint(out->tint, capture);
    const double luminance = rc_luminance_of(out->tint);
    for (int c = 0; c < 3; c++)
        out->tint[c] /= luminance;
    out->level = exp(capture->level - rc_model_level(model));
    out->yaw_deg =
        remainder(model->value[RC_YAW] - capture->evidence->turn_deg - capture->value[RC_TURN], 360);
    out->scatter = capture->scatter[0];
}

static bool is_outlier(const rc_model_cell *cell)
{
    return fabs(cell->error[0]) > rc_max(RC_OUTLIER_SCATTERS * cell->sd[0], RC_OUTLIER_LEVEL * cell->doubt);
}

double rc_model_rms_left(const rc_model *model)
{
    double squares = 0, trusted = 0;
    for (const rc_model_capture *capture = model->captures; capture < model->captures + model->capture_count;
         capture++)
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted; cell++) {
            const double trust = is_outlier(cell) ? 0 : 1 / (cell->sd[0] * cell->sd[0]);
            squares += trust * cell->error[0] * cell->error[0];
            trusted += trust;
        }
    return sqrt(squares / trusted);
}

static void sum_up(rc_fit_result *out, const rc_model *model, const double offsets[2])
{
    double weight = 0;
    for (size_t c = 0; c < model->capture_count; c++) {
        const rc_model_capture *capture = &model->captures[c];
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->count; cell++) {
            rc_cell_error *error = &out->captures[c].errors[cell->index];
            error->before += offsets[0];
            error->after += offsets[1];
            error->outlier = !isnan(error->after) && is_outlier(cell);
            if (cell->cell->weight == 0 || isnan(error->before + error->after))
                continue;
            out->cell_count++;
            out->outlier_count += error->outlier;
            const double part = error->outlier ? 0 : rc_model_cell_weight(cell);
            out->rms_before += part * error->before * error->before;
            out->rms_after += part * error->after * error->after;
            weight += part;
        }
    }
    out->rms_before = sqrt(out->rms_before / weight);
    out->rms_after = sqrt(out->rms_after / weight);
}

rc_status rc_fit_report_errors(rc_fit_result *out, rc_arena *arena, const rc_model *model, rc_error *err)
{
    RC_ALLOC(out->captures, arena, model->capture_count, err);
    double offsets[2] = {0}; /* the error in the exposure, which only a known albedo shows */
    for (size_t c = 0; c < model->capture_count; c++) {
        const rc_model_capture *capture = &model->captures[c];
        describe_capture(&out->captures[c], model, capture);
        RC_ALLOC(out->captures[c].errors, arena, capture->evidence->cell_count, err);
        const double part = capture->evidence->albedo_known ? rc_model_level_weight(model, capture) : 0;
        offsets[0] += part * find_errors(out->captures[c].errors, false, capture, &model->params->start);
        offsets[1] += part * find_errors(out->captures[c].errors, true, capture, &out->calibration);
    }
    sum_up(out, model, offsets);
    return RC_OK;
}
