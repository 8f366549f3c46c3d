#include "colour/lut.h"

#include <rigcal/error.h>
#include <stdlib.h>

static rc_status add_table(rc_lut_table *table, int size, size_t count, rc_error *err)
{
    *table = (rc_lut_table){.size = size, .high = {1, 1, 1}, .nodes = malloc(count * sizeof *table->nodes)};
    return table->nodes ? RC_OK : rc_fail_memory(err);
}

rc_status rc_lut_add_curve(rc_lut *lut, long long size, rc_error *err)
{
    if (size < 2 || size > RC_MAX_LUT_CURVE)
        return rc_fail(err, size < 2 ? RC_ERR_FORMAT : RC_ERR_LIMIT,
                       "a 1D LUT of %lld rows; the limits are 2 and %d", size, RC_MAX_LUT_CURVE);
    return add_table(&lut->curve, (int)size, (size_t)size, err);
}

rc_status rc_lut_check_edge(long long edge, rc_error *err)
{
    if (edge < 2 || edge > RC_MAX_LUT_EDGE)
        return rc_fail(err, edge < 2 ? RC_ERR_FORMAT : RC_ERR_LIMIT,
                       "a LUT edge of %lld; the limits are 2 and %d", edge, RC_MAX_LUT_EDGE);
    return RC_OK;
}

rc_status rc_lut_add_cube(rc_lut *lut, long long edge, rc_error *err)
{
    RC_TRY(rc_lut_check_edge(edge, err));
    return add_table(&lut->cube, (int)edge, (size_t)(edge * edge * edge), err);
}

void rc_lut_free(rc_lut *lut)
{
    free(lut->curve.nodes);
    free(lut->cube.nodes);
    *lut = (rc_lut){0};
}

float (*rc_lut_outputs(const rc_lut *lut, size_t *count))[4]
{
    *count = lut->cube.size ? rc_lut_cube_nodes(lut) : (size_t)lut->curve.size;
    return lut->cube.size ? lut->cube.nodes : lut->curve.nodes;
}

bool rc_lut_table_is_unit(const rc_lut_table *table)
{
    bool is_unit = true;
    for (int c = 0; c < 3; c++)
        is_unit &= table->low[c] == 0 && table->high[c] == 1;
    return is_unit;
}

bool rc_lut_is_plain(const rc_lut *lut)
{
    return !lut->curve.size && rc_lut_table_is_unit(&lut->cube);
}

static double mix(double a, double b, double share)
{
    return a + share * (b - a);
}

double rc_curve_at(const rc_lut_table *curve, int channel, double place)
{
    const int node = rc_min_int((int)place, curve->size - 2);
    return mix(curve->nodes[node][channel], curve->nodes[node + 1][channel], place - node);
}

double rc_curve_place(const rc_lut_table *curve, int channel, double value)
{
    int before = 0;
    for (int span = curve->size - 1; span > 1; span -= span / 2)
        before += curve->nodes[before + span / 2][channel] < value ? span / 2 : 0;
    const double from = curve->nodes[before][channel], to = curve->nodes[before + 1][channel];
    return before + (to > from ? rc_clamp((value - from) / (to - from), 0, 1) : 0);
}

rc_lut_rgb rc_cube_at(const rc_lut_table *cube, const double place[3])
{
    const ptrdiff_t row = cube->size, slice = row * row;
    int cell[3];
    double share[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = rc_min_int((int)place[axis], cube->size - 2);
        share[axis] = place[axis] - cell[axis];
    }
    float(*first)[4] = cube->nodes + cell[0] + cell[1] * row + cell[2] * slice;
    const ptrdiff_t edges[4] = {0, row, slice, slice + row}; /* the four that run along red */
    rc_lut_rgb value;
    for (int c = 0; c < 3; c++) {
        double on[4];
        for (int e = 0; e < 4; e++)
            on[e] = mix(first[edges[e]][c], first[edges[e] + 1][c], share[0]);
        value.rgb[c] = mix(mix(on[0], on[1], share[1]), mix(on[2], on[3], share[1]), share[2]);
    }
    return value;
}

rc_lut_rgb rc_lut_sample(const rc_lut *lut, rc_lut_rgb input)
{
    for (int c = 0; lut->curve.size && c < 3; c++)
        input.rgb[c] = rc_curve_at(&lut->curve, c, rc_table_place(&lut->curve, c, input.rgb[c]));
    if (!lut->cube.size)
        return input;
    double place[3];
    for (int c = 0; c < 3; c++)
        place[c] = rc_table_place(&lut->cube, c, input.rgb[c]);
    return rc_cube_at(&lut->cube, place);
}

rc_status rc_lut_bake(rc_lut *out, int edge, rc_lut_function *function, const void *context, rc_error *err)
{
    *out = (rc_lut){0};
    RC_TRY(rc_lut_add_cube(out, edge, err));
    float(*node)[4] = out->cube.nodes;
    const double last = edge - 1;
    for (int b = 0; b < edge; b++)
        for (int g = 0; g < edge; g++)
            for (int r = 0; r < edge; r++, node++) {
                const rc_lut_rgb value = function(context, (rc_lut_rgb){{r / last, g / last, b / last}});
                for (int c = 0; c < 3; c++)
                    (*node)[c] = (float)value.rgb[c];
                (*node)[3] = 1;
            }
    return RC_OK;
}
