/* V's face in any number of frames (docs/find.md). */
#pragma once

#include <rigcal/find.h>

#include "commands/common/frame_source.h"

typedef struct {
    rc_path path;
    rc_status status; /* `face` holds only with RC_OK */
    rc_error error;
    rc_found_face face;
} rc_searched_frame;

/* Gets every frame, failed ones too, one at a time and in order. A failure ends the run. */
typedef rc_status rc_find_receiver(void *context, const rc_searched_frame *frame, rc_error *err);

rc_status rc_find_run(rc_frame_source frames, rc_find_receiver *receive, void *context, rc_error *err);
