/* Writing OpenEXR, through its C library (OpenEXRCore): float RGB, RLE. Deflating would take five times as
 * long, to save a quarter. */
#include "formats/image/frame_codec.h"

#include <errno.h>
#include <openexr.h>
#include <string.h>

typedef struct {
    FILE *file;
    int cause; /* errno of a failed write */
    exr_context_t exr;
    exr_encode_pipeline_t encoder;
} exr_writer;

#define EXR_TRY(call)                                                                                        \
    do {                                                                                                     \
        const exr_result_t tried = (call);                                                                   \
        if (tried != EXR_ERR_SUCCESS)                                                                        \
            return tried;                                                                                    \
    } while (0)

/* The library's own handler prints. The result code says enough. */
static void on_error(exr_const_context_t exr, exr_result_t code, const char *message)
{
    (void)exr;
    (void)code;
    (void)message;
}

static int64_t on_write(exr_const_context_t exr, void *data, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)exr;
    (void)report;
    exr_writer *writer = data;
    if (fseeko(writer->file, (off_t)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, writer->file) == size)
        return (int64_t)size;
    writer->cause = errno;
    return -1;
}

static exr_result_t write_header(exr_writer *writer, const rc_frame *frame)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_error;
    setup.user_data = writer;
    setup.write_fn = on_write;
    EXR_TRY(exr_start_write(&writer->exr, "frame", EXR_WRITE_FILE_DIRECTLY, &setup));
    int part;
    EXR_TRY(exr_add_part(writer->exr, NULL, EXR_STORAGE_SCANLINE, &part));
    EXR_TRY(exr_initialize_required_attr_simple(writer->exr, part, frame->width, frame->height,
                                                EXR_COMPRESSION_RLE));
    static const char *const names[] = {"R", "G", "B"};
    for (int c = 0; c < 3; c++)
        EXR_TRY(exr_add_channel(writer->exr, part, names[c], EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC, 1,
                                1));
    return exr_write_header(writer->exr);
}

static exr_result_t write_picture(exr_writer *writer, const rc_frame *frame)
{
    EXR_TRY(write_header(writer, frame));
    exr_encode_pipeline_t *encoder = &writer->encoder;
    exr_chunk_info_t chunk;
    for (int y = 0; y < frame->height; y += chunk.height) {
        EXR_TRY(exr_write_scanline_chunk_info(writer->exr, 0, y, &chunk));
        EXR_TRY(y ? exr_encoding_update(writer->exr, 0, &chunk, encoder)
                  : exr_encoding_initialize(writer->exr, 0, &chunk, encoder));
        for (int i = 0; i < 3; i++) { /* the file sorts its channels by name: B, G, R */
            exr_coding_channel_info_t *channel = &encoder->channels[i];
            channel->encode_from_ptr = (const uint8_t *)((const float *)rc_frame_at(frame, 0, y) + 2 - i);
            channel->user_pixel_stride = 3 * sizeof(float);
            channel->user_line_stride = channel->user_pixel_stride * frame->width;
        }
        EXR_TRY(exr_encoding_choose_default_routines(writer->exr, 0, encoder));
        EXR_TRY(exr_encoding_run(writer->exr, 0, encoder));
    }
    return EXR_ERR_SUCCESS;
}

rc_status rc_exr_write(FILE *file, const rc_frame *frame, rc_error *err)
{
    exr_writer writer = {.file = file};
    exr_result_t result = write_picture(&writer, frame);
    if (writer.encoder.channels)
        exr_encoding_destroy(writer.exr, &writer.encoder);
    const exr_result_t finished = writer.exr ? exr_finish(&writer.exr) : result;
    if (result == EXR_ERR_SUCCESS)
        result = finished;
    if (result == EXR_ERR_SUCCESS)
        return RC_OK;
    return rc_fail(err, RC_ERR_IO, "cannot write: %s",
                   writer.cause ? strerror(writer.cause) : exr_get_default_error_message(result));
}
