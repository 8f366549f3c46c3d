/* Following a face through the idle's motion. */
#pragma once

#include <rigcal/base/image.h>
#include <rigcal/measure/align.h>

/* Finds the face that lies in `face` of `first` again in `later`. Both are one-channel images of anything
 * that rises with light and is not negative, on the same pixel grid. Fails with RC_ERR_DATA when the face is
 * lost. */
rc_status rc_track_face(rc_affine *later_from_first, const rc_image *first, rc_box face,
                        const rc_image *later, rc_error *err);
