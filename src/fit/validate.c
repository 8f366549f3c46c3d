#include "fit/validate.h"

#include "base/parallel.h"
#include "fit/determine.h"
#include <string.h>

/* Wider than the reach of the errors' correlation, so that a held-out cell is not predicted by its
 * neighbours. */
static const double PATCH_MM = 36;

typedef struct {
    rc_fold *folds;
    const rc_validation *validation;
} folding;

static size_t fold_of(const rc_validation *work, const rc_model_cell *cell)
{
    if (work->rule == RC_FOLD_BY_CAPTURE)
        return cell->capture % work->count;
    const rc_vec2 place = cell->cell->place_mm;
    const double column = floor(rc_clamp(place.x / PATCH_MM + 100, 0, 200)),
                 row = floor(rc_clamp(place.y / PATCH_MM + 100, 0, 200));
    return (size_t)(column + 3 * row) % work->count;
}

static rc_status fit_fold(rc_fold *out, const rc_validation *work, size_t fold, rc_arena *arena,
                          rc_error *err)
{
    rc_model *trained, *whole;
    RC_TRY(rc_model_create(&trained, arena, work->evidence, work->capture_count, work->params, err));
    RC_TRY(rc_model_create(&whole, arena, work->evidence, work->capture_count, work->params, err));
    for (rc_model_cell *cell = trained->cells; cell < trained->cells + trained->cell_count; cell++)
        if (fold_of(work, cell) == fold) {
            cell->prior_weight = cell->weight = 0;
            cell->measurable = false;
        }
    if (work->whole)
        rc_model_resume(trained, work->whole);
    RC_TRY(rc_model_solve_scaled(trained, err));
    out->calibration = rc_model_calibration(trained);

    /* Levels and tints are no part of a calibration, so the held-out cells get their own. */
    memcpy(whole->value, trained->value, sizeof whole->value);
    RC_TRY(rc_model_settle(whole, err));
    const double offset = whole->hold_exposure ? rc_model_level(whole) - whole->log_exposure : 0;
    double sum = 0, weight = 0;
    for (const rc_model_cell *cell = whole->cells; cell < whole->cells + whole->cell_count; cell++)
        if (cell->prior_weight > 0 && fold_of(work, cell) == fold) {
            sum += cell->prior_weight * fabs(cell->error[0] + offset);
            weight += cell->prior_weight;
        }
    out->error = weight > 0 ? sum / weight : NAN;
    return RC_OK;
}

static rc_status fold_task(void *context, size_t fold, rc_error *err)
{
    rc_arena arena = {0};
    const folding *work = context;
    const rc_status status = fit_fold(&work->folds[fold], work->validation, fold, &arena, err);
    rc_arena_free(&arena);
    return status;
}

rc_status rc_fit_folds(rc_fold *folds, const rc_validation *validation, rc_error *err)
{
    return rc_parallel_for(validation->count, fold_task, &(folding){folds, validation}, err);
}
