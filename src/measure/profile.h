/* Scene-linear light along a line. */
#pragma once

#include "measure/regions.h"
#include "measure/scene_pixels.h"

typedef struct {
    rc_vec2 from, to; /* apart from each other; a pixel's centre is at half a pixel */
    int width_px;     /* of the band that is averaged across the line, at least 1 */
    double step_px;   /* above 0 */
} rc_line;

typedef struct {
    double distance_px;
    rc_vec2 at;
    rc_linear_rgb linear;
    double clipped; /* the share of the band whose nearest pixel is flagged */
} rc_profile_point;

/* Holds the whole band. */
rc_box rc_line_bounds(const rc_line *line);
size_t rc_line_point_count(const rc_line *line);
/* Fills that many points, bilinearly. `pixels` holds the bounds, and a pixel around them where there is one.
 */
void rc_profile_sample(rc_profile_point *points, const rc_line *line, const rc_scene_pixels *pixels);
