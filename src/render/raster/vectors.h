/* Masks, gathers and three-vectors over the lanes of base/lanes.h. */
#pragma once

#include "base/lanes_math.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Bit i is set where lane i of a comparison holds. */
RC_LANES_INLINE unsigned rc_lanes_bits(rc_int_lanes where)
{
#if RC_LANE_COUNT == 16
    return _mm512_movepi32_mask((__m512i)where);
#elif RC_LANE_COUNT == 8
    return (unsigned)_mm256_movemask_ps((__m256)where);
#elif defined(__x86_64__)
    return (unsigned)_mm_movemask_ps((__m128)where);
#else
    return (unsigned)((where[0] & 1) | (where[1] & 2) | (where[2] & 4) | (where[3] & 8));
#endif
}

RC_LANES_INLINE rc_int_lanes rc_ints_all(int32_t value)
{
    return value + (rc_int_lanes){0};
}

/* 0, 1, 2, ... */
RC_LANES_INLINE rc_int_lanes rc_ints_counting(void)
{
    static const int32_t counting[RC_MAX_LANE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    rc_int_lanes lanes;
    memcpy(&lanes, counting, sizeof lanes);
    return lanes;
}

/* The inverse of rc_lanes_bits. */
RC_LANES_INLINE rc_int_lanes rc_lanes_from_bits(unsigned bits)
{
    return ((rc_ints_all(1) << rc_ints_counting()) & (int32_t)bits) != 0;
}

RC_LANES_INLINE rc_int_lanes rc_ints_load(const int32_t *values)
{
    rc_int_lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

RC_LANES_INLINE rc_int_lanes rc_ints_select(rc_int_lanes where, rc_int_lanes yes, rc_int_lanes no)
{
    return (where & yes) | (~where & no);
}

/* The 32-bit words at `index`. */
RC_LANES_INLINE rc_int_lanes rc_ints_gather(const void *words, rc_int_lanes index)
{
    rc_int_lanes lanes;
#pragma GCC unroll 16
    for (int i = 0; i < RC_LANE_COUNT; i++) {
        int32_t word;
        memcpy(&word, (const char *)words + sizeof word * (uint32_t)index[i], sizeof word);
        lanes[i] = word;
    }
    return lanes;
}

RC_LANES_INLINE rc_lanes rc_lanes_gather(const float *values, rc_int_lanes index)
{
    return (rc_lanes)rc_ints_gather(values, index);
}

/* `a` where the comparison holds, else zero. */
RC_LANES_INLINE rc_lanes rc_lanes_where(rc_int_lanes where, rc_lanes a)
{
    return (rc_lanes)(where & (rc_int_lanes)a);
}

/* NaN gives `low`. */
RC_LANES_INLINE rc_lanes rc_lanes_at_least(rc_lanes a, float low)
{
    return rc_lanes_max(a, rc_lanes_all(low));
}

RC_LANES_INLINE rc_lanes rc_lanes_mix(rc_lanes from, rc_lanes to, rc_lanes fraction)
{
    return from + (to - from) * fraction;
}

/* The smallest lane; none is NaN. */
RC_LANES_INLINE float rc_lanes_least(rc_lanes a)
{
#if RC_LANE_COUNT == 16
    return _mm512_reduce_min_ps(a);
#else
    float least = a[0];
#pragma GCC unroll 8
    for (int i = 1; i < RC_LANE_COUNT; i++)
        least = a[i] < least ? a[i] : least;
    return least;
#endif
}

/* For values that fit an int. */
RC_LANES_INLINE rc_int_lanes rc_ints_floor(rc_lanes a)
{
    const rc_int_lanes toward_zero = rc_ints_from_lanes(a);
    return toward_zero + (rc_lanes_from_ints(toward_zero) > a);
}

/* For a positive `base`. */
RC_LANES_INLINE rc_lanes rc_lanes_power(rc_lanes base, float exponent)
{
    return rc_lanes_exp2(rc_lanes_clamp(rc_lanes_log2(base) * exponent, -100, 100));
}

/* A point, a direction or a colour in each lane. */
typedef struct {
    rc_lanes x, y, z;
} rc_lanes3;

RC_LANES_INLINE rc_lanes3 rc_lanes3_all(const float value[3])
{
    return (rc_lanes3){rc_lanes_all(value[0]), rc_lanes_all(value[1]), rc_lanes_all(value[2])};
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_add(rc_lanes3 a, rc_lanes3 b)
{
    return (rc_lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_sub(rc_lanes3 a, rc_lanes3 b)
{
    return (rc_lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_times(rc_lanes3 a, rc_lanes3 b)
{
    return (rc_lanes3){a.x * b.x, a.y * b.y, a.z * b.z};
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_scale(rc_lanes3 a, rc_lanes s)
{
    return (rc_lanes3){a.x * s, a.y * s, a.z * s};
}

/* a + b s */
RC_LANES_INLINE rc_lanes3 rc_lanes3_step(rc_lanes3 a, rc_lanes3 b, rc_lanes s)
{
    return (rc_lanes3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

RC_LANES_INLINE rc_lanes rc_lanes3_dot(rc_lanes3 a, rc_lanes3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_cross(rc_lanes3 a, rc_lanes3 b)
{
    return (rc_lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The mirror image of `from` about a unit normal; both point away from the surface. */
RC_LANES_INLINE rc_lanes3 rc_lanes3_mirror(rc_lanes3 from, rc_lanes3 normal)
{
    return rc_lanes3_sub(rc_lanes3_scale(normal, 2 * rc_lanes3_dot(from, normal)), from);
}

RC_LANES_INLINE rc_lanes rc_lanes3_luminance(rc_lanes3 colour)
{
    return rc_lanes3_dot(colour, rc_lanes3_all((const float[]){0.2126F, 0.7152F, 0.0722F}));
}

/* The zero vector stays zero. */
RC_LANES_INLINE rc_lanes3 rc_lanes3_unit(rc_lanes3 a)
{
    return rc_lanes3_scale(a, 1 / rc_lanes_sqrt(rc_lanes3_dot(a, a) + 1e-36F));
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_select(rc_int_lanes where, rc_lanes3 yes, rc_lanes3 no)
{
    return (rc_lanes3){rc_lanes_select(where, yes.x, no.x), rc_lanes_select(where, yes.y, no.y),
                       rc_lanes_select(where, yes.z, no.z)};
}
