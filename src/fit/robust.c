/* Iteratively reweighted least squares: the loss is that of Student's t, with its scale taken from the
 * errors. */
#include "fit/model.h"

#include "base/stats.h"
#include "fit/solver.h"
#include <stdlib.h>

enum { MAX_ROUNDS = 30, STEPS_PER_ROUND = 2, SETTLING_ROUNDS = 4 };
static const double DEGREES_OF_FREEDOM = 4;
/* Eight-bit frames and resampling leave this much error in any cell. */
static const double LEAST_SCATTER = 0.004;
/* A capture with few cells takes its scatter mostly from the others. */
static const double POOLED_CELLS = 20;

typedef struct {
    rc_model *model;
    rc_active active;
    double *residuals, *scratch;
} reweighting;

static void evaluate(double *residuals, double *jacobian, const double *parameters, void *context)
{
    reweighting *work = context;
    for (size_t j = 0; j < work->active.count; j++)
        work->model->value[work->active.index[j]] = parameters[j];
    double level_gradient[RC_PARAMETER_COUNT];
    rc_model_evaluate(residuals, jacobian, level_gradient, work->model, &work->active);
}

/* The standard deviation of one kind of residual over some cells, from its median size unless the fit is
 * plain. */
static double spread(size_t *count, const reweighting *work, const rc_model_cell *cells, size_t cell_count,
                     size_t k)
{
    double squares = 0;
    *count = 0;
    for (const rc_model_cell *cell = cells; cell < cells + cell_count; cell++)
        if (cell->prior_weight > 0) {
            work->scratch[*count] = fabs(cell->error[k]) * sqrt(cell->prior_weight);
            squares += pow(work->scratch[(*count)++], 2);
        }
    if (*count == 0)
        return 0;
    return work->model->params->plain ? sqrt(squares / (double)*count)
                                      : 1.4826 * rc_quantile(work->scratch, *count, 0.5);
}

static void find_scatter(const reweighting *work, size_t k)
{
    rc_model *model = work->model;
    size_t total, own_count;
    const double pooled = spread(&total, work, model->cells, model->cell_count, k);
    /* What was fitted has absorbed some of the errors. */
    const double fitted = (double)(model->params->free_count + 1 + model->capture_count);
    const double absorbed = sqrt((double)total / rc_max((double)total - fitted, 1));
    const rc_model_cell *cells = model->cells;
    for (size_t c = 0; c < model->capture_count; c++) {
        const size_t cell_count = model->evidence[c].shares.cell_count;
        const double own = spread(&own_count, work, cells, cell_count, k);
        const double trust =
            model->params->plain ? 0 : (double)own_count / ((double)own_count + POOLED_CELLS);
        model->scatter[c][k] = hypot(absorbed * (trust * own + (1 - trust) * pooled), LEAST_SCATTER);
        cells += cell_count;
    }
}

static void reweigh(const reweighting *work)
{
    rc_model *model = work->model;
    rc_model_evaluate(work->residuals, NULL, NULL, model, &work->active);
    for (size_t k = 0; k < model->components; k++)
        find_scatter(work, k);

    for (rc_model_cell *cell = model->cells; !model->params->plain && cell < model->cells + model->cell_count;
         cell++) {
        double squares = 0;
        for (size_t k = 0; k < model->components; k++)
            squares += cell->prior_weight * pow(cell->error[k] / model->scatter[cell->capture][k], 2);
        cell->weight = cell->prior_weight * (DEGREES_OF_FREEDOM + (double)model->components) /
                       (DEGREES_OF_FREEDOM + squares);
    }
}

static rc_status iterate(reweighting *work, bool solving, rc_error *err)
{
    rc_model *model = work->model;
    const rc_problem problem = {rc_model_rows(model, &work->active), work->active.count, evaluate, work,
                                .max_iterations = STEPS_PER_ROUND};
    for (int round = 0; !solving && round < SETTLING_ROUNDS; round++)
        reweigh(work);
    for (model->rounds = 0; solving && model->rounds < MAX_ROUNDS;) {
        double before[RC_PARAMETER_COUNT], after[RC_PARAMETER_COUNT];
        for (size_t j = 0; j < work->active.count; j++)
            before[j] = after[j] = model->value[work->active.index[j]];
        reweigh(work);
        RC_TRY(rc_solve(after, &problem, err));
        model->rounds++;
        solving = model->rounds < 2;
        for (size_t j = 0; j < work->active.count; j++) {
            const int i = work->active.index[j];
            model->value[i] = after[j];
            /* Settled: a thousandth of a gain, a fiftieth of a degree. */
            if (i <= RC_AMBIENT && fabs(after[j] - before[j]) > (i == RC_YAW ? 0.02 : 1e-3))
                solving = true;
        }
    }
    rc_model_evaluate(work->residuals, NULL, NULL, model, &work->active);
    return RC_OK;
}

static rc_status run(rc_model *model, bool solving, rc_error *err)
{
    reweighting work = {.model = model, .active = rc_model_active(model)};
    work.residuals = calloc(rc_model_rows(model, &work.active), sizeof(double));
    work.scratch = calloc(model->cell_count + 1, sizeof(double));
    const rc_status status =
        work.residuals && work.scratch ? iterate(&work, solving, err) : rc_fail_memory(err);
    free(work.residuals);
    free(work.scratch);
    return status;
}

rc_status rc_model_solve(rc_model *model, rc_error *err)
{
    return run(model, true, err);
}

rc_status rc_model_settle(rc_model *model, rc_error *err)
{
    return run(model, false, err);
}
