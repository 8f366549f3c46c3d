/* How well a shown colour pins down the light behind it. */
#pragma once

#include <rigcal/grade.h>

typedef struct {
    float low[3], high[3]; /* scene-linear R, G and B; `high` may be INFINITY */
} rc_scene_range;

/* The least and the most of each channel, over all the light around `scene` that shows within half a code of
 * it. `scene` is an inverted colour or a mean of several, and is always inside.
 *
 * An ordinary value gets its quantisation step, a channel on a toe 0 to the top of the toe, a flat spot its
 * width, and a clipped channel no upper end. Grades mix channels, so one that is loose widens the others:
 * beside a clipped channel, a second one that is clipped or flat leaves all three at 0 to infinity. */
rc_scene_range rc_range_from_scene(const rc_grade *grade, const float scene[3]);
