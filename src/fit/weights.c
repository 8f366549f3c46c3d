#include "fit/weights.h"

#include "base/stats.h"
#include "fit/assumptions.h"
#include <stdlib.h>

/* A cell's error over that of a whole, bright one. Most of it is not noise, so a part of a cell is little
 * worse. */
static double relative_sd(const rc_model_cell *cell)
{
    return cell->doubt / (cell->cell->weight > 0 ? sqrt(cell->cell->weight) : 1);
}

static double variance_of(const rc_model_cell *cell, size_t k, double scatter)
{
    const double own = scatter * relative_sd(cell), doubt = cell->cell->doubt[k];
    return own * own + doubt * doubt + cell->slack[k] * cell->slack[k] / 3;
}

/* The scatter at which half of the errors are within 0.67 of their standard deviations. */
static double find_scatter(double *sizes, const rc_model_capture *capture, size_t k)
{
    for (size_t i = 0; i < capture->fitted; i++) {
        const rc_model_cell *cell = &capture->cells[i];
        const double variance = pow(RC_SD_PER_MEDIAN_SIZE * cell->error[k], 2);
        /* However large the cell's own doubt, some of its error is of the common kind. */
        sizes[i] = sqrt(rc_max(variance - variance_of(cell, k, 0), variance / 4)) / relative_sd(cell);
    }
    return hypot(rc_quantile(sizes, capture->fitted, 0.5), RC_LEAST_SCATTER);
}

rc_status rc_weigh_cells(rc_model_capture *capture, size_t components, rc_error *err)
{
    double *sizes = calloc(capture->fitted + 1, sizeof *sizes);
    if (!sizes)
        return rc_fail_memory(err);
    for (size_t k = 0; k < components; k++)
        capture->scatter[k] = find_scatter(sizes, capture, k);
    free(sizes);
    for (rc_model_cell *cell = capture->cells; cell < capture->cells + capture->count; cell++) {
        double squares = 0;
        for (size_t k = 0; k < components; k++) {
            const double variance = variance_of(cell, k, capture->scatter[k]);
            cell->sd[k] = sqrt(variance);
            squares += cell->error[k] * cell->error[k] / variance;
        }
        cell->robust = (RC_STUDENT_FREEDOMS + (double)components) / (RC_STUDENT_FREEDOMS + squares);
    }
    return RC_OK;
}

void rc_find_correlation(rc_model *model)
{
    for (size_t k = 0; k < model->components; k++) {
        double shared = 0, own = 1e-9;
        for (const rc_model_capture *capture = model->captures;
             capture < model->captures + model->capture_count; capture++)
            for (const rc_model_cell *cell = capture->cells + 1; cell < capture->cells + capture->fitted;
                 cell++) {
                const rc_vec2 here = cell->cell->place_mm, there = cell[-1].cell->place_mm;
                if (fabs(here.x - there.x) + fabs(here.y - there.y) > 1.5 * RC_CELL_MM)
                    continue;
                const double a = sqrt(cell->robust) * cell->error[k] / cell->sd[k],
                             b = sqrt(cell[-1].robust) * cell[-1].error[k] / cell[-1].sd[k];
                shared += a * b;
                own += (a * a + b * b) / 2;
            }
        model->correlation[k] = rc_clamp(shared / own * exp(RC_CELL_MM / RC_CORRELATION_MM), 0.2, 1);
    }
}

double rc_inflation(const rc_model *model, size_t residual)
{
    return 1 + RC_CORRELATED_CELLS * model->correlation[residual];
}
