/* A look-up table as a file holds it: numbers in, numbers out, with no word on what they encode. */
#pragma once

#include <rigcal/base/error.h>
#include <stdbool.h>
#include <stddef.h>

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

/* The grades that need no file, all LogC3 to linear: "neutral", the stand-ins and "aces". Ends with NULL. */
extern const char *const rc_lut_built_in_names[];
/* The place of `name` in that list, or -1. */
int rc_lut_built_in_index(const char *name);
rc_status rc_lut_built_in(rc_lut *out, int index, rc_error *err);
