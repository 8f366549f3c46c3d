#include "fit/system.h"

#include "base/parallel.h"
#include "fit/least_squares.h"
#include "fit/weights.h"

/* A held value is one whose prior is this narrow. */
static const double HELD_SD = 1e-6, CONSTRAINT_SD = 1e-3;

rc_status rc_system_create(rc_system **out, rc_arena *arena, rc_model *model, rc_light_set tried,
                           rc_error *err)
{
    rc_system *system;
    RC_ALLOC(system, arena, 1, err);
    system->model = model;
    rc_columns *columns = &system->columns;
    for (int i = 0; i < RC_SHARED_COUNT; i++) {
        const bool tone = i >= RC_ALLOWANCE + RC_ALLOW_TONE && i < RC_ALLOWANCE + RC_ALLOW_HEIGHT;
        const bool present = i < RC_LIGHT ? i < (int)model->params->free_count
                             : i < RC_YAW ? (tried & rc_light_bit((size_t)(i - RC_LIGHT))) != 0
                                          : i == RC_YAW || tone || model->priors.sd[i] > 0;
        columns->column[i] = present ? (int)columns->count : -1;
        if (present)
            columns->value[columns->count++] = i;
    }
    const size_t stride = columns->stride = rc_row_stride(columns->count + RC_OWN_COUNT + 1);
    RC_ALLOC(system->factor, arena, columns->count * columns->count, err);
    RC_ALLOC(system->spare, arena, stride * stride, err);
    RC_ALLOC(system->sums, arena, 2 * stride * stride, err);
    RC_ALLOC(system->blocks, arena, model->capture_count, err);
    for (size_t c = 0; c < model->capture_count; c++) {
        rc_block *block = &system->blocks[c];
        RC_ALLOC(block->rows, arena, model->components * model->captures[c].fitted * stride, err);
        RC_ALLOC(block->products, arena, stride * stride, err);
        RC_ALLOC(block->level_slopes, arena, columns->count, err);
        RC_ALLOC(block->reduced, arena, RC_OWN_COUNT * stride, err);
    }
    *out = system;
    return RC_OK;
}

static rc_status evaluate_task(void *context, size_t c, rc_error *err)
{
    const rc_system *system = context;
    rc_model_capture *capture = &system->model->captures[c];
    rc_model_evaluate(system->blocks[c].rows, system->blocks[c].level_slopes, capture, system->model,
                      &system->columns);
    return rc_weigh_cells(capture, system->model->components, err);
}

static rc_status product_task(void *context, size_t c, rc_error *err)
{
    (void)err;
    const rc_system *system = context;
    const rc_model *model = system->model;
    const rc_model_capture *capture = &model->captures[c];
    const size_t stride = system->columns.stride;
    float *row = system->blocks[c].rows;
    for (size_t k = 0; k < model->components; k++)
        for (const rc_model_cell *cell = capture->cells; cell < capture->cells + capture->fitted;
             cell++, row += stride) {
            const float scale = (float)rc_row_weight(model, capture, cell, k);
            row[stride - 1] = (float)cell->error[k];
#pragma omp simd
            for (size_t j = 0; j < stride; j++)
                row[j] *= scale;
        }
    memset(system->blocks[c].products, 0, stride * stride * sizeof(double));
    rc_add_products(system->blocks[c].products, system->blocks[c].rows, model->components * capture->fitted,
                    stride);
    return RC_OK;
}

rc_status rc_system_linearise(rc_system *system, rc_error *err)
{
    rc_model *model = system->model;
    RC_TRY(rc_parallel_for(model->capture_count, evaluate_task, system, err));
    rc_find_correlation(model);
    system->level = rc_model_level(model);
    memset(system->level_slopes, 0, sizeof system->level_slopes);
    for (size_t c = 0; c < model->capture_count; c++) {
        const double part = rc_model_level_weight(model, &model->captures[c]);
        for (size_t j = 0; j < system->columns.count; j++)
            system->level_slopes[j] += part * system->blocks[c].level_slopes[j];
    }
    return rc_parallel_for(model->capture_count, product_task, system, err);
}

/* The products of the rows that the filter takes: those of all, less those of each run that it leaves out.
 * When it takes none, those of all. */
static const double *filtered_products(bool *none, const rc_system *system, size_t c, rc_row_filter *filter,
                                       const void *context)
{
    enum { BATCH_VALUES = 16384 };
    const rc_model_capture *capture = &system->model->captures[c];
    const size_t stride = system->columns.stride, rows = system->model->components * capture->fitted;
    size_t taken = 0;
    for (size_t r = 0; filter && r < rows; r++)
        taken += filter(context, c, &capture->cells[r % capture->fitted], r / capture->fitted);
    *none = filter && taken == 0;
    if (taken == rows || taken == 0)
        return system->blocks[c].products;
    const bool subtract = 2 * taken > rows;
    float batch[BATCH_VALUES];
    size_t count = 0;
    memset(system->spare, 0, stride * stride * sizeof(double));
    for (size_t r = 0; r < rows; r++) {
        if (filter(context, c, &capture->cells[r % capture->fitted], r / capture->fitted) != subtract)
            memcpy(batch + stride * count++, system->blocks[c].rows + r * stride, stride * sizeof *batch);
        if (stride * (count + 1) > BATCH_VALUES || r + 1 == rows) {
            rc_add_products(system->spare, batch, count, stride);
            count = 0;
        }
    }
    for (size_t i = 0; subtract && i < stride * stride; i++)
        system->spare[i] = system->blocks[c].products[i] - system->spare[i];
    return system->spare;
}

/* The equations in the shared values, with the right-hand side as the last row and column. */
typedef struct {
    size_t size;
    double *matrix;
} equations;

/* Adds what is left of `products` when the capture's own values are eliminated. */
static bool eliminate(equations *sum, const rc_system *system, size_t c, const double *products,
                      const rc_priors *priors)
{
    const rc_model_capture *capture = &system->model->captures[c];
    rc_block *block = &system->blocks[c];
    const size_t count = system->columns.count, stride = system->columns.stride;
    double cross[RC_OWN_COUNT][RC_SHARED_COUNT + 1];
    for (size_t i = 0; i < RC_OWN_COUNT; i++) {
        const double *row = products + (count + i) * stride;
        const double precision = pow(rc_max(rc_model_own_sd(capture, priors, (int)i), HELD_SD), -2);
        memcpy(block->own_factor + i * RC_OWN_COUNT, row + count, RC_OWN_COUNT * sizeof(double));
        memcpy(cross[i], row, count * sizeof(double));
        block->own_factor[i * (RC_OWN_COUNT + 1)] += precision;
        cross[i][count] = row[stride - 1] - precision * capture->value[i];
        sum->matrix[sum->size * sum->size - 1] += precision * capture->value[i] * capture->value[i];
    }
    if (!rc_factorise(block->own_factor, RC_OWN_COUNT))
        return false;
    for (size_t j = 0; j <= count; j++) {
        double column[RC_OWN_COUNT];
        for (size_t i = 0; i < RC_OWN_COUNT; i++)
            column[i] = cross[i][j];
        rc_solve_factorised(column, block->own_factor, RC_OWN_COUNT);
        for (size_t i = 0; i < RC_OWN_COUNT; i++)
            block->reduced[i * stride + j] = column[i];
    }
    for (size_t a = 0; a <= count; a++) {
        double *out = sum->matrix + a * sum->size;
        const double *row = products + (a < count ? a : stride - 1) * stride;
        for (size_t b = 0; b < count; b++)
            out[b] += row[b];
        out[count] += row[stride - 1];
        for (size_t i = 0; i < RC_OWN_COUNT; i++)
#pragma omp simd
            for (size_t b = 0; b <= count; b++)
                out[b] -= cross[i][a] * block->reduced[i * stride + b];
    }
    return true;
}

/* Holds the sum of slopes[column] x step at `change`. */
static void constrain(double *matrix, double *right, size_t count, const double *slopes, double change)
{
    for (size_t a = 0; a < count; a++) {
        const double weighted = slopes[a] / (CONSTRAINT_SD * CONSTRAINT_SD);
        right[a] += weighted * change;
        for (size_t b = 0; weighted != 0 && b < count; b++)
            matrix[a * count + b] += weighted * slopes[b];
    }
}

static bool solve_once(rc_solution *out, const rc_system *system, const equations *data,
                       const rc_priors *priors)
{
    const rc_model *model = system->model;
    const size_t count = system->columns.count;
    double gauge[RC_SHARED_COUNT] = {0}, gauge_change = 0, gain_slopes[RC_SHARED_COUNT] = {0};
    bool any_gain_free = false;
    for (size_t j = 0; j < count; j++) {
        const int i = system->columns.value[j];
        const double precision = pow(rc_max(priors->sd[i], HELD_SD), -2),
                     back = priors->centre[i] - model->value[i];
        memcpy(system->factor + j * count, data->matrix + j * data->size, count * sizeof(double));
        system->factor[j * count + j] += precision;
        out->step[j] = data->matrix[j * data->size + count] + precision * back;
        if (i < RC_LIGHT) {
            gauge[j] = priors->gauge[i];
            gauge_change += gauge[j] * back;
            gain_slopes[j] = system->level_slopes[j];
            any_gain_free = any_gain_free || priors->sd[i] > 0;
        }
    }
    constrain(system->factor, out->step, count, gauge, gauge_change);
    /* Only gains may make up for an exposure that is held. */
    if (priors->hold_exposure && any_gain_free)
        constrain(system->factor, out->step, count, gain_slopes,
                  log(model->params->start.exposure) - system->level);
    if (!rc_factorise(system->factor, count))
        return false;
    rc_solve_factorised(out->step, system->factor, count);
    memcpy(out->value, model->value, sizeof out->value);
    out->level = system->level;
    out->squares = data->matrix[data->size * data->size - 1];
    for (size_t a = 0; a < count; a++) {
        const int i = system->columns.value[a];
        out->value[i] = priors->sd[i] > 0 ? out->value[i] + out->step[a] : priors->centre[i];
        out->level += system->level_slopes[a] * out->step[a];
        out->squares -= 2 * out->step[a] * data->matrix[a * data->size + count];
        for (size_t b = 0; b < count; b++)
            out->squares += out->step[a] * out->step[b] * data->matrix[a * data->size + b];
    }
    return isfinite(out->squares);
}

static rc_status solve(rc_solution *out, rc_system *system, const rc_priors *priors, rc_row_filter *filter,
                       const void *context, bool bounded, rc_error *err)
{
    const size_t size = system->columns.count + 1;
    equations data = {size, system->sums}, left_out = {size, system->sums + size * size};
    memset(system->sums, 0, 2 * size * size * sizeof *system->sums);
    bool solved = true;
    for (size_t c = 0; c < system->model->capture_count; c++) {
        bool none;
        const double *products = filtered_products(&none, system, c, filter, context);
        /* A capture that is left out whole still gets its own values, so that its errors can be told. */
        solved = solved && eliminate(none ? &left_out : &data, system, c, products, priors);
    }
    for (rc_priors narrowed = *priors; solved && solve_once(out, system, &data, &narrowed);) {
        int lowest = RC_GAIN;
        for (int i = RC_GAIN; i < RC_LIGHT; i++)
            lowest = out->value[i] < out->value[lowest] ? i : lowest;
        if (!bounded || out->value[lowest] >= 0)
            return RC_OK;
        narrowed.centre[lowest] = narrowed.sd[lowest] = 0;
    }
    return rc_fail(err, RC_ERR_DATA, "the captures leave the fit without a single best answer");
}

rc_status rc_system_solve(rc_solution *out, rc_system *system, const rc_priors *priors, rc_row_filter *filter,
                          const void *context, rc_error *err)
{
    return solve(out, system, priors, filter, context, true, err);
}

rc_status rc_system_factorise(rc_system *system, const rc_priors *priors, rc_error *err)
{
    return solve(&(rc_solution){0}, system, priors, NULL, NULL, false, err);
}

void rc_system_own_step(double out[RC_OWN_COUNT], const rc_system *system, size_t capture, const double *step)
{
    for (size_t i = 0; i < RC_OWN_COUNT; i++) {
        const double *reduced = system->blocks[capture].reduced + i * system->columns.stride;
        out[i] = reduced[system->columns.count];
        for (size_t j = 0; j < system->columns.count; j++)
            out[i] -= reduced[j] * step[j];
    }
}

double rc_system_error(const rc_system *system, size_t capture, size_t cell, const double *step,
                       const double own_step[RC_OWN_COUNT])
{
    const size_t count = system->columns.count, stride = system->columns.stride;
    const float *row = system->blocks[capture].rows + cell * stride;
    double error = row[stride - 1];
    for (size_t j = 0; j < count + RC_OWN_COUNT; j++)
        error -= row[j] * (j < count ? step[j] : own_step[j - count]);
    return error / row[count + RC_LEVEL]; /* the level's derivative is 1, so this is the row's weight */
}

double rc_system_sd(const rc_system *system, int value)
{
    double column[RC_SHARED_COUNT] = {0};
    column[system->columns.column[value]] = 1;
    rc_solve_factorised(column, system->factor, system->columns.count);
    return sqrt(column[system->columns.column[value]]);
}
