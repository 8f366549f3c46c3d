/* Every solo and the all-lights frame, small and labelled, in one picture. */
#pragma once

#include "synth/studio_render.h"

typedef struct {
    rc_frame picture; /* release it with rc_frame_free */
    const rc_rig *rig;
    rc_rect crop; /* of each frame */
    double zoom;
    int columns, cell_width, cell_height;
} rc_contact_sheet;

/* An empty sheet for frames of this size. */
rc_status rc_contact_sheet_create(rc_contact_sheet *out, const rc_rig *rig, int width, int height,
                                  rc_error *err);
/* Fills the sheet as rc_studio_render draws. */
rc_solo_viewer rc_contact_sheet_viewer(rc_contact_sheet *sheet);
