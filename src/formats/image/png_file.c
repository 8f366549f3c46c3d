/* PNG, through libpng. */
#include "formats/image/png_declared.h"
#include "formats/image/png_rows.h"

#include <errno.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BLOCK_SIZE = 1 << 15 };

/* libpng checks a chunk only on reaching its end, and can get there only by inflating it. A screenshot is
 * often one chunk, and decoding stops partway. So CRCs are taken here as the bytes pass, and the rest of the
 * file is checked without being inflated. That guards every byte, which makes Adler-32 redundant. */
typedef struct {
    FILE *file;
    char type[4]; /* of the chunk being read */
    uint32_t unread;
    uLong crc;
    png_bytep rows;
    rc_png_rows plain_rows;
} png_source;

typedef struct {
    rc_error *err;
    const char *doing;
} png_failure;

static void on_error(png_structp png, png_const_charp message)
{
    const png_failure *failure = png_get_error_ptr(png);
    rc_error_set(failure->err, "%s: %s", failure->doing, message);
    png_longjmp(png, 1);
}

/* Warnings concern chunks that rigcal ignores. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_exactly(png_structp png, png_bytep bytes, size_t size)
{
    const png_source *source = png_get_io_ptr(png);
    if (fread(bytes, 1, size, source->file) != size)
        png_error(png, ferror(source->file) ? strerror(errno) : "the file is truncated");
}

static void read_chunk_header(png_structp png, png_bytep bytes)
{
    png_source *source = png_get_io_ptr(png);
    read_exactly(png, bytes, 8);
    source->unread = png_get_uint_32(bytes);
    memcpy(source->type, bytes + 4, 4);
    source->crc = crc32(0, bytes + 4, 4);
}

static void read_chunk_data(png_structp png, png_bytep bytes, size_t size)
{
    png_source *source = png_get_io_ptr(png);
    read_exactly(png, bytes, size);
    source->unread -= (uint32_t)size;
    source->crc = crc32(source->crc, bytes, (uInt)size);
}

static void read_chunk_crc(png_structp png, png_bytep bytes)
{
    const png_source *source = png_get_io_ptr(png);
    read_exactly(png, bytes, 4);
    const bool ancillary = source->type[0] & 0x20;
    if (!ancillary && png_get_uint_32(bytes) != source->crc)
        png_error(png, "the file is corrupt (a chunk fails its CRC)");
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    switch (png_get_io_state(png) & PNG_IO_MASK_LOC) {
    case PNG_IO_CHUNK_HDR:
        read_chunk_header(png, bytes);
        break;
    case PNG_IO_CHUNK_DATA:
        read_chunk_data(png, bytes, size);
        break;
    case PNG_IO_CHUNK_CRC:
        read_chunk_crc(png, bytes);
        break;
    default:
        read_exactly(png, bytes, size);
    }
}

static size_t read_picture_data(png_structp png, png_bytep bytes, size_t size)
{
    const png_source *source = png_get_io_ptr(png);
    while (source->unread == 0) {
        read_chunk_crc(png, bytes);
        read_chunk_header(png, bytes);
        if (memcmp(source->type, "IDAT", 4) != 0)
            png_error(png, "Not enough image data");
    }
    size = source->unread < size ? source->unread : size;
    read_chunk_data(png, bytes, size);
    return size;
}

/* From wherever libpng stopped to the end of IEND. */
static void check_remaining_chunks(png_structp png)
{
    const png_source *source = png_get_io_ptr(png);
    png_byte block[BLOCK_SIZE];
    if ((png_get_io_state(png) & PNG_IO_MASK_LOC) == PNG_IO_CHUNK_CRC)
        read_chunk_header(png, block);
    for (;; read_chunk_header(png, block)) {
        while (source->unread)
            read_chunk_data(png, block, source->unread < sizeof block ? source->unread : sizeof block);
        read_chunk_crc(png, block);
        if (memcmp(source->type, "IEND", 4) == 0)
            return;
    }
}

static void use_native_order(png_structp png)
{
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png); /* does nothing below 16 bits */
}

/* Asks for RGB or RGBA at 8 or 16 bits. */
static void choose_transforms(png_structp png, png_infop info)
{
    png_set_expand(png);
    if (!(png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR))
        png_set_gray_to_rgb(png);
    use_native_order(png);
}

static rc_status read_rows(rc_row_sink *sink, png_structp png, png_infop info, rc_error *err)
{
    choose_transforms(png, info);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const rc_rect window = sink->header.window;
    const size_t row_size = png_get_rowbytes(png, info);
    /* An interlaced row is complete only in the last pass, so there the window's rows are all kept. */
    const size_t stride = passes > 1 ? row_size : 0;
    png_source *source = png_get_io_ptr(png);
    source->rows = calloc(row_size + stride * (size_t)(rc_rect_height(window) - 1), 1);
    if (!source->rows)
        return rc_fail_memory(err);
    for (int pass = 1; pass <= passes; pass++)
        for (int y = 0; y < (pass == passes ? window.y1 : sink->header.height); y++) {
            const bool wanted = y >= window.y0 && y < window.y1;
            png_bytep row = wanted ? source->rows + stride * (size_t)(y - window.y0) : NULL;
            png_read_row(png, row, NULL);
            if (wanted && pass == passes)
                sink->row(sink, y, row, png_get_channels(png, info));
        }
    return RC_OK;
}

static rc_status read_picture(rc_row_sink *sink, png_structp png, png_infop info, png_source *source,
                              rc_error *err)
{
    if (setjmp(png_jmpbuf(png)))
        return RC_ERR_FORMAT;
    png_set_read_fn(png, source, on_read);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_set_compression_buffer_size(png, BLOCK_SIZE);
    rc_png_keep_colour_chunks(png);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* rigcal's own limit comes next */
    png_read_info(png, info);
    rc_declared declared;
    RC_TRY(rc_png_declared(&declared, png, info, err));
    RC_TRY(rc_row_sink_start(sink, png_get_image_width(png, info), png_get_image_height(png, info),
                             png_get_bit_depth(png, info) == 16 ? RC_SAMPLE_U16 : RC_SAMPLE_U8, false,
                             declared, err));
    if (sink->header_only)
        return RC_OK;
    const bool any = !rc_rect_is_empty(sink->header.window);
    if (any && rc_png_rows_apply(png, info))
        rc_png_rows_read(&source->plain_rows, sink, png, info, read_picture_data);
    else if (any)
        RC_TRY(read_rows(sink, png, info, err));
    check_remaining_chunks(png);
    return RC_OK;
}

rc_status rc_png_read(rc_row_sink *sink, FILE *file, rc_error *err)
{
    png_failure failure = {.err = err, .doing = "cannot read the PNG"};
    png_source source = {.file = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &failure, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const rc_status status = info ? read_picture(sink, png, info, &source, err) : rc_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    rc_png_rows_free(&source.plain_rows);
    free(source.rows);
    return status;
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
    if (fwrite(bytes, 1, size, png_get_io_ptr(png)) != size)
        png_error(png, strerror(errno));
}

static rc_status write_picture(FILE *file, png_structp png, png_infop info, const rc_frame *frame)
{
    if (setjmp(png_jmpbuf(png)))
        return RC_ERR_IO;
    png_set_write_fn(png, file, on_write, NULL);
    png_set_IHDR(png, info, (png_uint_32)frame->width, (png_uint_32)frame->height,
                 frame->type == RC_SAMPLE_U16 ? 16 : 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* A shaded head on a plain ground has runs but few repeats, so searching for matches gains little. */
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_set_compression_buffer_size(png, BLOCK_SIZE);
    png_write_info(png, info);
    use_native_order(png);
    for (int y = 0; y < frame->height; y++)
        png_write_row(png, rc_frame_at(frame, 0, y));
    png_write_end(png, NULL);
    return RC_OK;
}

rc_status rc_png_write(FILE *file, const rc_frame *frame, rc_error *err)
{
    png_failure failure = {.err = err, .doing = "cannot write"};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &failure, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const rc_status status = info ? write_picture(file, png, info, frame) : rc_fail_memory(err);
    png_destroy_write_struct(&png, &info);
    return status;
}
