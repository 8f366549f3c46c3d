/* Bounded Levenberg-Marquardt over the cube, with errors in 8-bit codes. Only steps that lower the error are
 * taken, so it cannot oscillate. Most colours take three steps and a few take a hundred, so those still at
 * work are moved together between steps. */
#include "colour/descent.h"

enum { MOST_STEPS = 40 };
/* What a channel at 0 may show, with room below the 0.5 that rounds up. */
static const float toe_codes = 0.4F;

/* The cube around each lane's place, a node to a lane in the order that lanes_from_nodes takes. */
typedef struct {
    _Alignas(rc_lanes) rc_node value[RC_LANE_COUNT];
    rc_node slope[3][RC_LANE_COUNT];
} reading;

RC_LANES_INLINE void read_cube(reading *out, const rc_lut_table *cube, const rc_cells *cells)
{
#pragma GCC unroll 16
    for (int lane = 0; lane < RC_LANE_COUNT; lane++) {
        const rc_node_point point = rc_cells_read(cube, cells, lane);
        const int slot = lane % 4 * (RC_LANE_COUNT / 4) + lane / 4;
        out->value[slot] = point.value;
        EACH (axis)
            out->slope[axis][slot] = point.slope[axis];
    }
}

/* From each four lanes, two of `a` and two of `b`: one quick instruction at any width. */
#define FOUR(first, i, j)                                                                                    \
    (first) + (i), (first) + (j), RC_LANE_COUNT + (first) + (i), RC_LANE_COUNT + (first) + (j)
#define FOURS_x4(i, j) FOUR(0, i, j)
#define FOURS_x8(i, j) FOUR(0, i, j), FOUR(4, i, j)
#define FOURS_x16(i, j) FOUR(0, i, j), FOUR(4, i, j), FOUR(8, i, j), FOUR(12, i, j)
#define PAIRS(a, b, i, j) __builtin_shufflevector(a, b, RC_LANES_NAME(FOURS)(i, j))

/* From a node for each lane to a vector for each channel. */
RC_LANES_INLINE void lanes_from_nodes(rc_lanes out[3], const rc_node nodes[RC_LANE_COUNT])
{
    const float *values = (const float *)nodes;
    const size_t row = RC_LANE_COUNT;
    const rc_lanes a = rc_lanes_load(values), b = rc_lanes_load(values + row);
    const rc_lanes c = rc_lanes_load(values + 2 * row), d = rc_lanes_load(values + 3 * row);
    out[0] = PAIRS(PAIRS(a, b, 0, 1), PAIRS(c, d, 0, 1), 0, 2);
    out[1] = PAIRS(PAIRS(a, b, 0, 1), PAIRS(c, d, 0, 1), 1, 3);
    out[2] = PAIRS(PAIRS(a, b, 2, 3), PAIRS(c, d, 2, 3), 0, 2);
}

/* Fills in all of a trial but its place. */
RC_LANES_INLINE void evaluate(trial *t, const group *g, const limits *within, const reading *read)
{
    const float ignored = within->toe_is_open ? toe_codes : INFINITY;
    rc_lanes channels[3];
    rc_int_lanes counts[3];
    t->cost = (rc_lanes){0};
    t->spills = (rc_int_lanes){0};
    lanes_from_nodes(channels, read->value);
    EACH (c) {
        const rc_lanes error = (channels[c] - g->target[c]) * g->weight[c];
        counts[c] = ~g->zero[c] | (error > ignored);
        t->error[c] = only(counts[c], error - only(g->zero[c], rc_lanes_all(toe_codes)));
        t->cost += t->error[c] * t->error[c];
        t->spills |= g->zero[c] & (error >= 0.5F);
    }
    EACH (axis) {
        lanes_from_nodes(channels, read->slope[axis]);
        EACH (c)
            t->slope.at[c][axis] = only(counts[c], channels[c] * g->weight[c]);
    }
}

RC_LANES_INLINE void take(trial *best, const trial *next, rc_int_lanes where)
{
    best->cost = rc_lanes_select(where, next->cost, best->cost);
    best->spills = (where & next->spills) | (~where & best->spills);
    EACH (c) {
        best->place[c] = rc_lanes_select(where, next->place[c], best->place[c]);
        best->error[c] = rc_lanes_select(where, next->error[c], best->error[c]);
        EACH (axis)
            best->slope.at[c][axis] =
                rc_lanes_select(where, next->slope.at[c][axis], best->slope.at[c][axis]);
    }
}

/* An axis that the error presses against its bound is held there while the others move. */
RC_LANES_INLINE void propose(rc_lanes place[3], const group *g, const limits *within)
{
    const trial *from = &g->best;
    matrix slope, normal, inverse;
    rc_lanes gradient[3], step[3];
    EACH (i) {
        rc_lanes sum = {0};
        EACH (c)
            sum += from->slope.at[c][i] * from->error[c];
        const rc_int_lanes moves =
            from->place[i] !=
            rc_lanes_select(sum > 0, rc_lanes_all(within->grade->darkest[i]), highest_place(g, within, i));
        gradient[i] = only(moves, sum);
        EACH (c)
            slope.at[c][i] = only(moves, from->slope.at[c][i]);
    }
    EACH (i) {
        EACH (j)
            normal.at[i][j] = slope.at[0][i] * slope.at[0][j] + slope.at[1][i] * slope.at[1][j] +
                              slope.at[2][i] * slope.at[2][j];
        normal.at[i][i] += normal.at[i][i] * g->damping + 1e-6F;
    }
    const rc_lanes determinant = adjugate(&inverse, &normal);
    rc_lanes longest = {0};
    EACH (i) {
        step[i] =
            inverse.at[i][0] * gradient[0] + inverse.at[i][1] * gradient[1] + inverse.at[i][2] * gradient[2];
        longest = rc_lanes_max(rc_lanes_abs(step[i]), longest);
    }
    /* No step is longer than an eighth of the cube: about two stops of LogC3. */
    const rc_lanes scale =
        1 / rc_lanes_max(determinant, longest * (8 / (float)(within->grade->lut.cube.size - 1)));
    EACH (i)
        place[i] = from->place[i] - scale * step[i];
}

/* Takes a better trial, or any that is the first, and decides whether to go on. */
RC_LANES_INLINE void judge(group *g, const trial *next, bool is_first)
{
    if (is_first) {
        take(&g->best, next, g->active);
        g->damping = rc_lanes_all(1e-6F);
    } else {
        const rc_lanes gain = g->best.cost - next->cost;
        take(&g->best, next, g->active & (gain > 0));
        g->damping = rc_lanes_select(gain > 0, rc_lanes_max(g->damping * 0.1F, rc_lanes_all(1e-6F)),
                                     rc_lanes_max(g->damping * 6, rc_lanes_all(0.05F)));
        g->active &= (rc_lanes_abs(gain) > 1e-4F * g->best.cost) & (g->damping < 500);
    }
    g->active &= g->best.cost > solved_codes * solved_codes;
}

/* One step of each active colour. The first only evaluates its place. */
static void step(group *all, int count, limits within, bool is_first)
{
    const rc_lut_table cube = within.grade->lut.cube;
    for (int first = 0; first < count; first += ABREAST) {
        group *groups = all + first;
        const int abreast = rc_min_int(count - first, ABREAST);
        rc_lanes places[ABREAST][3];
        rc_cells cells[ABREAST];
        reading reads[ABREAST];
        for (int i = 0; i < abreast; i++) {
            if (is_first)
                memcpy(places[i], groups[i].best.place, sizeof places[i]);
            else
                propose(places[i], &groups[i], &within);
        }
        for (int i = 0; i < abreast; i++)
            cells[i] = confine(places[i], &groups[i], &within);
        for (int i = 0; i < abreast; i++)
            read_cube(&reads[i], &cube, &cells[i]);
        for (int i = 0; i < abreast; i++) {
            trial next;
            EACH (c)
                next.place[c] = places[i][c];
            evaluate(&next, &groups[i], &within, &reads[i]);
            judge(&groups[i], &next, is_first);
        }
    }
}

static void swap_colours(group *groups, unsigned a, unsigned b)
{
    char *one = (char *)&groups[a / RC_LANE_COUNT] + a % RC_LANE_COUNT * sizeof(float);
    char *other = (char *)&groups[b / RC_LANE_COUNT] + b % RC_LANE_COUNT * sizeof(float);
#pragma GCC unroll 64
    for (size_t at = 0; at < sizeof(group); at += sizeof(rc_lanes)) {
        uint32_t held = 0;
        memcpy(&held, one + at, sizeof held);
        memcpy(one + at, other + at, sizeof held);
        memcpy(other + at, &held, sizeof held);
    }
}

/* Returns how many of the first groups now hold all the active colours. */
static int gather_active(group *groups, int count)
{
    rc_int_lanes tally = {0};
    for (int i = 0; i < count; i++)
        tally -= groups[i].active;
    int active = 0;
    for (int lane = 0; lane < RC_LANE_COUNT; lane++)
        active += tally[lane];
    const int needed = (active + RC_LANE_COUNT - 1) / RC_LANE_COUNT;
    if (!needed || 4 * needed > 3 * count) /* moving a colour costs about as much as a step */
        return needed ? count : 0;
    uint16_t places[RC_INVERSE_BATCH + 1]; /* the idle lanes in front, then the active ones behind */
    unsigned listed = 0, idle = 0;
    for (int i = 0; i < count; i++) {
        for (int lane = 0; lane < RC_LANE_COUNT; lane++) {
            places[listed] = (uint16_t)(i * RC_LANE_COUNT + lane);
            listed += (groups[i].active[lane] != 0) == (i >= needed);
        }
        idle = i < needed ? listed : idle;
    }
    for (unsigned i = idle; i < listed; i++)
        swap_colours(groups, places[i - idle], places[i]);
    return needed;
}

/* Improves each active colour from its place. */
static void descend(group *groups, int count, limits within)
{
    for (int taken = 0; count && taken <= MOST_STEPS; taken++) {
        step(groups, count, within, taken == 0);
        count = gather_active(groups, count);
    }
}

typedef enum { OPEN_TOE, MIDDLE_GREY, BRIGHTEST_GREY, RETRIES } retry_kind;

/* A descent can miss because a channel at 0 holds some light, which shows in the others. It can also end on a
 * plateau or in a fold, and is then tried from greys, where grades behave best. */
static void retry(group *groups, int count, const rc_grade *grade, retry_kind kind)
{
    for (group *g = groups; g < groups + count; g++) {
        g->active = (g->index >= 0) & (g->best.cost > reachable_codes * reachable_codes);
        if (kind == OPEN_TOE)
            g->active &= g->zero[0] | g->zero[1] | g->zero[2];
    }
    count = gather_active(groups, count);
    for (group *g = groups; g < groups + count; g++) {
        g->retried = g->active;
        g->earlier_cost = g->best.cost;
        EACH (c) {
            g->earlier_place[c] = g->best.place[c];
            if (kind != OPEN_TOE)
                g->best.place[c] = rc_lanes_select(g->active, g->grey[kind - MIDDLE_GREY], g->best.place[c]);
        }
    }
    descend(groups, count, (limits){grade, kind == OPEN_TOE});
    for (group *g = groups; g < groups + count; g++) {
        const rc_lanes to_beat =
            kind == OPEN_TOE ? rc_lanes_all(reachable_codes * reachable_codes) : 0.9F * g->earlier_cost;
        g->active = g->retried & ~(g->best.cost < to_beat);
        EACH (c)
            g->best.place[c] = rc_lanes_select(g->active, g->earlier_place[c], g->best.place[c]);
    }
    step(groups, count, (limits){grade, false}, true);
}

void RC_LANES_NAME(rc_descent_solve)(group *groups, int count, const rc_grade *grade)
{
    descend(groups, count, (limits){grade, false});
    for (retry_kind kind = 0; kind < RETRIES; kind++)
        retry(groups, count, grade, kind);
}

void RC_LANES_NAME(rc_descent_evaluate)(group *groups, int count, limits within)
{
    step(groups, count, within, true);
}
