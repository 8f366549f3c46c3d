/* Looking up a table by place: 0 at its first node and size - 1 at its last. */
#pragma once

#include <rigcal/geometry.h>
#include <rigcal/grade.h>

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
