/* Everything that the tiles of one picture share. They only read it. */
#pragma once

#include "render/lights/lamp.h"
#include "render/lights/tracer.h"
#include <rigcal/render.h>

enum { RC_MAX_SAMPLES = 4, RC_SHADOWED_LAMPS = 2 };

/* A part of a prelit scene, with the lights chosen for it. */
typedef struct {
    rc_part_kind kind;
    size_t first_triangle, triangle_count;
    rc_bounds bounds;
    rc_light_set lamps; /* bits are places in rc_stage.lamps */
    const rc_lamp *nearest[RC_SHADOWED_LAMPS];
    const rc_shadow_map *maps[RC_SHADOWED_LAMPS]; /* of those lamps; either may be NULL */
} rc_lit_part;

typedef struct {
    const rc_mesh *mesh;
    const rc_lighting *lighting;
    const rc_render_params *params;
    rc_projection projection;
    rc_bins bins;

    rc_lamp lamps[RC_MAX_LIGHTS]; /* those that reach a wanted output */
    size_t lamp_count;
    float gloss; /* the factor on highlights */
    bool has_room_light;
    rc_shadow_map maps[RC_MAX_LIGHTS];
    size_t map_count;
    const rc_tracer *shadow_tracer; /* in place of the maps */
    rc_image openness;              /* 1 less the ambient occlusion; no values where none is drawn */

    /* Prelit scenes only. */
    rc_lit_part *parts;
    size_t part_count;
    rc_triangle_list object_triangles;
    const rc_lamp *sun; /* NULL unless its shadow is drawn */
    const rc_shadow_map *cascades;
    rc_vec3 *blobs_m;
    size_t blob_count;
} rc_stage;

/* Projects and bins the mesh for the lighting frame's camera. `mesh` and `lighting` must be set. */
rc_status rc_stage_place(rc_stage *stage, rc_arena *arena, rc_error *err);
/* Resolves the lamps, and draws the shadow maps that the quality level has. */
rc_status rc_stage_light(rc_stage *stage, rc_arena *arena, rc_error *err);
/* The part of that which is particular to each pipeline: a lit scene's casters; a prelit one's lamps for each
 * part, its sun and its blobs. */
void rc_stage_plan_lit(rc_stage *stage);
rc_status rc_stage_plan_prelit(rc_stage *stage, rc_arena *arena, rc_error *err);

/* Draws and shades one tile into each picture that `out` has. */
RC_LANES_DECLARE(void, rc_draw_tile, (rc_rendering * out, const rc_stage *stage, int tile));
