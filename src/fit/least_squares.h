/* The normal equations of a tall, narrow problem. Matrices are row-major. */
#pragma once

#include "base/lanes.h"
#include <stddef.h>

/* How far apart rows of `columns` floats lie: a whole number of vectors. */
static inline size_t rc_row_stride(size_t columns)
{
    return (columns + RC_MAX_LANE_COUNT - 1) / RC_MAX_LANE_COUNT * RC_MAX_LANE_COUNT;
}

/* Adds the sum over `count` rows of row x row' to products[stride][stride]. With the residual as one of the
 * columns, this gives the right-hand side too. */
void rc_add_products(double *products, const float *rows, size_t count, size_t stride);
RC_LANES_DECLARE(void, rc_add_lower_products,
                 (double *products, const float *rows, size_t count, size_t stride));

/* Replaces the symmetric matrix[size][size] with its Cholesky factor. False unless it is positive definite.
 */
bool rc_factorise(double *matrix, size_t size);
/* Replaces right[size] with the solution. */
void rc_solve_factorised(double *right, const double *factor, size_t size);
