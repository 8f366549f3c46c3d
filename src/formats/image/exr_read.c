/* Reading OpenEXR, through its C library (OpenEXRCore). */
#include "formats/image/frame_codec.h"

#include "base/text.h"
#include <openexr.h>
#include <rigcal/arena.h>
#include <string.h>

enum { PIXEL_SIZE = 3 * sizeof(float) };
/* The buffers of one chunk are sized by the header, over all its channels and before any is read. */
static const uint64_t max_chunk_bytes = 1U << 30;

typedef struct {
    FILE *file;
    char cause[512]; /* the library's first complaint */
} exr_stream;

static void on_error(exr_const_context_t exr, exr_result_t code, const char *message)
{
    (void)code;
    void *data = NULL;
    if (exr_get_user_data(exr, &data) == EXR_ERR_SUCCESS && data) {
        exr_stream *stream = data;
        if (!stream->cause[0])
            snprintf(stream->cause, sizeof stream->cause, "%s", message);
    }
}

static int64_t on_read(exr_const_context_t exr, void *data, void *bytes, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t report)
{
    (void)exr;
    (void)report;
    FILE *file = ((exr_stream *)data)->file;
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 ? (int64_t)fread(bytes, 1, size, file) : -1;
}

static int64_t on_size(exr_const_context_t exr, void *data)
{
    (void)exr;
    FILE *file = ((exr_stream *)data)->file;
    return fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : -1;
}

typedef struct {
    rc_arena arena;
    exr_stream stream;
    exr_context_t exr;
    exr_decode_pipeline_t decoder;
    exr_attr_box2i_t data;    /* the pixels that the file holds, in its own coordinates */
    exr_attr_box2i_t display; /* the picture; where it exceeds `data`, it is black */
    int data_width;
    bool tiled;
    int chunk_width, chunk_height;
    const char *channels[3]; /* the names of red, green and blue; all the same in a grey picture */
    float *band;             /* [chunk_height][data_width][3] */
    float *row;              /* [picture width][3] */
} exr_reader;

static rc_status check(const exr_reader *reader, exr_result_t result, rc_error *err)
{
    if (result == EXR_ERR_SUCCESS)
        return RC_OK;
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return rc_fail(err, RC_ERR_FORMAT,
                       "this OpenEXR library cannot decode the file's compression; save it with ZIP or PIZ");
    return rc_fail(err, RC_ERR_FORMAT, "cannot read the OpenEXR file, which is truncated or corrupt: %s",
                   reader->stream.cause[0] ? reader->stream.cause : exr_get_default_error_message(result));
}

static const char *find_channel(const exr_attr_chlist_t *list, const char *layer, int layer_length,
                                char letter)
{
    for (int i = 0; i < list->num_channels; i++) {
        const exr_attr_chlist_entry_t *entry = &list->entries[i];
        if (entry->name.length == layer_length + 1 && entry->name.str[layer_length] == letter &&
            strncmp(entry->name.str, layer, (size_t)layer_length) == 0 && entry->x_sampling == 1 &&
            entry->y_sampling == 1 && entry->pixel_type != EXR_PIXEL_UINT)
            return entry->name.str;
    }
    return NULL;
}

static bool find_layer(exr_reader *reader, const exr_attr_chlist_t *list, const char *layer, int length)
{
    for (int c = 0; c < 3; c++)
        if (!(reader->channels[c] = find_channel(list, layer, length, "RGB"[c])))
            return false;
    return true;
}

/* R, G and B; else those of Blender's "<layer>.Combined"; else Y where it has no chroma beside it. */
static rc_status choose_channels(exr_reader *reader, rc_error *err)
{
    const exr_attr_chlist_t *list;
    RC_TRY(check(reader, exr_get_channels(reader->exr, 0, &list), err));
    if (find_layer(reader, list, "", 0))
        return RC_OK;
    bool has_chroma = false;
    for (int i = 0; i < list->num_channels; i++) {
        const exr_attr_string_t *name = &list->entries[i].name;
        if (strstr(name->str, ".Combined.R") && find_layer(reader, list, name->str, name->length - 1))
            return RC_OK;
        has_chroma |= strcmp(name->str, "RY") == 0;
    }
    reader->channels[0] = reader->channels[1] = reader->channels[2] = find_channel(list, "", 0, 'Y');
    if (!reader->channels[0] || has_chroma)
        return rc_fail(err, RC_ERR_FORMAT, "no half or float R, G and B channels; save it as plain RGB");
    return RC_OK;
}

/* OpenEXRCore 3.1 scrambles the float channels of a B44 file and reports success. */
static exr_result_t check_compression(exr_const_context_t exr)
{
    exr_compression_t compression;
    const exr_attr_chlist_t *list;
    if (exr_get_compression(exr, 0, &compression) || exr_get_channels(exr, 0, &list))
        return EXR_ERR_MISSING_REQ_ATTR;
    if (compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A)
        for (int i = 0; i < list->num_channels; i++)
            if (list->entries[i].pixel_type != EXR_PIXEL_HALF)
                return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    return EXR_ERR_SUCCESS;
}

static rc_status read_layout(exr_reader *reader, rc_error *err)
{
    exr_storage_t storage;
    RC_TRY(check(reader, exr_get_storage(reader->exr, 0, &storage), err));
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return rc_fail(err, RC_ERR_FORMAT, "a deep OpenEXR image; save it as a flat one");
    RC_TRY(check(reader, exr_get_data_window(reader->exr, 0, &reader->data), err));
    RC_TRY(check(reader, exr_get_display_window(reader->exr, 0, &reader->display), err));
    const long long width = 1LL + reader->data.max.x - reader->data.min.x;
    const long long height = 1LL + reader->data.max.y - reader->data.min.y;
    RC_TRY(rc_frame_check_size(width, height, err));
    reader->chunk_width = reader->data_width = (int)width;
    reader->tiled = storage == EXR_STORAGE_TILED;
    RC_TRY(check(reader,
                 reader->tiled
                     ? exr_get_tile_sizes(reader->exr, 0, 0, 0, &reader->chunk_width, &reader->chunk_height)
                     : exr_get_scanlines_per_chunk(reader->exr, 0, &reader->chunk_height),
                 err));
    uint64_t chunk_bytes;
    RC_TRY(check(reader, exr_get_chunk_unpacked_size(reader->exr, 0, &chunk_bytes), err));
    if (chunk_bytes > max_chunk_bytes)
        return rc_fail(err, RC_ERR_LIMIT, "OpenEXR chunks of more than 1 GB; save it with fewer channels");
    RC_TRY(check(reader, check_compression(reader->exr), err));
    return choose_channels(reader, err);
}

static rc_status find_chunk(exr_chunk_info_t *chunk, const exr_reader *reader, int column, int band,
                            rc_error *err)
{
    const int y = reader->data.min.y + band * reader->chunk_height;
    return check(reader,
                 reader->tiled ? exr_read_tile_chunk_info(reader->exr, 0, column, band, 0, 0, chunk)
                               : exr_read_scanline_chunk_info(reader->exr, 0, y, chunk),
                 err);
}

static rc_status decode_chunk(exr_reader *reader, const exr_chunk_info_t *chunk, float *out, rc_error *err)
{
    exr_decode_pipeline_t *decoder = &reader->decoder;
    RC_TRY(check(reader,
                 decoder->channels ? exr_decoding_update(reader->exr, 0, chunk, decoder)
                                   : exr_decoding_initialize(reader->exr, 0, chunk, decoder),
                 err));
    for (int i = 0; i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        channel->decode_to_ptr = NULL;
        for (int c = 2; c >= 0; c--)
            if (strcmp(channel->channel_name, reader->channels[c]) == 0)
                channel->decode_to_ptr = (uint8_t *)(out + c);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = PIXEL_SIZE;
        channel->user_line_stride = PIXEL_SIZE * reader->data_width;
    }
    RC_TRY(check(reader, exr_decoding_choose_default_routines(reader->exr, 0, decoder), err));
    return check(reader, exr_decoding_run(reader->exr, 0, decoder), err);
}

/* Finding a chunk checks that the file holds all of it, which is how truncation shows without decoding. */
static rc_status read_band(exr_reader *reader, int band, bool decode, rc_error *err)
{
    for (int column = 0; column * reader->chunk_width < reader->data_width; column++) {
        exr_chunk_info_t chunk;
        RC_TRY(find_chunk(&chunk, reader, column, band, err));
        if (decode)
            RC_TRY(decode_chunk(reader, &chunk, reader->band + 3 * column * reader->chunk_width, err));
    }
    return RC_OK;
}

/* Copies the window's part of picture row y from `line`, a row of the data window. */
static rc_status fill_row(exr_reader *reader, const float *line, rc_rect window, int y, rc_error *err)
{
    const bool grey = reader->channels[0] == reader->channels[1];
    for (int x = window.x0; x < window.x1; x++) {
        const long long column = (long long)reader->display.min.x + x - reader->data.min.x;
        if (column < 0 || column >= reader->data_width)
            continue;
        for (int c = 0; c < 3; c++) {
            const float value = line[3 * column + (grey ? 0 : c)];
            if (!isfinite(value))
                return rc_fail(err, RC_ERR_DATA,
                               "pixel (%d, %d) is not finite (NaN or infinity); render it again", x, y);
            reader->row[3 * x + c] = value;
        }
    }
    return RC_OK;
}

static rc_status read_rows(rc_row_sink *sink, exr_reader *reader, rc_error *err)
{
    const int data_height = reader->data.max.y - reader->data.min.y + 1;
    for (int band = 0; band * reader->chunk_height < data_height; band++)
        RC_TRY(read_band(reader, band, false, err));
    RC_ALLOC(reader->band, &reader->arena, 3 * (size_t)reader->chunk_height * (size_t)reader->data_width,
             err);
    RC_ALLOC(reader->row, &reader->arena, 3 * sink->header.width, err);
    const rc_rect window = sink->header.window;
    for (int y = window.y0, held = -1; y < window.y1; y++) {
        memset(reader->row, 0, (size_t)sink->header.width * PIXEL_SIZE);
        const long long line = (long long)reader->display.min.y + y - reader->data.min.y;
        if (line >= 0 && line < data_height) {
            const int band = (int)line / reader->chunk_height;
            if (band != held)
                RC_TRY(read_band(reader, held = band, true, err));
            RC_TRY(fill_row(reader, reader->band + line % reader->chunk_height * reader->data_width * 3,
                            window, y, err));
        }
        sink->row(sink, y, reader->row, 3);
    }
    return RC_OK;
}

/* Newer programs name the space in colorInteropID, in place of its chromaticities. */
static rc_declared read_declared(exr_const_context_t exr)
{
    const exr_attribute_t *found;
    if (exr_get_attribute_by_name(exr, 0, "chromaticities", &found) == EXR_ERR_SUCCESS &&
        found->type == EXR_ATTR_CHROMATICITIES) {
        const exr_attr_chromaticities_t *c = found->chromaticities;
        const double xy[4][2] = {
            {c->red_x, c->red_y}, {c->green_x, c->green_y}, {c->blue_x, c->blue_y}, {c->white_x, c->white_y}};
        return rc_declared_by_chromaticities(xy, "chromaticities");
    }
    if (exr_get_attribute_by_name(exr, 0, "colorInteropID", &found) == EXR_ERR_SUCCESS &&
        found->type == EXR_ATTR_STRING && !rc_text_starts_with(found->string->str, "lin_rec709") &&
        !rc_text_equal(found->string->str, "unknown") && !rc_text_equal(found->string->str, "data"))
        return (rc_declared){"another colour space", .by = "colorInteropID"};
    return (rc_declared){0};
}

static rc_status read_picture(rc_row_sink *sink, exr_reader *reader, rc_error *err)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_error;
    setup.user_data = &reader->stream;
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    RC_TRY(check(reader, exr_start_read(&reader->exr, "frame", &setup), err));
    RC_TRY(read_layout(reader, err));
    const exr_attr_box2i_t box = reader->display;
    RC_TRY(rc_row_sink_start(sink, 1LL + box.max.x - box.min.x, 1LL + box.max.y - box.min.y, RC_SAMPLE_LINEAR,
                             false, read_declared(reader->exr), err));
    return sink->header_only ? RC_OK : read_rows(sink, reader, err);
}

rc_status rc_exr_read(rc_row_sink *sink, FILE *file, rc_error *err)
{
    exr_reader reader = {.stream = {.file = file}};
    const rc_status status = read_picture(sink, &reader, err);
    if (reader.decoder.channels)
        exr_decoding_destroy(reader.exr, &reader.decoder);
    if (reader.exr)
        exr_finish(&reader.exr);
    rc_arena_free(&reader.arena);
    return status;
}
