/* `fit --update`: the fitted values go into the Studio's table, and all else in it stays. */
#pragma once

#include "formats/studio/calibration_file.h"
#include "os/path.h"
#include "output/rows.h"
#include <rigcal/refit.h>

typedef struct {
    rc_path path; /* of the source file */
    rc_calibration old, merged;
    rc_stale_comment *comments;
    size_t comment_count;
} rc_table_update;

/* `target` is a .ts file or a checkout of the Studio. Writes nothing. */
rc_status rc_table_update_plan(rc_table_update *out, rc_arena *arena, const char *target,
                               const rc_refit *refit, rc_error *err);
/* Every change, the kept values that the fit took to be others, and the comments that are now out of date. */
void rc_table_update_write(const rc_sink *sink, const rc_table_update *update, const rc_refit *refit);
