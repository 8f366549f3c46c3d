#include "fit/solver.h"

#include <gsl/gsl_multifit_nlinear.h>
#include <stdlib.h>

typedef struct {
    const rc_problem *problem;
    double *spare_residuals;
} solver_state;

static int residuals_at(const gsl_vector *x, void *context, gsl_vector *f)
{
    /* For finite differences, `f` is a column of the Jacobian and has its stride. */
    const solver_state *state = context;
    state->problem->evaluate(state->spare_residuals, NULL, x->data, state->problem->context);
    const gsl_vector_view residuals = gsl_vector_view_array(state->spare_residuals, f->size);
    return gsl_vector_memcpy(f, &residuals.vector);
}

static int jacobian_at(const gsl_vector *x, void *context, gsl_matrix *jacobian)
{
    const solver_state *state = context;
    state->problem->evaluate(state->spare_residuals, jacobian->data, x->data, state->problem->context);
    return GSL_SUCCESS;
}

static int iterate(double *parameters, gsl_multifit_nlinear_workspace *workspace, solver_state *state)
{
    const rc_problem *problem = state->problem;
    gsl_multifit_nlinear_fdf function = {
        .f = residuals_at,
        .df = problem->numeric_jacobian ? NULL : jacobian_at,
        .n = problem->residual_count,
        .p = problem->parameter_count,
        .params = state,
    };
    gsl_vector_view start = gsl_vector_view_array(parameters, problem->parameter_count);
    int status = gsl_multifit_nlinear_init(&start.vector, &function, workspace), reason;
    for (size_t i = 0; i < problem->max_iterations && status == GSL_SUCCESS; i++) {
        status = gsl_multifit_nlinear_iterate(workspace);
        if (status == GSL_SUCCESS &&
            gsl_multifit_nlinear_test(1e-6, 1e-9, 0, &reason, workspace) == GSL_SUCCESS)
            break;
    }
    /* "No progress" is what a start that is already the minimum gives. */
    if (status != GSL_SUCCESS && status != GSL_ENOPROG)
        return status;
    return gsl_vector_memcpy(&start.vector, gsl_multifit_nlinear_position(workspace));
}

rc_status rc_solve(double *parameters, const rc_problem *problem, rc_error *err)
{
    if (problem->parameter_count == 0)
        return RC_OK;
    /* Every parameter has a prior, so the normal equations are well conditioned; their product runs on
     * OpenBLAS. */
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.solver = gsl_multifit_nlinear_solver_cholesky;
    gsl_multifit_nlinear_workspace *workspace = gsl_multifit_nlinear_alloc(
        gsl_multifit_nlinear_trust, &settings, problem->residual_count, problem->parameter_count);
    solver_state state = {problem, calloc(problem->residual_count, sizeof(double))};
    const int status =
        workspace && state.spare_residuals ? iterate(parameters, workspace, &state) : GSL_ENOMEM;
    free(state.spare_residuals);
    if (workspace)
        gsl_multifit_nlinear_free(workspace);
    if (status == GSL_ENOMEM)
        return rc_fail_memory(err);
    return status == GSL_SUCCESS ? RC_OK
                                 : rc_fail(err, RC_ERR_DATA, "the solver failed: %s", gsl_strerror(status));
}
