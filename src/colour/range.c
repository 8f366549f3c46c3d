/* For each channel, walks through the cube in both directions until that channel's code has changed by a
 * half, moving the other two so that their codes stay. The six walks add up to the range. Inside one cell
 * this is the inverse of the cube's slopes; across cells it follows toes, flat spots and shoulders to their
 * ends. Here the lanes of a vector are the channels. */
#include "colour/range.h"

#include "colour/grade_lanes.h"

typedef struct {
    const rc_grade *grade;
    rc_lanes least, most; /* the cube's outputs that show alike; infinite where the display clips */
    rc_lanes firm_slope;  /* per node; a channel that is flatter cannot make up for a move of another */
} band;

/* What one node along an axis does, when the other two follow. */
typedef struct {
    rc_lanes move;
    float rise; /* of that channel's output */
} heading;

RC_LANES_INLINE rc_node_point read_cube(const rc_lut_table *cube, rc_lanes place)
{
    const rc_int_lanes cell = rc_ints_from_lanes(rc_lanes_min(place, rc_lanes_all((float)(cube->size - 2))));
    const rc_lanes share = place - rc_lanes_from_ints(cell);
    return rc_cell_read(cube, cell[0] + cube->size * (cell[1] + cube->size * cell[2]), share[0], share[1],
                        share[2]);
}

RC_LANES_INLINE band band_around(const rc_grade *grade, rc_lanes output)
{
    const rc_encoding encoding = grade->encodings.out;
    const rc_lanes display = rc_lanes_clamp(rc_lanes_decode(encoding, output), 0, 1);
    const rc_lanes srgb_slope = rc_lanes_select(
        display > 0.0031308F, 2.4F / 1.055F * rc_lanes_exp2(1.4F / 2.4F * rc_lanes_log2(display)),
        rc_lanes_all(1 / 12.92F));
    const rc_lanes half_code = srgb_slope * (0.5F / 255), endless = rc_lanes_all(INFINITY);
    const rc_lanes darker = display - half_code, brighter = display + half_code;
    const rc_lanes least = rc_lanes_select(darker > 0, rc_lanes_encode(encoding, darker), -endless);
    const rc_lanes most = rc_lanes_select(brighter < 1, rc_lanes_encode(encoding, brighter), endless);
    /* Half a code in a 32nd of the cube, which is half a stop of LogC3. */
    return (band){grade, least, most, (most - least) * (16 / (float)(grade->lut.cube.size - 1))};
}

RC_LANES_INLINE heading heading_along(int axis, const band *within, const rc_node_point *at)
{
    const int a = (axis + 1) % 3, b = (axis + 2) % 3;
    const rc_node *slope = at->slope; /* [axis][channel] */
    const bool a_follows = slope[a][a] > within->firm_slope[a],
               b_follows = slope[b][b] > within->firm_slope[b];
    const float aa = a_follows ? slope[a][a] : 1, ab = a_follows ? slope[b][a] : 0;
    const float bb = b_follows ? slope[b][b] : 1, ba = b_follows ? slope[a][b] : 0;
    const float push_a = a_follows ? slope[axis][a] : 0, push_b = b_follows ? slope[axis][b] : 0;
    /* Where the two can hardly be told apart, the floor keeps their moves finite. */
    const float determinant = aa * bb - ab * ba, floor = 0.01F * aa * bb;
    const float scale = 1 / (determinant > floor ? determinant : floor);
    const float move_a = (ab * push_b - bb * push_a) * scale, move_b = (ba * push_a - aa * push_b) * scale;
    const rc_lanes move = axis == 0   ? (rc_lanes){1, move_a, move_b}
                          : axis == 1 ? (rc_lanes){move_b, 1, move_a}
                                      : (rc_lanes){move_a, move_b, 1};
    return (heading){move, slope[axis][axis] + move_a * slope[a][axis] + move_b * slope[b][axis]};
}

typedef struct {
    rc_lanes low, high;
} span;

/* Widens `seen` by the places on the way. `side` is 1 or -1, and `output` and `way` are those at `place`. */
RC_LANES_INLINE void walk(span *seen, const band *within, int axis, float side, rc_lanes place, float output,
                          heading way)
{
    const rc_grade *grade = within->grade;
    const float past_node = 1e-3F; /* so that the next reading is of the next cell */
    const rc_lanes darkest = rc_lanes_load(grade->darkest), brightest = rc_lanes_load(grade->brightest);
    for (;;) {
        const float rise = side * way.rise, here = place[axis];
        const float room = rise > 0 ? within->most[axis] - output : output - within->least[axis];
        const float cell = (float)rc_min_int((int)here, grade->lut.cube.size - 2);
        const float to_node = (side > 0 ? cell + 1 - here : here - cell) + past_node;
        const bool leaves = room < to_node * fabsf(rise);
        place += side * (leaves ? room / fabsf(rise) : to_node) * way.move;
        place = rc_lanes_min(rc_lanes_max(place, darkest), brightest);
        seen->low = rc_lanes_min(place, seen->low);
        seen->high = rc_lanes_max(place, seen->high);
        if (leaves || (side > 0 ? place[axis] >= brightest[axis] : place[axis] <= darkest[axis]))
            return;
        const rc_node_point next = read_cube(&grade->lut.cube, place);
        output = next.value[axis];
        if (!(output > within->least[axis] && output < within->most[axis]))
            return;
        way = heading_along(axis, within, &next);
    }
}

/* Light past white spills into the other channels. Unless both still pin it down, all three trade off against
 * each other over much of the cube, further than walks can tell. */
RC_LANES_INLINE bool is_washed_out(const band *within, const rc_node_point *at)
{
    if (!rc_lanes_any((within->most == INFINITY) & (rc_int_lanes){-1, -1, -1, 0}))
        return false;
    int firm = 0;
    bool mixes = false;
    for (int c = 0; c < 3; c++) {
        firm += at->slope[c][c] > within->firm_slope[c];
        mixes |= at->slope[c][(c + 1) % 3] != 0 || at->slope[c][(c + 2) % 3] != 0;
    }
    return mixes && firm < 2;
}

RC_LANES_INLINE rc_lanes places_from_light(const rc_grade *grade, rc_lanes light)
{
    const rc_lut_table *curve = &grade->lut.curve, *cube = &grade->lut.cube;
    rc_lanes signal = rc_lanes_encode(grade->encodings.in, light);
    if (curve->size)
        signal = (rc_lanes){rc_curve_output(curve, 0, signal[0]), rc_curve_output(curve, 1, signal[1]),
                            rc_curve_output(curve, 2, signal[2])};
    return rc_lanes_clamp((signal - rc_lanes_load(grade->first_input)) *
                              rc_lanes_load(grade->places_per_input),
                          0, (float)(cube->size - 1));
}

RC_LANES_INLINE rc_lanes light_from_places(const rc_grade *grade, rc_lanes place)
{
    const rc_lut_table *curve = &grade->lut.curve;
    rc_lanes signal = place / rc_lanes_load(grade->places_per_input) + rc_lanes_load(grade->first_input);
    if (curve->size)
        signal = (rc_lanes){rc_curve_input(curve, 0, signal[0]), rc_curve_input(curve, 1, signal[1]),
                            rc_curve_input(curve, 2, signal[2])};
    return rc_lanes_decode(grade->encodings.in, signal);
}

rc_scene_range rc_range_from_scene(const rc_grade *grade, const float scene[3])
{
    const rc_lanes light = rc_lanes_clamp((rc_lanes){scene[0], scene[1], scene[2]}, 0, RC_BRIGHTEST_SCENE);
    const rc_lanes place = places_from_light(grade, light);
    const rc_node_point at = read_cube(&grade->lut.cube, place);
    const band within = band_around(grade, at.value);
    if (is_washed_out(&within, &at))
        return (rc_scene_range){{0, 0, 0}, {INFINITY, INFINITY, INFINITY}};
    span all = {place, place};
    rc_int_lanes from_zero = {0}, endless = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const heading way = heading_along(axis, &within, &at);
        span seen = {place, place};
        walk(&seen, &within, axis, 1, place, at.value[axis], way);
        walk(&seen, &within, axis, -1, place, at.value[axis], way);
        all.low += seen.low - place;
        all.high += seen.high - place;
        from_zero |= seen.low <= rc_lanes_load(grade->darkest);
        endless |= seen.high >= rc_lanes_load(grade->brightest);
    }
    const rc_lanes none = {0}, darkest = rc_lanes_max(light_from_places(grade, all.low), none);
    const rc_lanes low = rc_lanes_select(from_zero, none, rc_lanes_min(darkest, light));
    const rc_lanes high = rc_lanes_select(endless, rc_lanes_all(INFINITY),
                                          rc_lanes_max(light_from_places(grade, all.high), light));
    return (rc_scene_range){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}
