/* Boxes, outlines and labels drawn on an 8-bit frame. Places are in the whole picture's pixels, and whatever
 * falls outside the frame's window is left out. */
#pragma once

#include "base/ink.h"
#include "measure/regions.h"
#include <rigcal/image.h>

typedef struct {
    rc_frame *frame; /* RC_SAMPLE_U8 */
    int scale;       /* the width of a line, and of a dot of the font, in pixels */
} rc_overlay;

/* With a scale that suits the size of the frame's window. */
rc_overlay rc_overlay_on(rc_frame *frame);

/* A whole 8-bit picture to draw on: `area` of `frame`, which may have any sample type, resized by `zoom`.
 * Scene-linear samples get the plain sRGB curve, and what lies outside the frame's window is black. Release
 * *out with rc_frame_free. */
rc_status rc_overlay_backdrop(rc_frame *out, const rc_frame *frame, rc_rect area, double zoom, rc_error *err);

/* Blends `ink` over `rect`; `opacity` runs from 0 to 1. */
void rc_overlay_fill(const rc_overlay *overlay, rc_rect rect, rc_ink ink, double opacity);
/* An outline just outside `box`, so the pixels that it measures stay visible. */
void rc_overlay_box(const rc_overlay *overlay, rc_box box, rc_ink ink);
void rc_overlay_polygon(const rc_overlay *overlay, const rc_polygon *polygon, rc_ink ink);
void rc_overlay_cross(const rc_overlay *overlay, rc_vec2 at, rc_ink ink);

/* The plate that `text` covers when its top-left corner is at (x, y). */
rc_rect rc_overlay_text_rect(const rc_overlay *overlay, int x, int y, const char *text);
/* One line on a dark plate. Each character outside ASCII shows as a question mark. */
void rc_overlay_text(const rc_overlay *overlay, int x, int y, const char *text, rc_ink ink);

/* Outlines and names the regions, each label where it hides least of the other labels and boxes. */
void rc_overlay_regions(const rc_overlay *overlay, const rc_region *regions, size_t count, rc_ink ink);
