/* Depth as a light sees it, and how much of the light reaches a point. */
#pragma once

#include "render/vectors.h"
#include "render/raster.h"
#include <rigcal/scene/lighting.h>

enum { RC_MAX_FILTER_TEXELS = 8 }; /* the largest filter radius */

typedef struct {
    rc_camera camera;
    rc_triangle_list casters;
    float normal_bias_m;
    float filter_texels; /* half the width of the box that is averaged */
    rc_raster raster;    /* only the part that points in view can read; may be empty */
} rc_shadow_map;

/* The Studio's map for a light: aimed at `focus_m`, and covering 0.45 m around it. Nothing is drawn yet. */
rc_shadow_map rc_shadow_map_around(const rc_light *light, rc_vec3 focus_m, int size,
                                   rc_triangle_list casters);

/* Fills each map's raster, in the arena. `receivers` marks the vertices of the triangles that will be shaded.
 */
rc_status rc_shadow_maps_draw(rc_shadow_map *maps, size_t count, rc_arena *arena, const rc_mesh *mesh,
                              const bool *receivers, rc_error *err);

/* 0 to 1 in the lanes of `wanted`; 1 off the map. `cosine` is that of the light's angle to the normal. */
RC_LANES_DECLARE(void, rc_shadow_lookup,
                 (rc_lanes * visibility, const rc_shadow_map *map, const rc_lanes3 *position_m,
                  const rc_lanes3 *normal, const rc_lanes *cosine, unsigned wanted));
