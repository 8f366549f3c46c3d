/* A small convolutional network: a stack of 3 x 3 layers that answers once for each cell of a picture. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/image.h>

enum { RC_NET_CELL_PX = 8, RC_NET_MAX_LAYERS = 10 };

/* A stored weight is a little-endian 16-bit count of these. */
#define RC_NET_WEIGHT_UNIT (1.0f / 4096)

/* A layer that keeps the size and the channels also adds its input. All but the last are clamped at zero. */
typedef struct {
    int channels, stride;
} rc_layer;

typedef struct {
    const char *name;
    double face_px; /* the distance from eyes to chin that it knows best */
    int side_px;    /* of the pictures that it learned from */
    int layer_count;
    rc_layer layers[RC_NET_MAX_LAYERS];
} rc_net_design;

typedef struct {
    const rc_net_design *design;
    float *weights[RC_NET_MAX_LAYERS]; /* [3][3][inputs][channels], then a bias for each channel */
    size_t weight_count;               /* in all, which lie together from weights[0] */
} rc_net;

/* The picture and each layer's output, all inside a border of one pixel that stays zero. */
typedef struct {
    rc_image maps[RC_NET_MAX_LAYERS + 1];
} rc_net_maps;

static inline int rc_layer_inputs(const rc_net_design *design, int layer)
{
    return layer ? design->layers[layer - 1].channels : 3;
}

static inline bool rc_layer_adds_input(const rc_net_design *design, int layer)
{
    return layer + 1 < design->layer_count && design->layers[layer].stride == 1 &&
           design->layers[layer].channels == rc_layer_inputs(design, layer);
}

/* With all weights zero. */
rc_status rc_net_create(rc_net *out, const rc_net_design *design, rc_arena *arena, rc_error *err);
/* With the weights that are built into the program. */
rc_status rc_net_load(rc_net *out, const rc_net_design *design, rc_arena *arena, rc_error *err);

/* For a picture whose sides are whole cells. */
rc_status rc_net_maps_create(rc_net_maps *out, const rc_net_design *design, int width, int height,
                             rc_arena *arena, rc_error *err);
/* From maps[0] to the last map, which it returns. */
const rc_image *rc_net_run(rc_net_maps *maps, const rc_net *net);
