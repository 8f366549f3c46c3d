/* The inverse of the display transform: bounded Levenberg-Marquardt over the cube, a colour to a lane, with
 * errors in 8-bit codes. Only steps that lower the error are taken, so it cannot oscillate. Most colours take
 * three steps and a few take a hundred, so those still at work are moved together between steps. */
#include "colour/grade_lanes.h"

/* Over the three channels or axes, unrolled so that their vectors stay in registers. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define EACH(index) _Pragma("GCC unroll 3") for (int index = 0; (index) < 3; (index)++)

enum { MOST_STEPS = 40 };
enum { ABREAST = 4 }; /* vectors that go through each stage of a step together, so that their waits overlap */
static const float solved_codes = 0.002F;
static const float reachable_codes = 0.04F; /* leaves room for rounding below the promised 0.05 */
static const float toe_codes =
    0.4F; /* what a channel at 0 may show, with room below the 0.5 that rounds up */
/* A colour is on a flat spot when half a code can move a scene channel by more than this share of the
 * brightest one, plus a floor that keeps the coarse codes next to black from counting. */
static const float flat_share = 0.15F, flat_floor = 0.005F;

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

/* The cube around each lane's place, a node to a lane in the order that lanes_from_nodes takes. */
typedef struct {
    _Alignas(rc_lanes) rc_node value[RC_LANE_COUNT];
    rc_node slope[3][RC_LANE_COUNT];
} reading;

RC_LANES_INLINE rc_lanes only(rc_int_lanes where, rc_lanes value)
{
    return (rc_lanes)(where & (rc_int_lanes)value);
}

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

/* Takes the colours from `first` on, and starts each channel where grey shows its code. */
static void pose(group *g, const rc_grade *grade, const rc_inverse_batch *batch, int first)
{
    static const int32_t lane_numbers[RC_MAX_LANE_COUNT] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                            8, 9, 10, 11, 12, 13, 14, 15};
    g->flags = (rc_int_lanes){0};
    g->best = (trial){0};
    memcpy(&g->index, lane_numbers, sizeof g->index);
    g->index = (g->index + first) | (g->index + first >= batch->count);
    g->active = g->index >= 0;
    rc_lanes code[3], *start = g->best.place;
    EACH (c) {
        code[c] = only(g->active, rc_lanes_load(batch->code[c] + first));
        const rc_lanes aim = rc_lanes_min(code[c], rc_lanes_all(RC_TOP_CODE));
        const rc_int_lanes nearest = rc_ints_from_lanes(rc_lanes_max(aim, rc_lanes_all(1)) + 0.5F);
        float weight[RC_LANE_COUNT], place[RC_LANE_COUNT];
#pragma GCC unroll 16
        for (int lane = 0; lane < RC_LANE_COUNT; lane++) {
            weight[lane] = grade->codes_per_output[nearest[lane]];
            place[lane] = grade->grey_place[c][nearest[lane]];
        }
        g->target[c] =
            rc_lanes_encode(grade->encodings.out, rc_lanes_decode(RC_ENCODING_SRGB, aim * (1 / 255.0F)));
        g->weight[c] = rc_lanes_load(weight);
        g->zero[c] = aim == 0;
        g->flags |=
            (g->zero[c] & RC_INVERSE_CLIPPED_LOW) | ((code[c] > RC_TOP_CODE) & RC_INVERSE_CLIPPED_HIGH);
        start[c] = rc_lanes_load(place);
    }
    g->flags |= (g->flags == 0) & is_repeated(grade, code) & RC_INVERSE_FLAT;
    g->grey[0] = (start[0] + start[1] + start[2]) * (1 / 3.0F);
    g->grey[1] = rc_lanes_max(start[0], rc_lanes_max(start[1], start[2]));
}

RC_LANES_INLINE rc_lanes places_from_scene(const rc_grade *grade, int channel, rc_lanes scene)
{
    return rc_places_from_input(grade, channel, rc_lanes_encode(grade->encodings.in, scene));
}

RC_LANES_INLINE rc_lanes scene_from_places(const rc_grade *grade, int channel, rc_lanes place)
{
    const rc_lut_table *curve = &grade->lut.curve;
    rc_lanes signal = place / grade->places_per_input[channel] + (float)grade->lut.cube.low[channel];
    for (int lane = 0; curve->size && lane < RC_LANE_COUNT; lane++)
        signal[lane] = rc_curve_input(curve, channel, signal[lane]);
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

/* What is known of a group's solutions. */
typedef struct {
    rc_lanes scene[3];
    rc_lanes room[3];             /* how far each place may move before the colour counts as flat */
    rc_lanes beside[2][3];        /* the places half a code darker and brighter */
    rc_int_lanes is_elsewhere[2]; /* in another cell */
} solution;

RC_LANES_INLINE void read_solution(solution *out, group *g, const rc_grade *grade)
{
    const trial *best = &g->best;
    /* A clipped colour is no measurement anyway, and is reached if the light rounds to it. */
    rc_int_lanes rounds = (g->flags & (RC_INVERSE_CLIPPED_LOW | RC_INVERSE_CLIPPED_HIGH)) != 0;
    EACH (c)
        rounds &= rc_lanes_abs(best->error[c]) < 0.5F;
    rc_int_lanes reached = (rounds | (best->cost <= reachable_codes * reachable_codes)) & ~best->spills;
    EACH (c) {
        out->scene[c] = scene_from_places(grade, c, best->place[c]);
        if (grade->lut.curve.size) /* one that turns back may not lead to this place again */
            reached &= rc_lanes_abs(places_from_scene(grade, c, out->scene[c]) - best->place[c]) *
                           rc_lanes_abs(best->slope.at[c][c]) <
                       solved_codes;
    }
    g->flags = (g->flags & (reached | ~RC_INVERSE_FLAT)) | (~reached & RC_INVERSE_UNREACHABLE);
}

RC_LANES_INLINE void find_room(solution *found, const group *g, const rc_grade *grade)
{
    const rc_lanes *scene = found->scene;
    const rc_lanes allowed =
        flat_share * rc_lanes_max(scene[0], rc_lanes_max(scene[1], scene[2])) + flat_floor;
    EACH (c) {
        const rc_lanes above = places_from_scene(grade, c, scene[c] + allowed) - g->best.place[c];
        const rc_lanes below = g->best.place[c] - places_from_scene(grade, c, scene[c] - allowed);
        found->room[c] = rc_lanes_select(scene[c] > allowed, rc_lanes_min(above, below), above);
    }
}

RC_LANES_INLINE void look_beside(solution *found, group *g, const limits *within)
{
    rc_lanes shift[3];
    g->flags |= (g->flags == 0) & is_loose(shift, &g->best.slope, found->room) & RC_INVERSE_FLAT;
    const rc_int_lanes home = rc_cells_at(&within->grade->lut.cube, g->best.place).node;
    for (int side = 0; side < 2; side++) {
        EACH (c)
            found->beside[side][c] = g->best.place[c] + (side ? shift[c] : -shift[c]);
        found->is_elsewhere[side] = confine(found->beside[side], g, within).node != home;
    }
}

/* Light on a plateau rounds to a code whose solution lies beside the plateau, so the cells half a code darker
 * and brighter are judged too. Few colours have both in other cells, so the first pass takes either. */
static void flag_flat_beside(group *groups, const solution *found, int count, limits within, bool is_second)
{
    rc_int_lanes asked[ABREAST], any = {0};
    for (int i = 0; i < count; i++) {
        const rc_int_lanes down = found[i].is_elsewhere[0], up = found[i].is_elsewhere[1];
        any |= groups[i].active = asked[i] = (groups[i].flags == 0) & (is_second ? down & up : down | up);
        EACH (c)
            groups[i].best.place[c] =
                rc_lanes_select(is_second ? ~up : down, found[i].beside[0][c], found[i].beside[1][c]);
    }
    if (!rc_lanes_any(any))
        return;
    step(groups, count, within, true);
    rc_lanes unused[3];
    for (int i = 0; i < count; i++)
        groups[i].flags |=
            asked[i] & is_loose(unused, &groups[i].best.slope, found[i].room) & RC_INVERSE_FLAT;
}

/* Of up to ABREAST groups, whose trials it spoils. */
static void finish(float (*scenes)[3], uint8_t *flags, group *groups, int count, const rc_grade *grade)
{
    const limits within = {grade, false};
    solution found[ABREAST];
    for (int i = 0; i < count; i++)
        read_solution(&found[i], &groups[i], grade);
    for (int i = 0; i < count; i++)
        find_room(&found[i], &groups[i], grade);
    for (int i = 0; i < count; i++)
        look_beside(&found[i], &groups[i], &within);
    flag_flat_beside(groups, found, count, within, false);
    flag_flat_beside(groups, found, count, within, true);
    for (int i = 0; i < count; i++)
        for (int lane = 0; lane < RC_LANE_COUNT; lane++) {
            const int index = groups[i].index[lane];
            if (index < 0)
                continue;
            EACH (c)
                scenes[index][c] = found[i].scene[c][lane];
            flags[index] = (uint8_t)groups[i].flags[lane];
        }
}

void RC_LANES_NAME(rc_invert_colours)(float (*scenes)[3], uint8_t *flags, const rc_grade *grade,
                                      const rc_inverse_batch *batch)
{
    group groups[RC_INVERSE_BATCH / RC_LANE_COUNT];
    const int used = (batch->count + RC_LANE_COUNT - 1) / RC_LANE_COUNT;
    for (int i = 0; i < used; i++)
        pose(&groups[i], grade, batch, i * RC_LANE_COUNT);
    descend(groups, used, (limits){grade, false});
    for (retry_kind kind = 0; kind < RETRIES; kind++)
        retry(groups, used, grade, kind);
    for (int i = 0; i < used; i += ABREAST)
        finish(scenes, flags, groups + i, rc_min_int(used - i, ABREAST), grade);
}
