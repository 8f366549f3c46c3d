/* What a run of the renderer used and wrote: for the terminal, for scripts and for the folder's run.json. */
#pragma once

#include "output/rows.h"
#include "synth/studio_render.h"

typedef struct {
    const rc_shot *shot;
    const char *mesh, *calibration, *lut; /* as they were named */
    const char *page;                     /* NULL for a setup's own view */
    double orbit_deg;
    const char *folder;
    rc_written_frames frames;
    const char *contact_sheet; /* NULL for none */
    const rc_frame_time *time; /* NULL when it was not timed */
} rc_render_report;

/* The caller checks the stream. */
void rc_render_report_write(const rc_sink *sink, const rc_render_report *report);
/* Writes <folder>/run.json, which leaves out the folder and the time so that equal runs give equal files. */
rc_status rc_render_report_save(const rc_render_report *report, rc_error *err);
