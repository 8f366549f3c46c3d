/* One tile's part of drawing a face from a mesh. */
#pragma once

#include "capture/face/lighting.h"
#include "render/pipeline/stage.h"

/* Adds the points that the tile shows, and their roughness into the map `roughness`. */
RC_LANES_DECLARE(void, rc_draw_face_tile,
                 (const rc_face *face, float *roughness, const rc_stage *stage, int tile));
/* Fills the corrections' maps with what rays find of each caster's shadow, less what the horizons give. */
RC_LANES_DECLARE(void, rc_trace_face_tile,
                 (const rc_correction *out, const rc_face *face, const rc_face_lighting *lighting,
                  const rc_stage *stage, int tile));
