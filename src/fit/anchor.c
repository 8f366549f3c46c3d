#include "fit/anchor.h"

#include <rigcal/geometry.h>
#include <stdlib.h>

/* The least-squares split of `missing` when each light may change in strength by spread[light], keeping its
 * colour. What colour cannot explain is then split by spread alone, so the sum matches. */
static void share_out(double *correction, rc_vec3 missing, const double *values, const double *spread,
                      const double *gains, size_t light_count)
{
    double variance = 0;
    rc_vec3 colours[RC_MAX_LIGHTS], rows[3] = {0};
    for (size_t l = 0; l < light_count; l++) {
        const rc_vec3 colour = {rc_max(values[3 * l], 1e-5), rc_max(values[3 * l + 1], 1e-5),
                                rc_max(values[3 * l + 2], 1e-5)};
        colours[l] = rc_vec3_scale(rc_vec3_unit(colour), spread[l]);
        rows[0] = rc_vec3_add(rows[0], rc_vec3_scale(colours[l], colours[l].x));
        rows[1] = rc_vec3_add(rows[1], rc_vec3_scale(colours[l], colours[l].y));
        rows[2] = rc_vec3_add(rows[2], rc_vec3_scale(colours[l], colours[l].z));
        variance += spread[l] * spread[l];
    }
    if (variance < 1e-20)
        return;
    const double colour_noise = 0.003 * variance;
    rows[0].x += colour_noise;
    rows[1].y += colour_noise;
    rows[2].z += colour_noise;
    const rc_vec3 solved = rc_vec3_solve(rows, missing);
    for (size_t l = 0; l < light_count; l++) {
        const rc_vec3 part =
            rc_vec3_add(rc_vec3_scale(colours[l], rc_vec3_dot(colours[l], solved)),
                        rc_vec3_scale(solved, colour_noise * spread[l] * spread[l] / variance));
        if (gains[l] > 0) {
            correction[3 * l] += part.x / gains[l];
            correction[3 * l + 1] += part.y / gains[l];
            correction[3 * l + 2] += part.z / gains[l];
        }
    }
}

/* `correction` comes in as the best guess, and leaves as what makes the cell match the anchor. */
static void match(double *correction, const rc_shares *shares, size_t cell, const rc_anchoring *anchoring,
                  const rc_anchor *anchor)
{
    const size_t lights = shares->light_count;
    const rc_yaw_blend blend = rc_shares_blend(shares, anchor->yaw_deg);
    double values[RC_MAX_SHARES], spread[RC_MAX_LIGHTS];
    rc_shares_interpolate(values, NULL, shares, cell, &blend);
    if (anchor->has_solos) {
        for (size_t i = 0; i < 3 * lights; i++)
            correction[i] = anchor->light[cell * 3 * lights + i] - values[i];
        return;
    }
    const float *home = rc_shares_at(shares, cell, rc_shares_knot(shares, anchoring->solo_yaw_deg));
    const double away_deg = fabs(anchor->yaw_deg - anchoring->solo_yaw_deg);
    rc_vec3 missing = {anchor->light[3 * cell], anchor->light[3 * cell + 1], anchor->light[3 * cell + 2]};
    for (size_t l = 0; l < lights; l++) {
        const double *value = values + 3 * l, *guess = correction + 3 * l, gain = anchoring->gains[l];
        missing = rc_vec3_sub(
            missing,
            rc_vec3_scale((rc_vec3){value[0] + guess[0], value[1] + guess[1], value[2] + guess[2]}, gain));
        /* Light that arrives where the solo had next to none is the most of a guess. */
        const double change = value[1] - home[3 * l + 1],
                     guessed = 0.2 * fabs(change) + 0.5 * rc_max(change - home[3 * l + 1], 0);
        spread[l] = gain * (anchoring->doubt[cell * lights + l] +
                            away_deg / 10 * anchoring->drift[cell * lights + l] + guessed);
    }
    share_out(correction, missing, values, spread, anchoring->gains, lights);
}

/* Straight lines between the anchors, level beyond them. */
static void apply(rc_shares *shares, size_t cell, const rc_anchoring *anchoring, const double *corrections)
{
    const rc_anchor *anchors = anchoring->anchors;
    size_t above = 0;
    for (size_t knot = 0; knot < shares->yaw_count; knot++) {
        const double yaw_deg = rc_shares_yaw(shares, knot);
        while (above + 1 < anchoring->anchor_count && anchors[above].yaw_deg < yaw_deg)
            above++;
        const size_t below = above > 0 ? above - 1 : 0;
        const double t = above > below ? rc_clamp((yaw_deg - anchors[below].yaw_deg) /
                                                      (anchors[above].yaw_deg - anchors[below].yaw_deg),
                                                  0, 1)
                                       : 0;
        float *values = rc_shares_at(shares, cell, knot);
        for (size_t i = 0; i < 3 * shares->light_count; i++)
            values[i] = (float)rc_max(values[i] + (1 - t) * corrections[below * RC_MAX_SHARES + i] +
                                          t * corrections[above * RC_MAX_SHARES + i],
                                      0);
    }
}

rc_status rc_shares_anchor(rc_shares *shares, const rc_anchoring *anchoring, rc_error *err)
{
    const size_t count = anchoring->anchor_count;
    double *corrections = calloc(count * RC_MAX_SHARES, sizeof *corrections);
    if (!corrections)
        return rc_fail_memory(err);
    size_t home = 0;
    for (size_t a = 1; a < count; a++)
        if (fabs(anchoring->anchors[a].yaw_deg - anchoring->solo_yaw_deg) <
            fabs(anchoring->anchors[home].yaw_deg - anchoring->solo_yaw_deg))
            home = a;
    for (size_t cell = 0; cell < shares->cell_count; cell++) {
        /* Outward from the solos' own yaw, each anchor starting from its neighbour's correction. */
        for (size_t step = 0; step < count; step++) {
            const size_t a = home + step < count ? home + step : count - 1 - step;
            double *correction = corrections + a * RC_MAX_SHARES;
            const double *neighbour = corrections + (a > home ? a - 1 : a < home ? a + 1 : a) * RC_MAX_SHARES;
            for (size_t i = 0; i < 3 * shares->light_count; i++)
                correction[i] = a == home ? 0 : neighbour[i];
            match(correction, shares, cell, anchoring, &anchoring->anchors[a]);
        }
        apply(shares, cell, anchoring, corrections);
    }
    free(corrections);
    return RC_OK;
}
