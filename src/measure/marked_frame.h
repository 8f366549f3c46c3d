/* One frame of a comparison, with the regions in its own pixels. */
#pragma once

#include "measure/align.h"
#include <rigcal/image.h>

typedef struct {
    const char *path;
    rc_frame frame; /* the header, and then the window that holds the regions */
    rc_regions
        regions; /* `game` holds this frame's landmarks, and every box is whole pixels inside the frame */
} rc_marked_frame;

/* The whole pixels of box `index`. */
static inline rc_rect rc_marked_frame_rect(const rc_marked_frame *shot, size_t index)
{
    return rc_rect_covering(shot->regions.boxes[index].box);
}

/* The whole pixels of a regions file's box under `map`, as the Studio's tools take them: the box keeps its
 * shape, and its edges are rounded, halves to even. */
rc_rect rc_rect_carried(const rc_affine *map, rc_box box);

/* Around the boxes and the mask. */
rc_box rc_marked_frame_bounds(const rc_marked_frame *shot);

/* Sets the regions of each shot, in the arena, given its frame's size. shots[0] is the game's and takes them
 * as they are; the rest are the Studio's and take them through an affine map fitted to the landmarks. Box
 * edges are rounded, halves to even. A template's box that is off any frame is dropped from all; the user's
 * is an error. */
rc_status rc_marked_frames_place(rc_marked_frame *shots, size_t count, rc_alignment *alignment,
                                 rc_arena *arena, const rc_regions *regions, rc_error *err);
