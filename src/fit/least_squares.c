#include "fit/least_squares.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

void rc_add_products(double *products, const float *rows, size_t count, size_t stride)
{
    RC_LANES_PICK(rc_add_lower_products)(products, rows, count, stride);
    for (size_t i = 0; i < stride; i++)
        for (size_t j = 0; j < i; j++)
            products[j * stride + i] = products[i * stride + j];
}

bool rc_factorise(double *matrix, size_t size)
{
    if (size == 0)
        return true;
    gsl_matrix_view view = gsl_matrix_view_array(matrix, size, size);
    return gsl_linalg_cholesky_decomp1(&view.matrix) == GSL_SUCCESS && isfinite(matrix[size * size - 1]);
}

void rc_solve_factorised(double *right, const double *factor, size_t size)
{
    if (size == 0)
        return;
    const gsl_matrix_const_view matrix = gsl_matrix_const_view_array(factor, size, size);
    gsl_vector_view vector = gsl_vector_view_array(right, size);
    gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector); /* fails only on sizes that differ */
}
