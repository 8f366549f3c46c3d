/* Finding the place in a cube that gives a colour, a colour to a lane. For the *.lanes.c files here. */
#pragma once

#include "colour/grade_lanes.h"

/* Over the three channels or axes, unrolled so that their vectors stay in registers. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define EACH(index) _Pragma("GCC unroll 3") for (int index = 0; (index) < 3; (index)++)

enum { ABREAST = 4 }; /* vectors that go through each stage of a step together, so that their waits overlap */
static const float solved_codes = 0.002F;
static const float reachable_codes = 0.04F; /* leaves room for rounding below the promised 0.05 */

typedef struct {
    rc_lanes at[3][3];
} matrix;

typedef struct {
    rc_lanes place[3], error[3], cost;
    matrix slope;        /* [channel][axis], codes per node */
    rc_int_lanes spills; /* a channel that should be at 0 is not */
} trial;

/* One vector of colours. Every member is a vector, so that a colour can move to another lane. */
typedef struct {
    rc_int_lanes index; /* in the caller's arrays; negative in a spare lane */
    rc_int_lanes flags, active, retried;
    rc_lanes target[3], weight[3]; /* the cube's output, and codes per unit of it */
    rc_int_lanes zero[3];          /* clipped low */
    rc_lanes grey[2];              /* other places to start from */
    rc_lanes damping;
    trial best;
    rc_lanes earlier_place[3], earlier_cost; /* the best before a retry */
} group;

typedef struct {
    const rc_grade *grade;
    /* A channel at 0 is held at no light and its error is ignored, or else it may be anywhere on the toe. */
    bool toe_is_open;
} limits;

RC_LANES_INLINE rc_lanes only(rc_int_lanes where, rc_lanes value)
{
    return (rc_lanes)(where & (rc_int_lanes)value);
}

RC_LANES_INLINE rc_lanes highest_place(const group *g, const limits *within, int axis)
{
    return rc_lanes_select(g->zero[axis] & (within->toe_is_open ? 0 : -1),
                           rc_lanes_all(within->grade->darkest[axis]),
                           rc_lanes_all(within->grade->brightest[axis]));
}

RC_LANES_INLINE rc_cells confine(rc_lanes place[3], const group *g, const limits *within)
{
    EACH (c)
        place[c] = rc_lanes_min(rc_lanes_max(place[c], rc_lanes_all(within->grade->darkest[c])),
                                highest_place(g, within, c));
    return rc_cells_at(&within->grade->lut.cube, place);
}

/* Returns the determinant, by which `out` is still to be divided to be the inverse. */
RC_LANES_INLINE rc_lanes adjugate(matrix *out, const matrix *m)
{
    EACH (i)
        EACH (j) {
            const int a = (j + 1) % 3, b = (j + 2) % 3, c = (i + 1) % 3, d = (i + 2) % 3;
            out->at[i][j] = m->at[a][c] * m->at[b][d] - m->at[a][d] * m->at[b][c];
        }
    return m->at[0][0] * out->at[0][0] + m->at[0][1] * out->at[1][0] + m->at[0][2] * out->at[2][0];
}

/* Moves each active colour from its `best.place` to its solution. Colours may change lanes and groups. */
void RC_LANES_NAME(rc_descent_solve)(group *groups, int count, const rc_grade *grade);
/* Fills in the trial of each active colour at its `best.place`. */
void RC_LANES_NAME(rc_descent_evaluate)(group *groups, int count, limits within);
