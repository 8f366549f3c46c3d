#include "fit/evidence.h"

rc_status rc_evidence_allocate(rc_evidence *evidence, rc_arena *arena, rc_error *err)
{
    RC_ALLOC(evidence->cells, arena, evidence->cell_count, err);
    RC_ALLOC(evidence->terms, arena,
             evidence->cell_count * evidence->yaw_count * RC_TERM_COUNT * evidence->light_count, err);
    return RC_OK;
}

rc_yaw_blend rc_evidence_blend(const rc_evidence *evidence, double yaw_deg)
{
    const double last = (double)evidence->yaw_count - 1, step_deg = evidence->yaw_step_deg;
    const double place =
        last / 2 + remainder(yaw_deg - evidence->first_yaw_deg - last / 2 * step_deg, 360) / step_deg;
    const double below = rc_clamp(floor(place), 0, last - 1), t = rc_clamp(place - below, 0, 1),
                 beyond = place - below - t;
    double weights[4] = {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2,
                         t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2};
    double slopes[4] = {(t * (4 - 3 * t) - 1) / 2, t * (9 * t - 10) / 2, (t * (8 - 9 * t) + 1) / 2,
                        t * (3 * t - 2) / 2};
    rc_yaw_blend blend = {.inside = fabs(beyond) < 1e-6};
    for (int i = 0; i < 4; i++) {
        weights[i] += beyond * slopes[i];
        blend.knots[i] = (size_t)rc_clamp(below + i - 1, 0, last);
    }
    /* A knot past either end is on the line through the two before it. */
    for (double *values = weights; values; values = values == weights ? slopes : NULL)
        for (int end = 0; end < 4; end += 3) {
            const int inward = end == 0 ? 1 : -1;
            if (blend.knots[end] != blend.knots[end + inward])
                continue;
            values[end + 2 * inward] -= values[end];
            values[end] *= 2;
        }
    for (int i = 0; i < 4; i++) {
        blend.weights[i] = (float)weights[i];
        blend.slopes[i] = (float)(slopes[i] / step_deg);
    }
    return blend;
}

void rc_evidence_mix(float *out, const rc_evidence *evidence, size_t cell, const size_t knots[4],
                     const float weights[4])
{
    const float *a = rc_evidence_terms(evidence, cell, knots[0]),
                *b = rc_evidence_terms(evidence, cell, knots[1]),
                *c = rc_evidence_terms(evidence, cell, knots[2]),
                *d = rc_evidence_terms(evidence, cell, knots[3]);
    const float wa = weights[0], wb = weights[1], wc = weights[2], wd = weights[3];
#pragma omp simd
    for (size_t i = 0; i < RC_TERM_COUNT * evidence->light_count; i++)
        out[i] = wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i];
}

void rc_evidence_shares(rc_linear_rgb *shares, const rc_evidence *evidence, size_t cell, double yaw_deg)
{
    const rc_yaw_blend blend = rc_evidence_blend(evidence, yaw_deg);
    const float *albedo = evidence->cells[cell].albedo;
    float terms[RC_TERM_COUNT * RC_MAX_LIGHTS];
    rc_evidence_mix(terms, evidence, cell, blend.knots, blend.weights);
    for (size_t l = 0; l < evidence->light_count; l++) {
        const double diffuse = rc_max(terms[RC_TERM_DIFFUSE * evidence->light_count + l], 0),
                     gloss = rc_max(terms[RC_TERM_GLOSS * evidence->light_count + l], 0);
        const rc_linear_rgb colour = evidence->colours[l];
        shares[l] = (rc_linear_rgb){colour.r * (albedo[0] * diffuse + gloss),
                                    colour.g * (albedo[1] * diffuse + gloss),
                                    colour.b * (albedo[2] * diffuse + gloss)};
    }
}

rc_linear_rgb rc_evidence_light(const rc_evidence *evidence, size_t cell, const rc_calibration *calibration)
{
    rc_linear_rgb shares[RC_MAX_LIGHTS], sum = {0};
    rc_evidence_shares(shares, evidence, cell, calibration->yaw_offset_deg);
    for (size_t l = 0; l < evidence->light_count; l++) {
        const double gain = calibration->exposure * calibration->gains[l];
        sum = (rc_linear_rgb){sum.r + gain * shares[l].r, sum.g + gain * shares[l].g,
                              sum.b + gain * shares[l].b};
    }
    return sum;
}
