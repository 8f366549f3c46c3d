/* The inverse of the display transform: where each colour's descent starts, and what its end is worth. */
#include "colour/descent.h"

/* A colour is on a flat spot when half a code can move a scene channel by more than this share of the
 * brightest one, plus a floor that keeps the coarse codes next to black from counting. */
static const float flat_share = 0.15F, flat_floor = 0.005F;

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
    RC_LANES_NAME(rc_descent_evaluate)(groups, count, within);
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
    RC_LANES_NAME(rc_descent_solve)(groups, used, grade);
    for (int i = 0; i < used; i += ABREAST)
        finish(scenes, flags, groups + i, rc_min_int(used - i, ABREAST), grade);
}
