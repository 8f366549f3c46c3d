/* A look-up table as a file holds it: numbers in, numbers out, with no word on what they encode. */
#pragma once

#include <rigcal/grade.h>

enum { RC_MAX_LUT_CURVE = 1 << 20 }; /* rows of a 1D table */

typedef struct {
    double rgb[3];
} rc_lut_rgb;

typedef struct {
    int size;               /* nodes along an axis; 0 when the table is absent */
    double low[3], high[3]; /* the inputs at the first and last nodes; others are clamped */
    float (*nodes)[4];      /* R, G, B and padding. In a cube red varies fastest, then green, then blue */
} rc_lut_table;

/* A curve for each channel, a cube, or the curves and then the cube. */
typedef struct {
    rc_lut_table curve, cube;
} rc_lut;

/* Each allocates a table over 0 to 1, whose nodes the caller fills. Sizes past the limits are refused. */
rc_status rc_lut_add_curve(rc_lut *lut, long long size, rc_error *err);
rc_status rc_lut_add_cube(rc_lut *lut, long long edge, rc_error *err);
/* The refusal alone, for a reader that has more to check before it allocates. */
rc_status rc_lut_check_edge(long long edge, rc_error *err);
/* Leaves `lut` zeroed. */
void rc_lut_free(rc_lut *lut);

static inline size_t rc_lut_cube_nodes(const rc_lut *lut)
{
    return (size_t)lut->cube.size * (size_t)lut->cube.size * (size_t)lut->cube.size;
}

/* The nodes of the last table, which are the LUT's outputs. */
float (*rc_lut_outputs(const rc_lut *lut, size_t *count))[4];
/* Its input runs from 0 to 1. */
bool rc_lut_table_is_unit(const rc_lut_table *table);
/* A cube over 0 to 1 and nothing else, as in the game. */
bool rc_lut_is_plain(const rc_lut *lut);

/* Linear along the curves and trilinear in the cube. The output is not clamped. */
rc_lut_rgb rc_lut_sample(const rc_lut *lut, rc_lut_rgb input);

typedef rc_lut_rgb rc_lut_function(const void *context, rc_lut_rgb input);

/* A cube over 0 to 1 that holds `function` at each node. Release *out with rc_lut_free. */
rc_status rc_lut_bake(rc_lut *out, int edge, rc_lut_function *function, const void *context, rc_error *err);

/* The place of `name` in rc_lut_built_in_names, or -1. */
int rc_lut_built_in_index(const char *name);
rc_status rc_lut_built_in(rc_lut *out, int index, rc_error *err);

/* ---- Looking up a table by place: 0 at its first node and size - 1 at its last. */

/* Clamped to the table; NaN gives 0. */
static inline double rc_table_place(const rc_lut_table *table, int channel, double input)
{
    const double along = (input - table->low[channel]) / (table->high[channel] - table->low[channel]);
    return rc_clamp(along, 0, 1) * (table->size - 1);
}

static inline double rc_table_input(const rc_lut_table *table, int channel, double place)
{
    return table->low[channel] + place / (table->size - 1) * (table->high[channel] - table->low[channel]);
}

double rc_curve_at(const rc_lut_table *curve, int channel, double place);
/* The first place at which a rising curve gives `value`. */
double rc_curve_place(const rc_lut_table *curve, int channel, double value);
rc_lut_rgb rc_cube_at(const rc_lut_table *cube, const double place[3]);

/* A curve from its input to its output, and back, for vector code. */
static inline float rc_curve_output(const rc_lut_table *curve, int channel, float input)
{
    return (float)rc_curve_at(curve, channel, rc_table_place(curve, channel, input));
}

static inline float rc_curve_input(const rc_lut_table *curve, int channel, float output)
{
    return (float)rc_table_input(curve, channel, rc_curve_place(curve, channel, output));
}
