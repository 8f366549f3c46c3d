/* The protocol's pass marks for a game frame and a Studio frame (docs/check-and-pair.md). */
#pragma once

#include "commands/common/frame_comparison.h"
#include "measure/marks.h"

typedef struct {
    const char *game, *studio;
    const char *repeat;            /* a second game frame; may be NULL */
    const char *patches, *regions; /* one of the two */
    const char *template_name;     /* for a regions file with landmarks alone */
    const char *lut;               /* may be NULL */
    rc_encodings encodings;
    double exposure;   /* that the Studio's frame was drawn with; NaN for the shipped calibration's */
    bool surroundings; /* keep enough of each frame for an overlay */
} rc_check_params;

typedef struct {
    rc_frame_comparison comparison; /* game, Studio, and the repeat if there is one */
    rc_patch_means *patches;
    size_t patch_count;
    double studio_exposure;
    bool exposure_assumed;
    rc_marks marks;
    /* Looked for only when the repeat fails. The distance is the furthest box's; NaN when it is not known. */
    enum { RC_MOTION_UNKNOWN, RC_MOTION_STILL, RC_MOTION_MOVED } motion;
    double moved_px;
} rc_check;

/* Release *out with rc_check_free, also after a failure. */
rc_status rc_check_run(rc_check *out, const rc_check_params *params, rc_error *err);
bool rc_check_failed(const rc_check *check);
void rc_check_free(rc_check *check);
