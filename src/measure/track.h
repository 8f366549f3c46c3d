/* Following a face through the idle's motion. */
#pragma once

#include "measure/align.h"
#include <rigcal/image.h>

/* Finds the face that lies in `face` of `first` again in `later`. Both are one-channel images of anything
 * that rises with light and is not negative, on the same pixel grid. Fails with RC_ERR_DATA when the face is
 * lost. */
rc_status rc_track_face(rc_affine *later_from_first, const rc_image *first, rc_box face,
                        const rc_image *later, rc_error *err);

/* Follows boxes from a first frame. Any number of threads may use one tracker. */
typedef struct rc_tracker rc_tracker;

/* The part of every frame that a tracker reads: the boxes, and as far as the head may carry them. */
rc_rect rc_tracker_window(const rc_rect *boxes, size_t count, int width, int height);

/* `first` holds that window, and the boxes, at least one, lie in it. Nothing is borrowed. On success the
 * caller releases *out with rc_tracker_free. */
rc_status rc_tracker_create(rc_tracker **out, const rc_frame *first, const rc_rect *boxes, size_t count,
                            rc_error *err);
void rc_tracker_free(rc_tracker *tracker);

typedef struct {
    rc_vec2 shift_px; /* of the box's centre since the first frame; zero when lost */
    double match;     /* the correlation of the detail around it, up to 1; NaN when the face is lost */
    bool lost;
} rc_track;

/* Fills one track for each box. `later` has the first frame's size and holds that window. Losing boxes is no
 * failure. */
rc_status rc_tracker_follow(rc_track *tracks, const rc_tracker *tracker, const rc_frame *later,
                            rc_error *err);
