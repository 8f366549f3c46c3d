/* The boxes of a patch file, and the whole pixels that they cover in a frame. */
#pragma once

#include "measure/regions.h"

typedef struct {
    char name[RC_NAME_SIZE];
    rc_box game, studio; /* `studio` repeats `game` unless the file overrides it */
} rc_patch;

typedef struct {
    rc_patch *items;
    size_t count;
    bool fractions; /* of the frame's width and height; otherwise pixels */
} rc_patch_set;

typedef enum { RC_SIDE_GAME, RC_SIDE_STUDIO } rc_side;

/* Fills rects[0 .. set->count) for a frame of this size, each edge rounded to a pixel, halves up. Refuses a
 * box that is off the frame or covers no pixel. The caller adds the frame's name to the message. */
rc_status rc_patch_set_resolve(rc_rect *rects, const rc_patch_set *set, rc_side side, int width, int height,
                               rc_error *err);

/* Fails, naming the box, unless `rect` covers a pixel and lies in a frame of this size. */
rc_status rc_rect_require_inside(rc_rect rect, const char *name, int width, int height, rc_error *err);
