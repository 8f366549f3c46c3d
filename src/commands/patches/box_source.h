/* Where a box source's boxes lie in one frame. */
#pragma once

#include "measure/align.h"
#include "measure/patch_set.h"
#include "measure/sample.h"

/* From a regions file or a patch file. With neither, one patch named "frame" covers the picture. */
typedef struct {
    const rc_regions *regions;
    const rc_patch_set *patches;
    rc_side side;
    rc_alignment studio; /* carries a regions file's boxes to the Studio's side */
} rc_box_source;

typedef struct {
    const char *name; /* borrowed from the source */
    rc_rect rect;     /* the pixels that were sampled */
    rc_vec2 centre;   /* not rounded as `rect` is */
    rc_sample sample;
    double match; /* as in rc_track; NaN when the box was not tracked */
    bool lost;    /* then `sample` is empty, and `rect` and `centre` are the first frame's */
} rc_measured_patch;

typedef struct {
    rc_measured_patch *items;
    size_t count;
} rc_measured_patches;

/* The span of the landmarks; empty when there are none. */
rc_rect rc_box_source_face(const rc_box_source *source);

/* The patches of a frame, not yet sampled. It needs only the frame's header. The caller frees the items, also
 * after a failure. */
rc_status rc_box_source_place(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                              rc_error *err);
