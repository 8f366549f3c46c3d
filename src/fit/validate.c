#include "fit/validate.h"

#include "fit/assumptions.h"
#include "fit/solver.h"
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

enum { FEW_CAPTURES = 4 };

typedef struct {
    rc_fold_rule rule;
    size_t count, fold;
} folding;

static bool keeps_capture(const folding *f, size_t capture)
{
    return capture % f->count != f->fold;
}

static bool is_kept(const void *context, size_t capture, const rc_model_cell *cell, size_t residual)
{
    (void)residual;
    const folding *f = context;
    if (f->rule == RC_FOLD_BY_CAPTURE)
        return keeps_capture(f, capture);
    /* Wider than the reach of the errors' correlation, so that a held-out cell is not told by its neighbours.
     */
    const double patch_mm = 1.5 * RC_CORRELATION_MM;
    const size_t column = (size_t)rc_clamp(cell->cell->place_mm.x / patch_mm + 100, 0, 200),
                 row = (size_t)rc_clamp(cell->cell->place_mm.y / patch_mm + 100, 0, 200);
    return (column + 3 * row) % f->count != f->fold;
}

static double held_out_error(const rc_system *system, const rc_solution *solution, const folding *f)
{
    double sum = 0, total = 0;
    for (size_t c = 0; c < system->model->capture_count; c++) {
        const rc_model_capture *capture = &system->model->captures[c];
        double own[RC_OWN_COUNT];
        rc_system_own_step(own, system, c, solution->step);
        for (size_t i = 0; i < capture->fitted; i++) {
            const rc_model_cell *cell = &capture->cells[i];
            if (is_kept(f, c, cell, 0))
                continue;
            const double weight = rc_model_cell_weight(cell);
            sum += weight * fabs(rc_system_error(system, c, i, solution->step, own));
            total += weight;
        }
    }
    return total > 0 ? sum / total : NAN;
}

/* A few captures each have a large say, so their folds are solved anew. The others then barely count, and get
 * only their own values. */
static rc_status solve_without(rc_system *system, const folding *f, const double *weights, rc_error *err)
{
    rc_model *model = system->model;
    for (size_t c = 0; c < model->capture_count; c++)
        model->captures[c].weight = weights[c] * (keeps_capture(f, c) ? 1 : 1e-6);
    return rc_model_solve(&(rc_descent){0}, system, err);
}

static double kept_level(const rc_system *system, const rc_solution *solution, const folding *f)
{
    double sum = 0, total = 0;
    for (size_t c = 0; c < system->model->capture_count; c++) {
        const rc_model_capture *capture = &system->model->captures[c];
        const double weight = keeps_capture(f, c) ? rc_model_level_weight(system->model, capture) : 0;
        sum += weight * capture->level;
        for (size_t j = 0; j < system->columns.count; j++)
            sum += weight * system->blocks[c].level_slopes[j] * solution->step[j];
        total += weight;
    }
    return total > 0 ? sum / total : solution->level;
}

rc_status rc_system_folds(rc_fold *folds, size_t count, rc_fold_rule rule, rc_system *system,
                          const rc_priors *priors, rc_error *err)
{
    const rc_model *model = system->model;
    const bool by_capture = rule == RC_FOLD_BY_CAPTURE,
               anew = by_capture && model->capture_count <= FEW_CAPTURES;
    double weights[FEW_CAPTURES] = {0};
    for (size_t c = 0; anew && c < model->capture_count; c++)
        weights[c] = model->captures[c].weight;
    for (folding f = {rule, count, 0}; f.fold < count; f.fold++) {
        rc_solution solution;
        if (anew)
            RC_TRY(solve_without(system, &f, weights, err));
        RC_TRY(rc_system_solve(&solution, system, priors, is_kept, &f, err));
        const double level = by_capture ? kept_level(system, &solution, &f) : solution.level;
        folds[f.fold] = (rc_fold){rc_model_calibration(model, solution.value, level),
                                  held_out_error(system, &solution, &f)};
    }
    return RC_OK;
}

/* Fills values[] from the folds that held out some cell, and returns their count. */
static size_t gather_errors(double *values, const rc_fold *folds, const rc_fold *less)
{
    size_t count = 0;
    for (size_t f = 0; f < RC_PLACE_FOLDS; f++)
        if (!isnan(folds[f].error))
            values[count++] = folds[f].error - (less ? less[f].error : 0);
    return count;
}

double rc_folds_error(const rc_fold *folds)
{
    double errors[RC_PLACE_FOLDS];
    const size_t count = gather_errors(errors, folds, NULL);
    return count > 1 ? gsl_stats_mean(errors, 1, count) : NAN;
}

rc_fold_gap rc_folds_compare(const rc_fold *a, const rc_fold *b)
{
    double gaps[RC_PLACE_FOLDS];
    const size_t count = gather_errors(gaps, b, a);
    if (count < 2)
        return (rc_fold_gap){NAN, NAN, false};
    rc_fold_gap gap = {gsl_stats_mean(gaps, 1, count),
                       .sd = gsl_stats_sd(gaps, 1, count) / sqrt((double)count)};
    gap.telling = gap.mean > rc_max(gsl_cdf_tdist_Pinv(0.975, (double)count - 1) * gap.sd,
                                    RC_NEGLIGIBLE_GAP * rc_folds_error(a));
    return gap;
}
