#include "capture/find/net.h"

#include "capture/find/product.h"
#include "formats/embedded.h"
#include <stdio.h>

rc_status rc_net_create(rc_net *out, const rc_net_design *design, rc_arena *arena, rc_error *err)
{
    *out = (rc_net){.design = design};
    size_t starts[RC_NET_MAX_LAYERS];
    for (int i = 0; i < design->layer_count; i++) {
        starts[i] = out->weight_count;
        out->weight_count += (size_t)((9 * rc_layer_inputs(design, i) + 1) * design->layers[i].channels);
    }
    RC_ALLOC(out->weights[0], arena, out->weight_count, err);
    for (int i = 1; i < design->layer_count; i++)
        out->weights[i] = out->weights[0] + starts[i];
    return RC_OK;
}

rc_status rc_net_load(rc_net *out, const rc_net_design *design, rc_arena *arena, rc_error *err)
{
    RC_TRY(rc_net_create(out, design, arena, err));
    char path[RC_NAME_SIZE];
    snprintf(path, sizeof path, "src/capture/find/weights/%s.bin", design->name);
    const rc_embedded *file = rc_embedded_find(path);
    if (!file || file->size != 2 * out->weight_count)
        return rc_fail(err, RC_ERR_FORMAT, "%s does not suit this build; run `make train-find`", path);
    const uint8_t *bytes = (const uint8_t *)file->text;
    for (size_t i = 0; i < out->weight_count; i++)
        out->weights[0][i] = (float)(int16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8) * RC_NET_WEIGHT_UNIT;
    return RC_OK;
}

rc_status rc_net_maps_create(rc_net_maps *out, const rc_net_design *design, int width, int height,
                             rc_arena *arena, rc_error *err)
{
    for (int i = 0; i <= design->layer_count; i++) {
        const int stride = i ? design->layers[i - 1].stride : 1;
        width /= stride;
        height /= stride;
        rc_image *map = &out->maps[i];
        *map = (rc_image){width + 2, height + 2, rc_layer_inputs(design, i), NULL};
        RC_ALLOC(map->values, arena, rc_image_pixels(map) * (size_t)map->channels, err);
    }
    return RC_OK;
}

static void run_layer(const rc_image *out, const rc_image *in, const rc_net *net, int layer)
{
    const int stride = net->design->layers[layer].stride, channels = out->channels;
    const rc_product shape = {.rows = out->width - 2,
                              .columns = channels,
                              .runs = 3,
                              .depth = 3 * in->channels,
                              .out_row = channels,
                              .a_row = stride * in->channels,
                              .a_run = in->width * in->channels,
                              .a_k = 1,
                              .b_run = 3 * in->channels * channels};
    const float *bias = net->weights[layer] + 3 * shape.b_run;
    const float floor = layer + 1 < net->design->layer_count ? 0 : -INFINITY;
    const size_t row_size = (size_t)(shape.rows * channels) * sizeof(float);
    for (int y = 0; y < out->height - 2; y++) {
        float *row = rc_image_at(out, 1, y + 1);
        if (rc_layer_adds_input(net->design, layer))
            memcpy(row, rc_image_at(in, 1, y + 1), row_size);
        else
            memset(row, 0, row_size);
        RC_LANES_PICK(rc_product_add)(row, rc_image_at(in, 0, y * stride), net->weights[layer], &shape);
        for (int x = 0; x < shape.rows; x++, row += channels) {
#pragma omp simd
            for (int c = 0; c < channels; c++)
                row[c] = row[c] + bias[c] > floor ? row[c] + bias[c] : floor;
        }
    }
}

const rc_image *rc_net_run(rc_net_maps *maps, const rc_net *net)
{
    for (int i = 0; i < net->design->layer_count; i++)
        run_layer(&maps->maps[i + 1], &maps->maps[i], net, i);
    return &maps->maps[net->design->layer_count];
}
