#include "formats/image/png_columns.h"

#include <rigcal/error.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 1 << 18, /* inflated at a time: zlib copies its window once a call */
    INPUT_SIZE = 1 << 15,
    MOST_STORED = 65535 /* bytes in an uncompressed deflate block */
};

_Static_assert(BATCH_SIZE > 8 * RC_MAX_IMAGE_SIDE, "a batch holds a row of 16-bit RGBA");

void rc_png_skip_checksums(png_structp png)
{
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
}

void rc_png_use_native_order(png_structp png)
{
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png); /* does nothing below 16 bits */
}

bool rc_png_columns_apply(png_structp png, png_infop info, rc_rect window)
{
    const int colour = png_get_color_type(png, info);
    return (colour == PNG_COLOR_TYPE_RGB || colour == PNG_COLOR_TYPE_RGBA) &&
           png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
           (png_uint_32)window.x1 * 10 <= png_get_image_width(png, info) * 9;
}

static void forward_error(png_structp narrow, png_const_charp message)
{
    png_error(png_get_error_ptr(narrow), message);
}

static void forward_warning(png_structp narrow, png_const_charp message)
{
    png_warning(png_get_error_ptr(narrow), message);
}

static void on_header(png_structp narrow, png_infop info)
{
    rc_png_use_native_order(narrow);
    png_read_update_info(narrow, info);
}

static void on_row(png_structp narrow, png_bytep row, png_uint_32 y, int pass)
{
    (void)pass;
    const rc_png_columns *columns = png_get_progressive_ptr(narrow);
    if ((int)y >= columns->sink->header.window.y0)
        columns->sink->row(columns->sink, (int)y, row, png_get_channels(narrow, columns->info));
}

static void push(const rc_png_columns *columns, png_bytep bytes, size_t size)
{
    png_process_data(columns->png, columns->info, bytes, size);
}

/* Up to the first block of an IDAT chunk that never ends. */
static void push_header(const rc_png_columns *columns, png_structp png, png_infop info)
{
    png_byte bytes[] = "\x89PNG\r\n\x1a\n"
                       "\0\0\0\15IHDRwwwwhhhhdc\0\0\0crc."
                       "\x7f\xff\xff\xffIDAT\x78\x01";
    const rc_rect window = columns->sink->header.window;
    png_save_uint_32(bytes + 16, (png_uint_32)window.x1);
    png_save_uint_32(bytes + 20, (png_uint_32)window.y1);
    bytes[24] = png_get_bit_depth(png, info);
    bytes[25] = png_get_color_type(png, info);
    push(columns, bytes, sizeof bytes - 1);
}

static void push_row(const rc_png_columns *columns, png_bytep row, size_t size)
{
    for (size_t part; size > 0; row += part, size -= part) {
        part = size < MOST_STORED ? size : MOST_STORED;
        png_byte block[5] = {0, (png_byte)part, (png_byte)(part >> 8), (png_byte)~part,
                             (png_byte)(~part >> 8)};
        push(columns, block, sizeof block);
        push(columns, row, part);
    }
}

static void start(rc_png_columns *columns, png_structp png, png_infop info)
{
    columns->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, png, forward_error, forward_warning);
    columns->info = png_create_info_struct(columns->png);
    columns->rows = malloc(BATCH_SIZE);
    if (!columns->info || !columns->rows || inflateInit(&columns->inflater) != Z_OK)
        png_error(png, "out of memory");
    inflateValidate(&columns->inflater, 0);
    rc_png_skip_checksums(columns->png);
    png_set_chunk_malloc_max(columns->png, 0); /* lifts the limit on the chunk's length */
    png_set_progressive_read_fn(columns->png, columns, on_header, on_row, NULL);
    push_header(columns, png, info);
}

static void inflate_rows(rc_png_columns *columns, size_t size, png_structp png, rc_png_data_reader *read,
                         png_byte input[INPUT_SIZE])
{
    z_stream *inflater = &columns->inflater;
    inflater->next_out = columns->rows;
    inflater->avail_out = (uInt)size;
    while (inflater->avail_out > 0) {
        const int result = inflate(inflater, Z_NO_FLUSH);
        if (inflater->avail_out == 0)
            return;
        if (result != Z_OK && result != Z_BUF_ERROR)
            png_error(png, inflater->msg ? inflater->msg : "Not enough image data");
        inflater->next_in = input;
        inflater->avail_in = (uInt)read(png, input, INPUT_SIZE);
    }
}

void rc_png_columns_read(rc_png_columns *columns, rc_row_sink *sink, png_structp png, png_infop info,
                         rc_png_data_reader *read)
{
    columns->sink = sink;
    start(columns, png, info);
    const rc_rect window = sink->header.window;
    const size_t whole = png_get_rowbytes(png, info), stride = 1 + whole; /* a row starts with its filter */
    const size_t kept = 1 + whole / (size_t)sink->header.width * (size_t)window.x1;
    png_byte input[INPUT_SIZE];
    for (size_t left = (size_t)window.y1, count; left > 0; left -= count) {
        count = left < BATCH_SIZE / stride ? left : BATCH_SIZE / stride;
        inflate_rows(columns, count * stride, png, read, input);
        for (size_t i = 0; i < count; i++)
            push_row(columns, columns->rows + i * stride, kept);
    }
}

void rc_png_columns_free(rc_png_columns *columns)
{
    png_destroy_read_struct(&columns->png, &columns->info, NULL);
    inflateEnd(&columns->inflater);
    free(columns->rows);
}
