/* The inverse of the display transform: bounded Levenberg-Marquardt over the cube, a colour to a lane, with
 * errors in 8-bit codes. Only steps that lower the error are taken, so it cannot oscillate. */
#include "colour/grade_lanes.h"

/* Over the three channels or axes, unrolled so that their vectors stay in registers. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define EACH(index) _Pragma("GCC unroll 3") for (int index = 0; (index) < 3; (index)++)

enum { MOST_STEPS = 40 };
static const float solved_codes = 0.002F;
static const float reachable_codes = 0.04F; /* leaves room for rounding below the promised 0.05 */
/* A colour is on a flat spot when half a code can move a scene channel by more than this share of the
 * brightest one, plus a floor that keeps the coarse codes next to black from counting. */
static const float flat_share = 0.15F, flat_floor = 0.005F;

typedef struct {
    const rc_grade *grade;
    rc_lanes target[3], weight[3]; /* the cube's output, and codes per unit of it */
    rc_lanes low[3], high[3];      /* bounds on the place */
    rc_int_lanes zero[3]; /* clipped low: the channel is held at no light, and its error is ignored */
    rc_node value[RC_LANE_COUNT], slope[3][RC_LANE_COUNT]; /* the latest reading of the cube */
} problem;

typedef struct {
    rc_lanes at[3][3];
} matrix;

typedef struct {
    rc_lanes place[3], error[3], cost;
    matrix slope; /* [channel][axis], codes per node */
} trial;

RC_LANES_INLINE rc_lanes only(rc_int_lanes where, rc_lanes value)
{
    return (rc_lanes)(where & (rc_int_lanes)value);
}

/* From a node for each lane to a vector for each channel. */
RC_LANES_INLINE void lanes_from_nodes(rc_lanes out[3], const rc_node nodes[RC_LANE_COUNT])
{
    const float *values = (const float *)nodes;
    float planes[4][RC_LANE_COUNT];
#pragma omp simd
    for (size_t i = 0; i < RC_LANE_COUNT; i++) {
        planes[0][i] = values[4 * i];
        planes[1][i] = values[4 * i + 1];
        planes[2][i] = values[4 * i + 2];
        planes[3][i] = values[4 * i + 3];
    }
    out[0] = rc_lanes_load(planes[0]);
    out[1] = rc_lanes_load(planes[1]);
    out[2] = rc_lanes_load(planes[2]);
}

/* Fills in the rest of a trial from its place. Lanes that are not `wanted` get stale numbers. */
static void evaluate(trial *t, problem *p, rc_int_lanes wanted)
{
    const rc_lut_table cube = p->grade->lut.cube;
    EACH (c)
        t->place[c] = rc_lanes_min(rc_lanes_max(t->place[c], p->low[c]), p->high[c]);
    const rc_cells cells = rc_cells_at(&cube, t->place);
    unsigned lanes = 0;
#pragma omp simd reduction(| : lanes)
    for (int lane = 0; lane < RC_LANE_COUNT; lane++)
        lanes |= (unsigned)wanted[lane] & 1U << lane;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const rc_node_point point = rc_cells_read(&cube, &cells, lane);
        p->value[lane] = point.value;
        EACH (axis)
            p->slope[axis][lane] = point.slope[axis];
    }
    rc_lanes channels[3], cost = {0};
    lanes_from_nodes(channels, p->value);
    EACH (c) {
        t->error[c] = (channels[c] - p->target[c]) * p->weight[c];
        cost += only(~p->zero[c], t->error[c] * t->error[c]);
    }
    t->cost = cost;
    EACH (axis) {
        lanes_from_nodes(channels, p->slope[axis]);
        EACH (c)
            t->slope.at[c][axis] = only(~p->zero[c], channels[c] * p->weight[c]);
    }
}

RC_LANES_INLINE void take(trial *best, const trial *next, rc_int_lanes where)
{
    best->cost = rc_lanes_select(where, next->cost, best->cost);
    EACH (c) {
        best->place[c] = rc_lanes_select(where, next->place[c], best->place[c]);
        best->error[c] = rc_lanes_select(where, next->error[c], best->error[c]);
        EACH (axis)
            best->slope.at[c][axis] =
                rc_lanes_select(where, next->slope.at[c][axis], best->slope.at[c][axis]);
    }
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

/* An axis that the error presses against its bound is held there while the others move. */
RC_LANES_INLINE void propose(rc_lanes place[3], const problem *p, const trial *from, rc_lanes damping)
{
    matrix slope, normal, inverse;
    rc_lanes gradient[3], step[3];
    EACH (i) {
        rc_lanes sum = {0};
        EACH (c)
            sum += from->slope.at[c][i] * from->error[c];
        const rc_int_lanes moves = from->place[i] != rc_lanes_select(sum > 0, p->low[i], p->high[i]);
        gradient[i] = only(moves, sum);
        EACH (c)
            slope.at[c][i] = only(moves, from->slope.at[c][i]);
    }
    EACH (i) {
        EACH (j)
            normal.at[i][j] = slope.at[0][i] * slope.at[0][j] + slope.at[1][i] * slope.at[1][j] +
                              slope.at[2][i] * slope.at[2][j];
        normal.at[i][i] += normal.at[i][i] * damping + 1e-6F;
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
        1 / rc_lanes_max(determinant, longest * (8 / (float)(p->grade->lut.cube.size - 1)));
    EACH (i)
        place[i] = from->place[i] - scale * step[i];
}

/* Improves `best` from its place. */
static void descend(trial *best, problem *p, rc_int_lanes active)
{
    evaluate(best, p, active);
    rc_lanes damping = rc_lanes_all(1e-6F);
    for (int step = 0; step < MOST_STEPS; step++) {
        active &= best->cost > solved_codes * solved_codes;
        if (!rc_lanes_any(active))
            break;
        trial next;
        propose(next.place, p, best, damping);
        evaluate(&next, p, active);
        const rc_lanes gain = best->cost - next.cost;
        take(best, &next, active & (gain > 0));
        damping = rc_lanes_select(gain > 0, rc_lanes_max(damping * 0.1F, rc_lanes_all(1e-6F)),
                                  rc_lanes_max(damping * 6, rc_lanes_all(0.05F)));
        active &= (rc_lanes_abs(gain) > 1e-4F * best->cost) & (damping < 500);
    }
}

/* Starts each channel where grey shows its code. */
static void pose(problem *p, rc_lanes start[3], const rc_lanes code[3])
{
    const rc_grade *grade = p->grade;
    for (int c = 0; c < 3; c++) {
        const rc_lanes aim = rc_lanes_min(code[c], rc_lanes_all(RC_TOP_CODE));
        const rc_int_lanes nearest = rc_ints_from_lanes(rc_lanes_max(aim, rc_lanes_all(1)) + 0.5F);
        float weight[RC_LANE_COUNT], place[RC_LANE_COUNT];
#pragma GCC unroll 16
        for (int lane = 0; lane < RC_LANE_COUNT; lane++) {
            weight[lane] = grade->codes_per_output[nearest[lane]];
            place[lane] = grade->grey_place[c][nearest[lane]];
        }
        p->target[c] =
            rc_lanes_encode(grade->encodings.out, rc_lanes_decode(RC_ENCODING_SRGB, aim * (1 / 255.0F)));
        p->weight[c] = rc_lanes_load(weight);
        p->zero[c] = aim == 0;
        p->low[c] = rc_lanes_all(grade->darkest[c]);
        p->high[c] = rc_lanes_select(p->zero[c], p->low[c], rc_lanes_all(grade->brightest[c]));
        start[c] = rc_lanes_load(place);
    }
}

/* A descent can end on a plateau or in a fold, so one that misses is tried again from two greys, where
 * grades behave best: those of its middle and its brightest channel. */
static void solve(trial *best, problem *p, const rc_lanes start[3], rc_int_lanes used)
{
    EACH (c)
        best->place[c] = start[c];
    descend(best, p, used);
    for (int attempt = 0; attempt < 2; attempt++) {
        const rc_int_lanes missed = used & (best->cost > reachable_codes * reachable_codes);
        if (!rc_lanes_any(missed))
            return;
        trial again;
        EACH (c)
            again.place[c] = attempt ? rc_lanes_max(start[0], rc_lanes_max(start[1], start[2]))
                                     : (start[0] + start[1] + start[2]) * (1 / 3.0F);
        descend(&again, p, missed);
        take(best, &again, missed & (again.cost < 0.9F * best->cost));
    }
}

RC_LANES_INLINE rc_lanes places_from_scene(const rc_grade *grade, int channel, rc_lanes scene)
{
    return rc_places_from_input(grade, channel, rc_lanes_encode(grade->encodings.in, scene));
}

static rc_lanes scene_from_places(const rc_grade *grade, int channel, rc_lanes place)
{
    const rc_lut_table *curve = &grade->lut.curve;
    rc_lanes signal = place / grade->places_per_input[channel] + (float)grade->lut.cube.low[channel];
    for (int lane = 0; curve->size && lane < RC_LANE_COUNT; lane++)
        signal[lane] = (float)rc_table_input(curve, channel, rc_curve_place(curve, channel, signal[lane]));
    return only(place > grade->darkest[channel],
                rc_lanes_clamp(rc_lanes_decode(grade->encodings.in, signal), 0, RC_BRIGHTEST_SCENE));
}

/* Where half a code can move a place by more than its `room`, or the cube folds over. `shift` receives the
 * move for half a code up in every channel. */
RC_LANES_INLINE rc_int_lanes is_loose(rc_lanes shift[3], const matrix *slope, const rc_lanes room[3])
{
    matrix inverse;
    const rc_lanes determinant = adjugate(&inverse, slope), half = 0.5F / determinant;
    rc_int_lanes firm = determinant > 0;
    EACH (i) {
        const rc_lanes *row = inverse.at[i];
        shift[i] = half * (row[0] + row[1] + row[2]);
        firm &= half * (rc_lanes_abs(row[0]) + rc_lanes_abs(row[1]) + rc_lanes_abs(row[2])) < room[i];
    }
    return ~firm;
}

/* Light on a plateau rounds to a code whose solution lies beside the plateau, so the cells half a code
 * brighter and darker are judged too. */
static rc_int_lanes is_flat(problem *p, const trial *best, const rc_lanes scene[3], rc_int_lanes wanted)
{
    const rc_lut_table *cube = &p->grade->lut.cube;
    const rc_lanes allowed =
        flat_share * rc_lanes_max(scene[0], rc_lanes_max(scene[1], scene[2])) + flat_floor;
    rc_lanes room[3], shift[3], unused[3];
    EACH (c) {
        const rc_lanes above = places_from_scene(p->grade, c, scene[c] + allowed) - best->place[c];
        const rc_lanes below = best->place[c] - places_from_scene(p->grade, c, scene[c] - allowed);
        room[c] = rc_lanes_select(scene[c] > allowed, rc_lanes_min(above, below), above);
    }
    rc_int_lanes flat = wanted & is_loose(shift, &best->slope, room);
    const rc_int_lanes home = rc_cells_at(cube, best->place).node;
    for (int side = -1; side <= 1; side += 2) {
        trial beside;
        EACH (c)
            beside.place[c] =
                rc_lanes_clamp(best->place[c] + (float)side * shift[c], 0, (float)(cube->size - 1));
        const rc_int_lanes crosses = wanted & ~flat & (rc_cells_at(cube, beside.place).node != home);
        if (!rc_lanes_any(crosses))
            continue;
        evaluate(&beside, p, crosses);
        flat |= crosses & is_loose(unused, &beside.slope, room);
    }
    return flat;
}

static rc_int_lanes is_repeated(const rc_grade *grade, const rc_lanes code[3])
{
    rc_int_lanes repeated = {0};
    for (int c = 0; grade->turns_back && c < 3; c++) {
        const rc_int_lanes nearest = rc_ints_from_lanes(code[c] + 0.5F);
        for (int lane = 0; lane < RC_LANE_COUNT; lane++)
            repeated[lane] |= -(int32_t)grade->repeated[c][nearest[lane]];
    }
    return repeated;
}

void RC_LANES_NAME(rc_invert_batch)(rc_inverse_batch *batch, const rc_grade *grade)
{
    static const float lane_numbers[RC_MAX_LANE_COUNT] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                          8, 9, 10, 11, 12, 13, 14, 15};
    problem p = {.grade = grade};
    for (int first = 0; first < batch->count; first += RC_LANE_COUNT) {
        const rc_int_lanes used = rc_lanes_load(lane_numbers + first) < (float)batch->count;
        rc_lanes code[3], start[3], scene[3];
        EACH (c)
            code[c] = rc_lanes_load(batch->code[c] + first);
        pose(&p, start, code);
        trial best;
        solve(&best, &p, start, used);
        rc_int_lanes flags = {0}, reached = best.cost <= reachable_codes * reachable_codes;
        for (int c = 0; c < 3; c++) {
            scene[c] = scene_from_places(grade, c, best.place[c]);
            rc_lanes_store(batch->scene[c] + first, scene[c]);
            flags |=
                (p.zero[c] & RC_INVERSE_CLIPPED_LOW) | ((code[c] > RC_TOP_CODE) & RC_INVERSE_CLIPPED_HIGH);
            reached &= ~p.zero[c] | (best.error[c] < 0.5F);
            if (grade->lut.curve.size) /* one that turns back may not lead to this place again */
                reached &= rc_lanes_abs(places_from_scene(grade, c, scene[c]) - best.place[c]) *
                               rc_lanes_abs(best.slope.at[c][c]) <
                           solved_codes;
        }
        flags |= ~reached & RC_INVERSE_UNREACHABLE;
        flags |= (flags == 0) & is_repeated(grade, code) & RC_INVERSE_FLAT;
        flags |= is_flat(&p, &best, scene, used & (flags == 0)) & RC_INVERSE_FLAT;
        memcpy(batch->flags + first, &flags, sizeof flags);
    }
}
