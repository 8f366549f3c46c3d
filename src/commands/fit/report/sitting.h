/* One capture on its way to a portrait. */
#pragma once

#include "capture/plane_file.h"
#include "commands/fit/report/review.h"

typedef struct {
    const rc_rig *rig;
    const rc_capture_survey *survey;
    rc_grid grid;     /* the head, in the Studio's frames or the mesh's picture */
    double px_per_mm; /* in those frames */
    rc_arena *arena;
} rc_sitting;

/* portrait.c: fills in each portrait, whose capture is set, in the refit's arena. */
rc_status rc_portraits_paint(rc_portrait *portraits, size_t count, rc_refit *refit, rc_error *err);

/* relight.c: each makes planes[i] on the grid, under tables[i] with its exposure. A table's yaw is here the
 * rig's own, with V's turn taken off. */
enum { RC_SITTING_TABLES = 2 };
rc_status rc_sitting_relight(rc_image *planes, const rc_sitting *sitting, const rc_calibration *tables,
                             const rc_grade *studio_grade, rc_error *err);
rc_status rc_sitting_draw(rc_image *planes, const rc_sitting *sitting, const rc_calibration *tables,
                          const rc_mesh *mesh, rc_error *err);
