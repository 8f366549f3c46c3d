#include "capture/plane_file.h"

#include "formats/image/frame_file.h"
#include <stdlib.h>

typedef struct {
    rc_plane_load *load;
    float *linear;  /* [window width][3], and one spare */
    uint8_t *flags; /* [window width] */
} row_binner;

static rc_status start(void *context, rc_frame *header, rc_error *err)
{
    rc_plane_load *load = ((row_binner *)context)->load;
    if (header->width != load->width || header->height != load->height)
        return rc_fail(err, RC_ERR_DATA, "its size is %d x %d, but %s is %d x %d", header->width,
                       header->height, load->as_in, load->width, load->height);
    header->window = load->grid.window;
    load->lossy = header->lossy;
    return rc_plane_create(load->plane, load->arena, load->grid, err);
}

static void add_row(void *context, const rc_frame *row)
{
    const row_binner *binner = context;
    const rc_plane_load *load = binner->load;
    const int bin = load->grid.bin;
    rc_invert_pixels(binner->linear, binner->flags, load->grade, row->samples, row->type,
                     (size_t)rc_rect_width(row->window));
    const float part = 1 / (float)(bin * bin), scale = (float)load->scale * part;
    const float *linear = binner->linear;
    const uint8_t *flags = binner->flags;
    float *out = rc_image_at(load->plane, 0, (row->window.y0 - load->grid.window.y0) / bin);
    for (int x = 0; x < load->plane->width; x++, out += RC_PLANE_CHANNELS) {
        float sum[RC_PLANE_CHANNELS] = {0};
        int flagged = 0;
        for (int i = 0; i < bin; i++, linear += 3) {
            for (int c = 0; c < RC_PLANE_CHANNELS;
                 c++) /* the fourth is the next pixel's, and is replaced below */
                sum[c] += linear[c];
            flagged += (*flags++ & load->flags) != 0;
        }
        for (int c = 0; c < RC_PLANE_CHANNELS; c++)
            out[c] += c == RC_PLANE_FLAGGED ? (float)flagged * part : sum[c] * scale;
    }
}

rc_status rc_plane_file_load(rc_plane_load *load, rc_error *err)
{
    const size_t width = (size_t)rc_rect_width(load->grid.window);
    row_binner binner = {load, calloc(3 * width + 1, sizeof(float)), calloc(width + 1, 1)};
    const rc_status status =
        binner.linear && binner.flags
            ? rc_frame_stream(load->path, &(rc_frame_visitor){start, add_row, .context = &binner}, err)
            : rc_fail_memory(err);
    free(binner.linear);
    free(binner.flags);
    return status;
}
