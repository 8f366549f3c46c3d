/* Where a box source's boxes lie in one frame. */
#pragma once

#include "commands/patches/patches.h"

/* The span of the landmarks; empty when there are none. */
rc_rect rc_box_source_face(const rc_box_source *source);

/* Gives `frame` its patches, placed for the size in its header and not yet sampled. The caller frees them,
 * also after a failure. */
rc_status rc_box_source_place(rc_measured_frame *frame, const rc_box_source *source, rc_error *err);
