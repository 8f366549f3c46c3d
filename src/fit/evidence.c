/* What a capture's shares give under a calibration. */
#include "fit/fit.h"

rc_linear_rgb rc_evidence_light(const rc_evidence *evidence, size_t cell, const rc_calibration *calibration)
{
    const rc_yaw_blend blend =
        rc_shares_blend(&evidence->shares, calibration->yaw_offset_deg - evidence->turn_deg);
    double shares[RC_MAX_SHARES], sum[3] = {0};
    rc_shares_interpolate(shares, NULL, &evidence->shares, cell, &blend);
    for (size_t i = 0; i < 3 * evidence->shares.light_count; i++)
        sum[i % 3] += calibration->exposure * calibration->gains[i / 3] * rc_max(shares[i], 0);
    return (rc_linear_rgb){sum[0], sum[1], sum[2]};
}
