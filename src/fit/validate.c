#include "fit/validate.h"

#include "fit/assumptions.h"
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

typedef struct {
    rc_fold_rule rule;
    size_t count, fold;
} folding;

static bool is_kept(const void *context, size_t capture, const rc_model_cell *cell, size_t residual)
{
    (void)residual;
    const folding *f = context;
    if (f->rule == RC_FOLD_BY_CAPTURE)
        return capture % f->count != f->fold;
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
            const double weight = cell->cell->weight / (cell->doubt * cell->doubt);
            sum += weight * fabs(rc_system_error(system, c, i, solution->step, own));
            total += weight;
        }
    }
    return total > 0 ? sum / total : NAN;
}

rc_status rc_system_folds(rc_fold *folds, size_t count, rc_fold_rule rule, rc_system *system,
                          const rc_priors *priors, rc_error *err)
{
    for (folding f = {rule, count, 0}; f.fold < count; f.fold++) {
        rc_solution solution;
        RC_TRY(rc_system_solve(&solution, system, priors, is_kept, &f, err));
        folds[f.fold] = (rc_fold){rc_model_calibration(system->model, solution.value, solution.level),
                                  held_out_error(system, &solution, &f)};
    }
    return RC_OK;
}

double rc_folds_error(const rc_fold *folds)
{
    double sum = 0;
    for (size_t f = 0; f < RC_PLACE_FOLDS; f++)
        sum += folds[f].error;
    return sum / RC_PLACE_FOLDS;
}

rc_fold_gap rc_folds_compare(const rc_fold *a, const rc_fold *b)
{
    double gaps[RC_PLACE_FOLDS];
    for (size_t f = 0; f < RC_PLACE_FOLDS; f++)
        gaps[f] = b[f].error - a[f].error;
    rc_fold_gap gap = {gsl_stats_mean(gaps, 1, RC_PLACE_FOLDS),
                       .sd = gsl_stats_sd(gaps, 1, RC_PLACE_FOLDS) / sqrt(RC_PLACE_FOLDS)};
    gap.telling = gap.mean > rc_max(gsl_cdf_tdist_Pinv(0.975, RC_PLACE_FOLDS - 1) * gap.sd,
                                    RC_NEGLIGIBLE_GAP * rc_folds_error(a));
    return gap;
}
