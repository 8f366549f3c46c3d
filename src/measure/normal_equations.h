/* Small weighted linear least squares, a row at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { RC_MAX_UNKNOWNS = 10 };

/* Start with {.count = ...}. */
typedef struct {
    size_t count;
    double products[RC_MAX_UNKNOWNS][RC_MAX_UNKNOWNS]; /* the lower triangle */
    double right[RC_MAX_UNKNOWNS];
} rc_normal_equations;

static inline void rc_normal_add(rc_normal_equations *equations, const double *row, double value,
                                 double weight)
{
    for (size_t i = 0; i < equations->count; i++) {
        const double weighted = weight * row[i];
        equations->right[i] += weighted * value;
#pragma omp simd
        for (size_t j = 0; j < (i | 1) + 1;
             j++) /* in pairs, for the vector unit: `row` has RC_MAX_UNKNOWNS values */
            equations->products[i][j] += weighted * row[j];
    }
}

/* Adds `damping` of each diagonal term to itself, and solves. False when the rows do not determine the
 * unknowns. */
bool rc_normal_solve(double *unknowns, rc_normal_equations *equations, double damping);
