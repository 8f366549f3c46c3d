/* Where a box source's boxes lie in one frame. */
#pragma once

#include "measure/align.h"
#include "measure/patch_set.h"
#include "measure/sample.h"
#include "measure/template.h"

/* From a regions file, a patch file or a template. With none, one patch named "frame" covers the picture. */
typedef struct {
    const rc_regions *regions;
    const rc_patch_set *patches;
    const rc_template
        *model; /* alone, it goes on each frame's own face; else it gave `regions` their boxes */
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
    bool hidden;  /* by the turn; then `sample` is empty */
    double hair;  /* the share of a skin box that is not bare skin; NaN when the face was not looked at */
} rc_measured_patch;

/* A lock across a third of a box already moves its mean by more than the marks allow. */
static inline bool rc_patch_is_on_hair(const rc_measured_patch *patch)
{
    return patch->hair > 1.0 / 3;
}

/* Why it does not show what its name says, or NULL. */
static inline const char *rc_patch_fault(const rc_measured_patch *patch)
{
    return patch->lost ? "lost" : patch->hidden ? "hidden" : rc_patch_is_on_hair(patch) ? "on hair" : NULL;
}

typedef struct {
    rc_measured_patch *items;
    size_t count;
} rc_measured_patches;

/* The span of the landmarks; empty when there are none. */
rc_rect rc_box_source_face(const rc_box_source *source);

static inline bool rc_box_source_finds_face(const rc_box_source *source)
{
    return source->model && !source->regions;
}

/* Fails when fixed boxes that suit `first` would be elsewhere on V in `frame`. */
rc_status rc_box_source_require_size(const rc_box_source *source, const rc_frame *frame,
                                     const rc_frame *first, const char *first_path, rc_error *err);

/* The patches of a frame, not yet sampled. Its header will do, unless the source finds the face. The caller
 * frees the items, also after a failure. */
rc_status rc_box_source_place(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                              rc_error *err);
