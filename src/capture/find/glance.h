/* The small pictures that the networks look at. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/image.h>

/* Where a glance's pixels lie in a larger picture. */
typedef struct {
    rc_vec2 corner, across, down;
} rc_glance;

/* A square glance of `side_px`, each of them `step` pixels of the picture, rolled clockwise. */
rc_glance rc_glance_around(rc_vec2 centre, int side_px, double step, double roll_rad, bool mirrored);

static inline rc_vec2 rc_picture_from_glance(const rc_glance *glance, rc_vec2 p)
{
    return (rc_vec2){glance->corner.x + p.x * glance->across.x + p.y * glance->down.x,
                     glance->corner.y + p.x * glance->across.y + p.y * glance->down.y};
}

rc_vec2 rc_glance_from_picture(const rc_glance *glance, rc_vec2 p);

/* The frame as four channels, the last unused, of display values from 0 to 1: the mean of each square of
 * `factor` pixels. */
rc_status rc_frame_shrink(rc_image *out, const rc_frame *frame, int factor, rc_arena *arena, rc_error *err);

/* Fills `out` from `picture`, both of four channels. Beyond the picture it is black. */
void rc_glance_take(rc_image *out, const rc_image *picture, const rc_glance *glance);

/* Writes a network's first map: the colours against their surroundings' level and contrast, so that dark skin
 * and a dim grade look like any other. Overwrites the fourth channel of `taken`. */
void rc_glance_normalise(rc_image *map, rc_image *taken);
