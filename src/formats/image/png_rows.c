#include "formats/image/png_rows.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_SIZE = 1 << 18, /* inflated at a time: zlib copies its window once a call */
    INPUT_SIZE = 1 << 15,
    SLACK = 16 /* after a row, for reading and writing in whole vectors */
};

_Static_assert(BATCH_SIZE > 4 * RC_MAX_IMAGE_SIDE, "a batch holds a row");

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
typedef int16_t pixel __attribute__((vector_size(16))); /* its channels in the first lanes */

static inline pixel load_pixel(const uint8_t *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    const bytes narrow = (bytes)(words){word};
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a lane's low byte comes first");
    return (pixel)__builtin_shufflevector(narrow, (bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22,
                                          7, 23);
}

static inline void store_pixel(uint8_t *at, pixel value)
{
    const bytes narrow = __builtin_shufflevector((bytes)value, (bytes)value, 0, 2, 4, 6, 8, 10, 12, 14, 16,
                                                 18, 20, 22, 24, 26, 28, 30);
    memcpy(at, &narrow, sizeof(uint32_t));
}

static inline pixel choose(pixel mask, pixel yes, pixel no)
{
    return (mask & yes) | (~mask & no);
}

/* Of the three neighbours, the nearest to left + above - corner. The corner wins only between the other two.
 */
static inline pixel paeth(pixel left, pixel above, pixel corner)
{
    const pixel apart = (left ^ above) & (left > above), low = left ^ apart, high = above ^ apart;
    const pixel pivot = 3 * corner - above - left;
    return choose(pivot > low, choose(high > pivot, corner, low), high);
}

/* For the filters that look to the left. Each gets a loop of its own when this is inlined. */
static inline __attribute__((always_inline)) void
undo_along(int filter, uint8_t *out, const uint8_t *in, const uint8_t *previous, size_t size, size_t step)
{
    pixel left = {0}, corner = {0};
    for (size_t at = 0; at < size; at += step) {
        const pixel above = load_pixel(previous + at);
        const pixel guess = filter == PNG_FILTER_VALUE_SUB   ? left
                            : filter == PNG_FILTER_VALUE_AVG ? (left + above) >> 1
                                                             : paeth(left, above, corner);
        left = (pixel)((bytes)guess + (bytes)load_pixel(in + at));
        corner = above;
        store_pixel(out + at, left);
    }
}

/* `in` starts with its filter's number. False if there is no such filter. */
static bool undo_filter(uint8_t *restrict out, const uint8_t *restrict in, const uint8_t *restrict previous,
                        size_t size, size_t step)
{
    switch (*in++) {
    case PNG_FILTER_VALUE_NONE:
        memcpy(out, in, size);
        return true;
    case PNG_FILTER_VALUE_UP:
#pragma omp simd
        for (size_t at = 0; at < size; at++)
            out[at] = (uint8_t)(in[at] + previous[at]);
        return true;
    case PNG_FILTER_VALUE_SUB:
        undo_along(PNG_FILTER_VALUE_SUB, out, in, previous, size, step);
        return true;
    case PNG_FILTER_VALUE_AVG:
        undo_along(PNG_FILTER_VALUE_AVG, out, in, previous, size, step);
        return true;
    case PNG_FILTER_VALUE_PAETH:
        undo_along(PNG_FILTER_VALUE_PAETH, out, in, previous, size, step);
        return true;
    default:
        return false;
    }
}

bool rc_png_rows_apply(png_structp png, png_infop info)
{
    const int colour = png_get_color_type(png, info);
    return (colour == PNG_COLOR_TYPE_RGB || colour == PNG_COLOR_TYPE_RGBA) &&
           png_get_bit_depth(png, info) == 8 && png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
           !png_get_valid(png, info, PNG_INFO_tRNS);
}

static void inflate_batch(rc_png_rows *rows, size_t size, png_structp png, rc_png_data_reader *read,
                          png_byte input[INPUT_SIZE])
{
    z_stream *inflater = &rows->inflater;
    inflater->next_out = rows->memory;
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

void rc_png_rows_read(rc_png_rows *rows, rc_row_sink *sink, png_structp png, png_infop info,
                      rc_png_data_reader *read)
{
    const rc_rect window = sink->header.window;
    const int channels = png_get_channels(png, info);
    const size_t stride = 1 + png_get_rowbytes(png, info), kept = (size_t)channels * (size_t)window.x1;
    rows->memory = calloc(BATCH_SIZE + SLACK + 2 * (kept + SLACK), 1);
    if (!rows->memory || inflateInit(&rows->inflater) != Z_OK)
        png_error(png, "out of memory");
    inflateValidate(&rows->inflater, 0); /* the chunks' CRCs cover every byte */
    png_bytep row = rows->memory + BATCH_SIZE + SLACK, previous = row + kept + SLACK;
    png_byte input[INPUT_SIZE];
    for (int y = 0; y < window.y1;) {
        const size_t count = (size_t)rc_min_int(window.y1 - y, (int)(BATCH_SIZE / stride));
        inflate_batch(rows, count * stride, png, read, input);
        for (size_t i = 0; i < count; i++, y++) {
            if (!undo_filter(row, rows->memory + i * stride, previous, kept, (size_t)channels))
                png_error(png, "the file is corrupt (a row has an unknown filter)");
            if (y >= window.y0) /* a copy, which the sink may overwrite */
                sink->row(sink, y, memcpy(previous, row, kept), channels);
            png_bytep spare = previous;
            previous = row;
            row = spare;
        }
    }
}

void rc_png_rows_free(rc_png_rows *rows)
{
    inflateEnd(&rows->inflater);
    free(rows->memory);
}
