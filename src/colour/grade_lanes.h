/* The stages of a grade over lanes, for both directions. grade.c holds their reference in doubles. */
#pragma once

#include "base/lanes_math.h"
#include "colour/grade_state.h"

#define RC_LOGC3_PER_STOP ((float)(RC_LOGC3_GAIN * M_LN2 / M_LN10))

RC_LANES_INLINE rc_lanes rc_lanes_encode(rc_encoding encoding, rc_lanes linear)
{
    if (encoding == RC_ENCODING_LOGC3) {
        const rc_lanes stops = rc_lanes_log2((float)RC_LOGC3_SCALE * linear + (float)RC_LOGC3_SHIFT);
        return rc_lanes_select(linear > (float)RC_LOGC3_CUT,
                               RC_LOGC3_PER_STOP * stops + (float)RC_LOGC3_OFFSET,
                               (float)RC_LOGC3_SLOPE * linear + (float)RC_LOGC3_BLACK);
    }
    if (encoding == RC_ENCODING_SRGB)
        return rc_lanes_select(linear > 0.0031308F,
                               1.055F * rc_lanes_exp2(rc_lanes_log2(linear) * (1 / 2.4F)) - 0.055F,
                               12.92F * linear);
    return linear;
}

RC_LANES_INLINE rc_lanes rc_lanes_decode(rc_encoding encoding, rc_lanes signal)
{
    if (encoding == RC_ENCODING_LINEAR)
        return signal;
    const rc_lanes tame = rc_lanes_clamp(signal, 0.01F, 8); /* keeps the powers in range */
    if (encoding == RC_ENCODING_SRGB)
        return rc_lanes_select(signal > 0.04045F,
                               rc_lanes_exp2(2.4F * rc_lanes_log2((tame + 0.055F) * (1 / 1.055F))),
                               signal * (1 / 12.92F));
    const rc_lanes power = rc_lanes_exp2((tame - (float)RC_LOGC3_OFFSET) * (1 / RC_LOGC3_PER_STOP));
    return rc_lanes_select(signal > (float)(RC_LOGC3_SLOPE * RC_LOGC3_CUT + RC_LOGC3_BLACK),
                           (power - (float)RC_LOGC3_SHIFT) * (float)(1 / RC_LOGC3_SCALE),
                           (signal - (float)RC_LOGC3_BLACK) * (float)(1 / RC_LOGC3_SLOPE));
}

RC_LANES_INLINE rc_lanes rc_places_from_input(const rc_grade *grade, int channel, rc_lanes signal)
{
    const rc_lut_table *curve = &grade->lut.curve, *cube = &grade->lut.cube;
    if (curve->size) {
        float values[RC_LANE_COUNT];
        rc_lanes_store(values, signal);
        for (int i = 0; i < RC_LANE_COUNT; i++)
            values[i] = rc_curve_output(curve, channel, values[i]);
        signal = rc_lanes_load(values);
    }
    return rc_lanes_clamp((signal - grade->first_input[channel]) * grade->places_per_input[channel], 0,
                          (float)(cube->size - 1));
}

/* The cell of the cube around each lane's place. */
typedef struct {
    rc_int_lanes node; /* its first */
    rc_lanes share[3]; /* how far across it */
} rc_cells;

RC_LANES_INLINE rc_cells rc_cells_at(const rc_lut_table *cube, const rc_lanes place[3])
{
    rc_cells cells = {0};
#pragma GCC unroll 3
    for (int axis = 2; axis >= 0; axis--) {
        const rc_int_lanes cell =
            rc_ints_from_lanes(rc_lanes_min(place[axis], rc_lanes_all((float)(cube->size - 2))));
        cells.share[axis] = place[axis] - rc_lanes_from_ints(cell);
        cells.node = cells.node * cube->size + cell;
    }
    return cells;
}

/* The cube is read a colour at a time, since two nodes that are neighbours in red are one load. */
typedef float rc_node __attribute__((vector_size(4 * sizeof(float))));

typedef struct {
    rc_node value, slope[3]; /* per node along each axis; costs nothing where it is not used */
} rc_node_point;

enum { RC_SIDE_NODES = RC_LANE_COUNT > 4 ? 2 : 1 }; /* the portable width has no register for two */
typedef float rc_side_nodes __attribute__((vector_size(RC_SIDE_NODES * sizeof(rc_node))));

RC_LANES_INLINE rc_side_nodes rc_side_load(const float *node)
{
    rc_side_nodes nodes;
    memcpy(&nodes, node, sizeof nodes);
    return nodes;
}

RC_LANES_INLINE rc_node_point rc_cell_read(const rc_lut_table *cube, int32_t first_node, float red,
                                           float green, float blue)
{
    const ptrdiff_t row = cube->size, slice = row * row;
    union {
        rc_side_nodes read[2 / RC_SIDE_NODES];
        rc_node face[2]; /* on the cell's two faces across red */
    } value, by_green, by_blue;
#pragma GCC unroll 2
    for (int i = 0; i < 2 / RC_SIDE_NODES; i++) {
        float(*first)[4] = cube->nodes + first_node + i;
        const rc_side_nodes near_low = rc_side_load(first[0]),
                            near_rise = rc_side_load(first[row]) - near_low;
        const rc_side_nodes far_low = rc_side_load(first[slice]),
                            far_rise = rc_side_load(first[slice + row]) - far_low;
        const rc_side_nodes near = near_low + green * near_rise;
        by_blue.read[i] = far_low + green * far_rise - near;
        by_green.read[i] = near_rise + blue * (far_rise - near_rise);
        value.read[i] = near + blue * by_blue.read[i];
    }
    const rc_node by_red = value.face[1] - value.face[0];
    return (rc_node_point){value.face[0] + red * by_red,
                           {by_red, by_green.face[0] + red * (by_green.face[1] - by_green.face[0]),
                            by_blue.face[0] + red * (by_blue.face[1] - by_blue.face[0])}};
}

RC_LANES_INLINE rc_node_point rc_cells_read(const rc_lut_table *cube, const rc_cells *cells, int lane)
{
    return rc_cell_read(cube, cells->node[lane], cells->share[0][lane], cells->share[1][lane],
                        cells->share[2][lane]);
}
