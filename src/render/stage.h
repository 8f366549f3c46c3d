/* Everything that the tiles of one picture share. They only read it. */
#pragma once

#include "render/lamp.h"
#include <rigcal/render/render.h>

enum { RC_MAX_SAMPLES = 4 };

typedef struct {
    const rc_mesh *mesh;
    const rc_lighting *lighting;
    const rc_render_params *params;
    rc_projection projection;
    rc_bins bins;
    rc_lamp lamps[RC_MAX_LIGHTS]; /* those that reach a wanted output */
    size_t lamp_count;
    rc_shadow_map maps[RC_MAX_LIGHTS];
    size_t map_count;
} rc_stage;

/* Resolves the lamps and draws their shadow maps, once the triangles are binned. */
rc_status rc_stage_light(rc_stage *stage, rc_arena *arena, rc_error *err);

/* Draws and shades one tile into each picture that `out` has. */
RC_LANES_DECLARE(void, rc_draw_tile, (rc_rendering * out, const rc_stage *stage, int tile));
