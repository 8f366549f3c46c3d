/* Depth as a light sees it, and how much of the light reaches a point. */
#pragma once

#include "render/raster/raster.h"
#include "render/raster/vectors.h"
#include "scene/mesh.h"
#include <rigcal/scene.h>

#define RC_STUDIO_COVER_M 0.45
enum { RC_MAX_FILTER_TEXELS = 8 }; /* the largest filter radius */

typedef struct {
    rc_camera camera;
    rc_triangle_list casters;
    float normal_bias_m;
    float filter_texels; /* half the width of the box that is averaged */
    rc_raster raster;    /* only the part that points in view can read; may be empty */
} rc_shadow_map;

/* What a map is to cover. */
typedef struct {
    rc_vec3 centre_m;
    double radius_m;
    int size; /* texels a side */
    rc_triangle_list casters;
    rc_bounds scene; /* a directional light stands clear of this */
} rc_shadow_cover;

/* The Studio's map, whose bias and penumbra grow with the sphere. Neither this nor the next draws anything.
 */
rc_shadow_map rc_shadow_map_around(const rc_light *light, const rc_shadow_cover *cover);

enum { RC_CASCADES = 2 };
extern const double rc_cascade_depths_m[RC_CASCADES];

/* A sun's map of the camera's view down to that cascade's depth; `cover` needs no sphere. As the camera moves
 * and turns, its texels keep their size and their places in the world. */
rc_shadow_map rc_shadow_cascade(const rc_light *sun, const rc_camera *camera, int cascade,
                                rc_shadow_cover cover);

/* Fills each map's raster, in the arena. `receivers` marks the vertices of the triangles that will be shaded.
 */
rc_status rc_shadow_maps_draw(rc_shadow_map *maps, size_t count, rc_arena *arena, const rc_mesh *mesh,
                              const bool *receivers, rc_error *err);

/* 0 to 1 in the lanes of `wanted`; 1 off the map. `cosine` is that of the light's angle to the normal. */
RC_LANES_DECLARE(void, rc_shadow_lookup,
                 (rc_lanes * visibility, const rc_shadow_map *map, const rc_lanes3 *position_m,
                  const rc_lanes3 *normal, const rc_lanes *cosine, unsigned wanted));
