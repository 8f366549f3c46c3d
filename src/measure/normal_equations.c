#include "measure/normal_equations.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

bool rc_normal_solve(double *unknowns, rc_normal_equations *equations, double damping)
{
    const size_t count = equations->count;
    for (size_t i = 0; i < count; i++)
        equations->products[i][i] += damping * equations->products[i][i] + 1e-12;
    gsl_matrix_view products =
        gsl_matrix_view_array_with_tda(equations->products[0], count, count, RC_MAX_UNKNOWNS);
    gsl_vector_view right = gsl_vector_view_array(equations->right, count),
                    out = gsl_vector_view_array(unknowns, count);
    return gsl_linalg_cholesky_decomp1(&products.matrix) == GSL_SUCCESS &&
           gsl_linalg_cholesky_solve(&products.matrix, &right.vector, &out.vector) == GSL_SUCCESS &&
           isfinite(unknowns[0]);
}
