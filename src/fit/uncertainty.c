/* Each reported value is, to first order, a weighted sum of the residuals: its influence. Its variance is
 * that influence taken through the residuals' covariance, in which a part of every error is shared with the
 * cells around it, and with the same place in the other captures. */
#include "fit/uncertainty.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <stdlib.h>
#include <string.h>

/* Chosen so that the intervals cover as they claim on synthetic sessions (docs/accuracy.md). */
static const double SHARED_VARIANCE = 0.6;
static const double CORRELATION_MM = 25;
static const double BIN_MM = 12;
enum { BINS_ACROSS = 32, BIN_COUNT = BINS_ACROSS * BINS_ACROSS };

typedef struct {
    const rc_model *model;
    size_t rows, count;              /* of the Jacobian; of the reported values */
    int reported[RC_REPORTED_COUNT]; /* the parameter behind each */
    double *influence;               /* [row][count] */
    double *covariance;              /* [count][count] */
} propagation;

static rc_status find_influence(propagation *work, rc_model *model, rc_arena *arena, rc_error *err)
{
    const rc_active active = rc_model_active(model);
    const size_t columns = active.count;
    work->rows = rc_model_rows(model, &active);
    for (size_t j = 0; j < columns && active.index[j] < RC_TURN; j++)
        work->reported[work->count++] = active.index[j];
    work->reported[work->count++] = RC_LOG_EXPOSURE;
    double *residuals, *jacobian, *normal, *targets, level_gradient[RC_PARAMETER_COUNT];
    RC_ALLOC(residuals, arena, work->rows, err);
    RC_ALLOC(jacobian, arena, work->rows * columns, err);
    RC_ALLOC(normal, arena, columns * columns, err);
    RC_ALLOC(targets, arena, columns * work->count, err);
    RC_ALLOC(work->influence, arena, work->rows * work->count, err);
    if (columns == 0)
        return RC_OK;
    rc_model_evaluate(residuals, jacobian, level_gradient, model, &active);

    gsl_matrix_view j = gsl_matrix_view_array(jacobian, work->rows, columns),
                    n = gsl_matrix_view_array(normal, columns, columns);
    gsl_matrix_view t = gsl_matrix_view_array(targets, columns, work->count),
                    out = gsl_matrix_view_array(work->influence, work->rows, work->count);
    for (size_t c = 0; c < columns; c++) {
        if (c + 1 < work->count)
            targets[c * work->count + c] = 1;
        targets[c * work->count + work->count - 1] = level_gradient[c];
    }
    if (gsl_blas_dsyrk(CblasLower, CblasTrans, 1, &j.matrix, 0, &n.matrix) ||
        gsl_linalg_cholesky_decomp1(&n.matrix) ||
        gsl_blas_dtrsm(CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 1, &n.matrix, &t.matrix) ||
        gsl_blas_dtrsm(CblasLeft, CblasLower, CblasTrans, CblasNonUnit, 1, &n.matrix, &t.matrix) ||
        gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, -1, &j.matrix, &t.matrix, 0, &out.matrix))
        return rc_fail(err, RC_ERR_DATA, "the captures leave the fit without a single best answer");
    return RC_OK;
}

/* A cell's luminance also moves the exposure directly, through its group's mean. */
static void add_direct_level(propagation *work)
{
    const rc_model *model = work->model;
    for (size_t i = 0; i < model->cell_count; i++) {
        const rc_model_cell *cell = &model->cells[i];
        if (cell->weight > 0)
            work->influence[(i * model->components + 1) * work->count - 1] +=
                rc_model_level_weight(model, cell->group) * sqrt(cell->weight) *
                model->scatter[cell->capture][0] / model->groups[cell->group].weight;
    }
}

static void add_outer_product(propagation *work, const double *a, const double *b, double scale)
{
    for (size_t i = 0; i < work->count; i++)
        for (size_t j = 0; j < work->count; j++)
            work->covariance[i * work->count + j] += scale * a[i] * b[j];
}

static int bin_of(rc_vec2 place_mm)
{
    const double x = rc_clamp(place_mm.x / BIN_MM + BINS_ACROSS / 2.0, 0, BINS_ACROSS - 1);
    return (int)rc_clamp(place_mm.y / BIN_MM + BINS_ACROSS / 2.0, 0, BINS_ACROSS - 1) * BINS_ACROSS + (int)x;
}

/* `bins` is [BIN_COUNT][count]. */
static void add_shared_errors(propagation *work, double *bins, size_t component)
{
    const rc_model *model = work->model;
    memset(bins, 0, BIN_COUNT * work->count * sizeof *bins);
    bool occupied[BIN_COUNT] = {0};
    int used[BIN_COUNT], used_count = 0;
    for (size_t i = 0; i < model->cell_count; i++) {
        const int bin = bin_of(model->cells[i].cell->place_mm);
        if (model->cells[i].weight > 0 && !occupied[bin]) {
            occupied[bin] = true;
            used[used_count++] = bin;
        }
        for (size_t j = 0; j < work->count; j++)
            bins[(size_t)bin * work->count + j] +=
                work->influence[(i * model->components + component) * work->count + j];
    }
    double alike[BINS_ACROSS][BINS_ACROSS];

    for (int y = 0; y < BINS_ACROSS; y++)
        for (int x = 0; x < BINS_ACROSS; x++)
            alike[y][x] = exp(-sqrt(x * x + y * y) * BIN_MM / CORRELATION_MM);

    for (const int *a = used; a < used + used_count; a++) {
        double around[RC_REPORTED_COUNT] = {0};
        for (const int *b = used; b < used + used_count; b++) {
            const double weight =
                alike[abs(*a / BINS_ACROSS - *b / BINS_ACROSS)][abs(*a % BINS_ACROSS - *b % BINS_ACROSS)];
            for (size_t j = 0; j < work->count; j++)
                around[j] += weight * bins[(size_t)*b * work->count + j];
        }
        add_outer_product(work, bins + (size_t)*a * work->count, around, SHARED_VARIANCE);
    }
}

static rc_status propagate(rc_uncertainty *out, rc_model *model, rc_arena *arena, rc_error *err)
{
    propagation work = {.model = model};
    RC_TRY(find_influence(&work, model, arena, err));
    add_direct_level(&work);
    double *bins;
    RC_ALLOC(bins, arena, BIN_COUNT * work.count, err);
    RC_ALLOC(work.covariance, arena, work.count * work.count, err);

    for (size_t row = 0; row < work.rows; row++) {
        const double *influence = work.influence + row * work.count;
        add_outer_product(&work, influence, influence,
                          row < model->cell_count * model->components ? 1 - SHARED_VARIANCE : 1);
    }
    for (size_t k = 0; k < model->components; k++)
        add_shared_errors(&work, bins, k);

    memset(out, 0, sizeof *out);
    for (size_t i = 0; i < work.count; i++)
        out->sd[work.reported[i]] = sqrt(work.covariance[i * work.count + i]);
    for (size_t i = 0; work.reported[i] < RC_YAW; i++)
        for (size_t j = 0; work.reported[j] < RC_YAW; j++) {
            const int a = work.reported[i], b = work.reported[j];
            out->correlation[a - RC_GAIN][b - RC_GAIN] =
                work.covariance[i * work.count + j] / rc_max(out->sd[a] * out->sd[b], 1e-300);
        }
    return RC_OK;
}

rc_status rc_model_uncertainty(rc_uncertainty *out, rc_model *model, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = propagate(out, model, &arena, err);
    rc_arena_free(&arena);
    return status;
}
