/* A block is the pixels that one vector holds: RC_STRIP across and RC_BLOCK_ROWS down. */
#pragma once

#include "render/raster/tiling.h"
#include "render/raster/vectors.h"
#include <rigcal/scene.h>

enum { RC_BLOCK_ROWS = RC_LANE_COUNT / RC_STRIP };

/* Passes that take few samples vary them over 4 x 4 pixels, in Bayer's order, for rc_screen_smooth to
 * average. */
enum { RC_PATTERN_PLACES = 16 };
#define RC_PATTERN_PLACE(x, y) ((((x) ^ (y)) & 1) << 3 | ((y)&1) << 2 | (((x) ^ (y)) & 2) | ((y)&2) >> 1)

RC_LANES_INLINE rc_int_lanes rc_block_columns(void)
{
    return rc_ints_counting() & (RC_STRIP - 1);
}

RC_LANES_INLINE rc_int_lanes rc_block_rows(void)
{
    return rc_ints_counting() / RC_STRIP;
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_from_vec3(rc_vec3 v)
{
    return rc_lanes3_all((const float[]){(float)v.x, (float)v.y, (float)v.z});
}

RC_LANES_INLINE rc_lanes3 rc_lanes3_from_rgb(rc_linear_rgb c)
{
    return rc_lanes3_from_vec3((rc_vec3){c.r, c.g, c.b});
}

/* From the eye through places in the picture, each one metre deep. */
RC_LANES_INLINE rc_lanes3 rc_block_rays(const rc_camera *camera, rc_lanes x, rc_lanes y)
{
    const float per_pixel = (float)(1 / camera->focal_px);
    const rc_lanes3 across =
        rc_lanes3_step(rc_lanes3_from_vec3(camera->forward), rc_lanes3_from_vec3(camera->right),
                       (x - (float)camera->centre_px.x) * per_pixel);
    return rc_lanes3_step(across, rc_lanes3_from_vec3(camera->up),
                          ((float)camera->centre_px.y - y) * per_pixel);
}

/* Visits each value that `keys` has in the lanes of `where`; `lane` is the first lane to hold it. */
#define RC_EACH_DISTINCT(lane, keys, where)                                                                  \
    for (unsigned rc_left = rc_lanes_bits(where), lane; /* NOLINT(bugprone-macro-parentheses) */             \
         rc_left && ((lane) = (unsigned)__builtin_ctz(rc_left), true);                                       \
         rc_left &= ~rc_lanes_bits((keys) == (keys)[lane]))
