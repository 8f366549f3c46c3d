/* The same boxes measured in any number of frames (docs/patches.md). */
#pragma once

#include "commands/common/frame_source.h"
#include "commands/patches/box_source.h"
#include "os/file.h"

typedef struct {
    size_t index; /* in the input, from 0 */
    rc_path path;
    rc_status status; /* what follows `error` holds only with RC_OK */
    rc_error error;
    rc_frame header;  /* no samples */
    rc_sha256 sha256; /* empty unless asked for, and for a pipe */
    rc_measured_patches patches;
} rc_measured_frame;

/* NULL when there is none of that name. */
const rc_measured_patch *rc_measured_patch_find(const rc_measured_frame *frame, const char *name);

typedef struct {
    rc_box_source boxes;
    const rc_grade *grade;  /* may be NULL */
    bool track;             /* boxes named background* stay where they are */
    const char *track_from; /* the frame that the boxes were drawn on; NULL for the first */
    bool hash;
    /* If set, gets each measured frame with all its pixels, on several threads at once and in any order. A
     * failure becomes that frame's. */
    rc_status (*inspect)(void *context, const rc_measured_frame *frame, const rc_frame *pixels,
                         rc_error *err);
    /* Gets every frame, failed ones too, one at a time and in order. A failure ends the run. */
    rc_status (*deliver)(void *context, const rc_measured_frame *frame, rc_error *err);
    void *context;
} rc_patches_params;

/* Fails when there are no frames, or when the one to track from cannot be used. */
rc_status rc_patches_run(const rc_patches_params *params, rc_frame_source frames, rc_error *err);
