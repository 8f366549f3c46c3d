#include "formats/image/frame_file.h"

#include "formats/image/frame_codec.h"
#include "formats/image/other_formats.h"
#include "os/stream.h"
#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Decodes `file` and closes it. The first bytes pick the decoder, which checks the rest of the signature. */
static rc_status decode(rc_row_sink *sink, FILE *file, const char *name, bool is_texture, rc_error *err)
{
    rc_status status;
    errno = 0;
    const int first = getc(file), second = ungetc(getc(file), file);
    ungetc(first, file);
    if (first == 0x89)
        status = rc_png_read(sink, file, err);
    else if (first == 0xff && second == 0xd8)
        status = rc_jpeg_read(sink, file, err);
    else if (first == 0x76 && !is_texture)
        status = rc_exr_read(sink, file, err);
    else
        status = rc_fail_other_format(file, is_texture, err);
    if (status == RC_ERR_FORMAT && errno == ENOMEM) /* libpng would blame the file */
        status = rc_fail_memory(err);
    fclose(file);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", name);
    return status;
}

typedef struct {
    rc_row_sink sink;
    const rc_frame_visitor *visitor;
} visitor_sink;

static rc_status start_visit(rc_row_sink *sink, rc_error *err)
{
    const rc_frame_visitor *visitor = ((visitor_sink *)sink)->visitor;
    return visitor->start(visitor->context, &sink->header, err);
}

static inline void drop_alpha(char *pixels, size_t count, size_t sample_size)
{
    for (size_t i = 1; i < count; i++)
        memmove(pixels + 3 * sample_size * i, pixels + 4 * sample_size * i, 3 * sample_size);
}

static void visit_row(rc_row_sink *sink, int y, void *pixels, int channels)
{
    rc_frame row = sink->header;
    row.window.y0 = y;
    row.window.y1 = y + 1;
    row.samples = (char *)pixels + (size_t)(row.window.x0 * channels) * rc_sample_size(row.type);
    /* libpng could drop alpha, but would do so for every pixel of every row. */
    if (channels == 4 && row.type == RC_SAMPLE_U8)
        drop_alpha(row.samples, (size_t)rc_rect_width(row.window), 1);
    else if (channels == 4)
        drop_alpha(row.samples, (size_t)rc_rect_width(row.window), 2);
    const rc_frame_visitor *visitor = ((visitor_sink *)sink)->visitor;
    visitor->row(visitor->context, &row);
}

static rc_status visit(const char *path, const rc_frame_visitor *visitor, bool header_only, rc_error *err)
{
    FILE *file;
    RC_TRY(rc_file_open(&file, path, err));
    visitor_sink sink = {
        {.header_only = header_only, .as_stored = visitor->as_stored, .start = start_visit, .row = visit_row},
        visitor};
    return decode(&sink.sink, file, path, false, err);
}

rc_status rc_frame_stream(const char *path, const rc_frame_visitor *visitor, rc_error *err)
{
    return visit(path, visitor, false, err);
}

rc_status rc_frame_allocate(rc_frame *header, rc_error *err)
{
    const size_t count = (size_t)rc_rect_width(header->window) * (size_t)rc_rect_height(header->window);
    if (count && !(header->samples = malloc(count * 3 * rc_sample_size(header->type))))
        return rc_fail(err, RC_ERR_MEMORY, "out of memory for %d x %d pixels", header->width, header->height);
    return RC_OK;
}

void rc_frame_put_row(rc_frame *frame, const rc_frame *row)
{
    memcpy(rc_frame_at(frame, row->window.x0, row->window.y0), row->samples,
           (size_t)rc_rect_width(row->window) * 3 * rc_sample_size(row->type));
}

typedef struct {
    rc_frame *frame;
    rc_rect window;
} frame_load;

static rc_status start_load(void *context, rc_frame *header, rc_error *err)
{
    const frame_load *load = context;
    header->window = rc_rect_overlap(header->window, load->window);
    if (rc_rect_is_empty(header->window))
        header->window = (rc_rect){0};
    *load->frame = *header;
    return rc_frame_allocate(load->frame, err);
}

static void load_row(void *context, const rc_frame *row)
{
    rc_frame_put_row(((frame_load *)context)->frame, row);
}

rc_status rc_frame_probe(rc_frame *out, const char *path, rc_error *err)
{
    *out = (rc_frame){0};
    return visit(path, &(rc_frame_visitor){start_load, load_row, .context = &(frame_load){.frame = out}},
                 true, err);
}

rc_status rc_frame_load(rc_frame *out, const char *path, const rc_rect *window, rc_error *err)
{
    *out = (rc_frame){0};
    frame_load load = {out, window ? *window : (rc_rect){0, 0, RC_MAX_IMAGE_SIDE, RC_MAX_IMAGE_SIDE}};
    const rc_status status =
        rc_frame_stream(path, &(rc_frame_visitor){start_load, load_row, .context = &load}, err);
    if (status != RC_OK)
        rc_frame_free(out);
    return status;
}

typedef struct {
    rc_row_sink sink;
    rc_rgba_pixels *texture;
} texture_sink;

static rc_status start_texture(rc_row_sink *sink, rc_error *err)
{
    const rc_frame *header = &sink->header;
    rc_rgba_pixels *texture = ((texture_sink *)sink)->texture;
    *texture = (rc_rgba_pixels){header->width, header->height,
                                malloc((size_t)header->width * (size_t)header->height * 4)};
    return texture->rgba ? RC_OK : rc_fail_memory(err);
}

static void texture_row(rc_row_sink *sink, int y, void *pixels, int channels)
{
    const rc_rgba_pixels *texture = ((texture_sink *)sink)->texture;
    unsigned char *out = texture->rgba + (size_t)y * (size_t)texture->width * 4;
    const uint8_t *narrow = pixels;
    const uint16_t *wide = pixels;
    const bool is_wide = sink->header.type == RC_SAMPLE_U16;
    for (int x = 0; x < texture->width; x++, out += 4) {
        out[3] = 255;
        for (int c = 0; c < channels; c++)
            out[c] = is_wide ? (uint8_t)((wide[x * channels + c] + 128) / 257) : narrow[x * channels + c];
    }
}

rc_status rc_rgba_decode(rc_rgba_pixels *out, const void *bytes, size_t size, const char *name, rc_error *err)
{
    *out = (rc_rgba_pixels){0};
    FILE *file;
    RC_TRY(rc_stream_from_bytes(&file, bytes, size, err));
    texture_sink sink = {{.as_stored = true, .start = start_texture, .row = texture_row}, out};
    const rc_status status = decode(&sink.sink, file, name, true, err);
    if (status != RC_OK) {
        free(out->rgba);
        *out = (rc_rgba_pixels){0};
    }
    return status;
}

rc_status rc_frame_write(rc_output *output, const rc_frame *frame, rc_error *err)
{
    assert(rc_rect_width(frame->window) == frame->width && rc_rect_height(frame->window) == frame->height);
    const rc_status status = frame->type == RC_SAMPLE_LINEAR ? rc_exr_write(output->stream, frame, err)
                                                             : rc_png_write(output->stream, frame, err);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", output->path);
    return status;
}

rc_status rc_frame_save(const char *path, const rc_frame *frame, rc_error *err)
{
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    return rc_output_close(&output, 1, rc_frame_write(&output, frame, err), err);
}

/* A `jpeg_quality` of 0 means PNG. */
static rc_status encode(rc_bytes *out, const rc_frame *frame, int jpeg_quality, rc_error *err)
{
    assert(frame->type == RC_SAMPLE_U8);
    *out = (rc_bytes){0};
    rc_memory_stream memory;
    RC_TRY(rc_memory_stream_open(&memory, err));
    const rc_status status = jpeg_quality ? rc_jpeg_write(memory.stream, frame, jpeg_quality, err)
                                          : rc_png_write(memory.stream, frame, err);
    return rc_memory_stream_close(out, &memory, status, err);
}

rc_status rc_frame_encode_png(rc_bytes *out, const rc_frame *frame, rc_error *err)
{
    return encode(out, frame, 0, err);
}

rc_status rc_frame_encode_jpeg(rc_bytes *out, const rc_frame *frame, int quality, rc_error *err)
{
    return encode(out, frame, rc_clamp_int(quality, 1, 100), err);
}
