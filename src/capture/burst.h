/* A burst: each later frame is tracked back to the first, and their light is averaged. */
#pragma once

#include "capture/plane_file.h"

typedef struct {
    size_t frames;     /* that were averaged */
    const char *faded; /* the first of those left out for a brightness unlike the others'; else NULL */
    bool lossy;
} rc_burst;

/* `plane` comes in as the first frame, read from `first`, and leaves as the average. `face` is in the first
 * frame's pixels. */
rc_status rc_burst_average(rc_burst *out, const rc_plane *plane, const rc_plane_source *first,
                           const char *const *paths, size_t count, rc_box face, rc_error *err);
