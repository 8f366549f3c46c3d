/* Logarithms and powers over lanes, good to the last bits of a float, so that measurements may use them. */
#pragma once

#include "base/lanes.h"

/* For x > 0. Splits off the power of two, and sums the series of atanh on the rest. */
RC_LANES_INLINE rc_lanes rc_lanes_log2(rc_lanes x)
{
    const int32_t root_half = 0x3f3504f3, mantissa = 0x7fffff;
    const rc_int_lanes bits = ((rc_int_lanes)x & INT32_MAX) - root_half;
    const rc_lanes rest = (rc_lanes)((bits & mantissa) + root_half);
    const rc_lanes s = (rest - 1) / (rest + 1), z = s * s;
    return rc_lanes_from_ints(bits >> 23) +
           s * (2.88539008F + z * (0.961796694F + z * (0.577078016F + z * 0.412198583F)));
}

/* For |x| < 126. Splits off the nearest whole number, and sums Taylor's series on the rest. */
RC_LANES_INLINE rc_lanes rc_lanes_exp2(rc_lanes x)
{
    const rc_int_lanes exponent = rc_ints_from_lanes(x + 127.5F);
    const rc_lanes f = x - rc_lanes_from_ints(exponent - 127);
    const rc_lanes tail = 0.0555041087F + f * (0.00961812911F + f * (0.00133335581F + f * 0.000154035304F));
    return (rc_lanes)(exponent << 23) * (1 + f * (0.693147181F + f * (0.240226507F + f * tail)));
}

RC_LANES_INLINE rc_lanes rc_lanes_abs(rc_lanes x)
{
    return (rc_lanes)((rc_int_lanes)x & INT32_MAX);
}
