/* How much each cell counts. The loss is that of Student's t, by reweighting, and its scale and the errors'
 * correlation are taken from the errors themselves. */
#pragma once

#include "fit/model.h"

/* Sets the capture's scatter, and each cell's standard deviations and robust weight. */
rc_status rc_weigh_cells(rc_model_capture *capture, size_t components, rc_error *err);
void rc_find_correlation(rc_model *model);

/* By how much the correlation inflates the variance of what is fitted to one kind of residual. Rows count for
 * that much less, so that the priors have their due. */
double rc_inflation(const rc_model *model, size_t residual);

static inline double rc_row_weight(const rc_model *model, const rc_model_capture *capture,
                                   const rc_model_cell *cell, size_t residual)
{
    return sqrt(capture->weight * cell->robust / rc_inflation(model, residual)) / cell->sd[residual];
}
