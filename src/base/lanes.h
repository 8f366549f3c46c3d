/* Vector code, written once. The Makefile compiles each *.lanes.c at every width that the processor
 * family has; 4 lanes is the portable one, and the width that other files get from this header.
 *
 *     RC_LANES_DECLARE(void, rc_thing_run, (float *out, size_t count));       in a private header
 *     void RC_LANES_NAME(rc_thing_run)(float *out, size_t count) { ... }      in thing.lanes.c
 *     RC_LANES_PICK(rc_thing_run)(out, count);                                in the caller
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef RC_LANE_COUNT
#define RC_LANE_COUNT 4
#endif
#define RC_MAX_LANE_COUNT 16

/* The widest that this processor runs, capped by the RIGCAL_LANES environment variable. */
int rc_lanes_width(void);

#define RC_LANES_JOIN(name, width) name##_x##width
#define RC_LANES_EXPAND(name, width) RC_LANES_JOIN(name, width)
#define RC_LANES_NAME(name) RC_LANES_EXPAND(name, RC_LANE_COUNT)
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type and a parameter list
#define RC_LANES_DECLARE(type, name, parameters)                                                             \
    type name##_x4 parameters, name##_x8 parameters, name##_x16 parameters
#ifdef __x86_64__
#define RC_LANES_PICK(name)                                                                                  \
    (rc_lanes_width() == 16 ? name##_x16 : rc_lanes_width() == 8 ? name##_x8 : name##_x4)
#else
#define RC_LANES_PICK(name) name##_x4
#endif

typedef float rc_lanes __attribute__((vector_size(RC_LANE_COUNT * sizeof(float))));
/* Also what a comparison gives: -1 in the lanes where it holds, else 0. */
typedef int32_t rc_int_lanes __attribute__((vector_size(RC_LANE_COUNT * sizeof(int32_t))));

#define RC_LANES_INLINE static inline __attribute__((always_inline))

RC_LANES_INLINE rc_lanes rc_lanes_all(float value)
{
    return value - (rc_lanes){0};
}

RC_LANES_INLINE rc_lanes rc_lanes_load(const float *values)
{
    rc_lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

RC_LANES_INLINE void rc_lanes_store(float *values, rc_lanes lanes)
{
    memcpy(values, &lanes, sizeof lanes);
}

RC_LANES_INLINE rc_lanes rc_lanes_from_ints(rc_int_lanes a)
{
    return __builtin_convertvector(a, rc_lanes);
}

/* Rounds toward zero. */
RC_LANES_INLINE rc_int_lanes rc_ints_from_lanes(rc_lanes a)
{
    return __builtin_convertvector(a, rc_int_lanes);
}

RC_LANES_INLINE rc_lanes rc_lanes_select(rc_int_lanes where, rc_lanes yes, rc_lanes no)
{
    return (rc_lanes)((where & (rc_int_lanes)yes) | (~where & (rc_int_lanes)no));
}

/* Where `a` is NaN, both give `b`. */
RC_LANES_INLINE rc_lanes rc_lanes_min(rc_lanes a, rc_lanes b)
{
    return rc_lanes_select(a < b, a, b);
}
RC_LANES_INLINE rc_lanes rc_lanes_max(rc_lanes a, rc_lanes b)
{
    return rc_lanes_select(a > b, a, b);
}

/* NaN gives `low`. */
RC_LANES_INLINE rc_lanes rc_lanes_clamp(rc_lanes a, float low, float high)
{
    return rc_lanes_min(rc_lanes_max(a, rc_lanes_all(low)), rc_lanes_all(high));
}

RC_LANES_INLINE rc_lanes rc_lanes_sqrt(rc_lanes a)
{
    float values[RC_LANE_COUNT];
    rc_lanes_store(values, a);
#pragma omp simd
    for (int i = 0; i < RC_LANE_COUNT; i++)
        values[i] = __builtin_sqrtf(values[i]);
    return rc_lanes_load(values);
}

RC_LANES_INLINE bool rc_lanes_any(rc_int_lanes where)
{
    uint64_t words[RC_LANE_COUNT / 2], any = 0;
    memcpy(words, &where, sizeof where);
    for (int i = 0; i < RC_LANE_COUNT / 2; i++)
        any |= words[i];
    return any != 0;
}
