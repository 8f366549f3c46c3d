/* Nonlinear least squares, through GSL. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t residual_count, parameter_count;
    /* Fills residuals[residual_count], and jacobian[residual_count][parameter_count] unless it is NULL. */
    void (*evaluate)(double *residuals, double *jacobian, const double *parameters, void *context);
    void *context;
    bool numeric_jacobian; /* `evaluate` is never asked for one */
    size_t max_iterations;
} rc_problem;

/* Moves `parameters` from their starting values to a minimum, or as far as max_iterations allow. */
rc_status rc_solve(double *parameters, const rc_problem *problem, rc_error *err);
