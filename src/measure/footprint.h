/* A box of the game frame, as weights on the pixels of a grid that every frame of a capture shares. */
#pragma once

#include "measure/plane.h"

typedef struct {
    size_t *pixels;
    float *weights; /* they sum to 1, unless there are none */
    size_t count;
    double area; /* of what was taken, in pixels of the grid */
} rc_footprint;

/* Where each pixel of the grid lies in the game frame. */
typedef struct {
    int width, height;
    rc_vec2 *places;          /* [pixel] */
    rc_affine grid_from_game; /* the same, roughly */
    double slack_px;          /* how roughly, on the grid */
} rc_placement;

rc_status rc_placement_create(rc_placement *out, rc_arena *arena, int width, int height,
                              const rc_warp *game_from_grid, rc_error *err);

/* Weighs each pixel by the area that it shares with the box, leaving out those where `take` is false; `take`
 * may be NULL. */
rc_status rc_footprint_create(rc_footprint *out, rc_arena *arena, const rc_placement *placement, rc_box box,
                              const bool *take, rc_error *err);

/* The same weights gathered on a grid that is `factor` times coarser than the one of `width`. */
rc_status rc_footprint_shrink(rc_footprint *out, rc_arena *arena, const rc_footprint *footprint, int width,
                              int factor, rc_error *err);

/* Fills mean[image->channels], which are at most four. */
void rc_footprint_mean(float *mean, const rc_footprint *footprint, const rc_image *image);
