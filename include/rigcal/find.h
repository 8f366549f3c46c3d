/* Finding V's face in a picture, with nothing marked (docs/find.md). */
#pragma once

#include <rigcal/image.h>

/* Left and right are V's own. */
typedef enum {
    RC_FACE_EYE_RIGHT,
    RC_FACE_EYE_LEFT,
    RC_FACE_NOSE_TIP,
    RC_FACE_MOUTH,
    RC_FACE_CHIN,
    RC_FACE_LANDMARK_COUNT
} rc_face_landmark;
extern const char *const rc_face_landmark_names[]; /* as in a regions file; ends with NULL */

typedef enum {
    RC_FOUND_NOTHING,
    RC_FOUND_UNSURE, /* the landmarks are a guess, to show to a person and never to measure by */
    RC_FOUND_SURE
} rc_found;

typedef struct {
    rc_found found;
    double confidence;                            /* 0 to 1 */
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT]; /* in the whole picture */
    double turn_deg;                              /* of the head, to her left */
} rc_found_face;

/* `frame` is a whole screenshot or Studio frame. Finding nothing is no failure. Any number of threads may
 * call this at once. */
rc_status rc_face_find(rc_found_face *out, const rc_frame *frame, rc_error *err);
