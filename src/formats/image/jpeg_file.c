/* JPEG, through libjpeg-turbo. */
#include "formats/image/frame_codec.h"

#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

#include <jerror.h> /* needs jpeglib.h first */

/* Encoders write about ten scans. Each costs a pass over the picture, however few bytes it holds. */
enum { MAX_SCANS = 100 };

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    rc_error *err;
    FILE *file; /* being read */
    bool ended; /* before its last marker */
} jpeg_failure;

static void on_error(j_common_ptr jpeg)
{
    jpeg_failure *failure = (jpeg_failure *)jpeg->err;
    char message[JMSG_LENGTH_MAX] = "the file is truncated";
    if (!failure->ended)
        jpeg->err->format_message(jpeg, message);
    rc_error_set(failure->err, "cannot %s the JPEG: %s", jpeg->is_decompressor ? "read" : "write", message);
    longjmp(failure->escape, 1);
}

/* Bytes left over after a scan are padding if they are all alike. Otherwise damage made the decoder finish
 * early. libjpeg has just skipped them, and perhaps the 0xff of the marker that follows. */
static bool skipped_padding(j_decompress_ptr jpeg, FILE *file, long count)
{
    const long resume = ftell(file);
    if (resume < 0 || fseek(file, resume - (long)jpeg->src->bytes_in_buffer - count, SEEK_SET) != 0)
        return false;
    const int filler = getc(file);
    bool alike = count > 1 || filler == 0;
    for (long i = 1; i < count && alike; i++) {
        const int byte = getc(file);
        alike = byte == filler || byte == 0xff;
    }
    return fseek(file, resume, SEEK_SET) == 0 && alike;
}

/* Whether the scan that was begun is the last. If that is cut short, libjpeg warns again. */
static bool is_in_last_scan(j_decompress_ptr jpeg)
{
    if (jpeg->input_scan_number == 0 || jpeg->arith_code || jpeg->unread_marker)
        return false;
    if (!jpeg->progressive_mode)
        return jpeg->comps_in_scan == jpeg->num_components;
    for (int c = 0; c < jpeg->num_components; c++)
        for (int i = 0; i < DCTSIZE2; i++)
            if (!jpeg->coef_bits || jpeg->coef_bits[c][i] != 0)
                return false;
    return true;
}

/* libjpeg only warns of missing or corrupt data, and makes up the pixels. */
static bool loses_pixels(j_decompress_ptr jpeg, jpeg_failure *failure)
{
    switch (jpeg->err->msg_code) {
    case JWRN_JFIF_MAJOR:
    case JWRN_ADOBE_XFORM:
    case JWRN_BOGUS_ICC:
    case JWRN_NOT_SEQUENTIAL:
        return false;
    case JWRN_EXTRANEOUS_DATA:
        return jpeg->input_scan_number > 0 && !skipped_padding(jpeg, failure->file, jpeg->err->msg_parm.i[0]);
    case JWRN_JPEG_EOF:
        failure->ended = true;
        return !is_in_last_scan(jpeg);
    default:
        return true;
    }
}

static void on_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->is_decompressor && loses_pixels((j_decompress_ptr)jpeg, (jpeg_failure *)jpeg->err))
        on_error(jpeg);
}

static void limit_scans(j_common_ptr jpeg)
{
    jpeg_failure *failure = (jpeg_failure *)jpeg->err;
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS) {
        rc_error_set(failure->err, "a progressive JPEG of more than %d scans", MAX_SCANS);
        longjmp(failure->escape, 1);
    }
}

static struct jpeg_error_mgr *catch_errors(jpeg_failure *failure, rc_error *err)
{
    jpeg_std_error(&failure->manager);
    failure->manager.error_exit = on_error;
    failure->manager.emit_message = on_message;
    failure->err = err;
    return &failure->manager;
}

static void read_rows(rc_row_sink *sink, j_decompress_ptr jpeg)
{
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * 3, 1);
    const rc_rect window = sink->header.window;
    jpeg_skip_scanlines(jpeg, (JDIMENSION)window.y0);
    for (int y = window.y0; y < window.y1; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        sink->row(sink, y, row[0], 3);
    }
    /* JPEG has no checksum: damage shows only when the entropy decoder ends in the wrong place. Skipping to
     * the last row runs that decoder and nothing else; skipping past it would not read the data at all. */
    if (jpeg->output_scanline < jpeg->output_height) {
        jpeg_skip_scanlines(jpeg, jpeg->output_height - jpeg->output_scanline - 1);
        jpeg_read_scanlines(jpeg, row, 1);
    }
    jpeg_finish_decompress(jpeg);
}

/* A JPEG with a gain map is an HDR capture, and its own pixels are the capture tool's tone mapping. */
static rc_declared read_declared(j_decompress_ptr jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (rc_declared_mentions(marker->data, marker->data_length, "ns.adobe.com/hdr-gain-map") ||
            rc_declared_mentions(marker->data, marker->data_length, "urn:iso:std:iso:ts:21496"))
            return (rc_declared){"a gain map", "Ultra HDR", .is_hdr = true};
    JOCTET *profile;
    unsigned size;
    if (!jpeg_read_icc_profile(jpeg, &profile, &size))
        return (rc_declared){0};
    const rc_declared declared = rc_declared_by_icc(profile, size);
    free(profile);
    return declared;
}

static rc_status read_picture(rc_row_sink *sink, j_decompress_ptr jpeg, FILE *file, rc_error *err)
{
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    if (setjmp(((jpeg_failure *)jpeg->err)->escape))
        return RC_ERR_FORMAT;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &progress;
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 4)
        return rc_fail(err, RC_ERR_FORMAT, "a CMYK JPEG; frames must be RGB or grey");
    RC_TRY(rc_row_sink_start(sink, jpeg->image_width, jpeg->image_height, RC_SAMPLE_U8, true,
                             read_declared(jpeg), err));
    if (!sink->header_only)
        read_rows(sink, jpeg);
    return RC_OK;
}

rc_status rc_jpeg_read(rc_row_sink *sink, FILE *file, rc_error *err)
{
    jpeg_failure failure = {.file = file};
    struct jpeg_decompress_struct jpeg = {.err = catch_errors(&failure, err)};
    const rc_status status = read_picture(sink, &jpeg, file, err);
    jpeg_destroy_decompress(&jpeg);
    return status;
}

static rc_status write_picture(FILE *file, j_compress_ptr jpeg, const rc_frame *frame, int quality)
{
    if (setjmp(((jpeg_failure *)jpeg->err)->escape))
        return RC_ERR_IO;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, file);
    jpeg->image_width = (JDIMENSION)frame->width;
    jpeg->image_height = (JDIMENSION)frame->height;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, quality, TRUE);
    jpeg_start_compress(jpeg, TRUE);
    for (int y = 0; y < frame->height; y++)
        jpeg_write_scanlines(jpeg, &(JSAMPROW){rc_frame_at(frame, 0, y)}, 1);
    jpeg_finish_compress(jpeg);
    return RC_OK;
}

rc_status rc_jpeg_write(FILE *file, const rc_frame *frame, int quality, rc_error *err)
{
    jpeg_failure failure = {0};
    struct jpeg_compress_struct jpeg = {.err = catch_errors(&failure, err)};
    const rc_status status = write_picture(file, &jpeg, frame, quality);
    jpeg_destroy_compress(&jpeg);
    return status;
}
