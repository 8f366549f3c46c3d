/* The rows of a plain RGB or RGBA PNG, up to the last column wanted.
 *
 * libpng undoes each row's filter over its whole width, which takes it longer than inflating does. A filtered
 * pixel depends only on those above it and to its left, and V stands in the left half of a screenshot. */
#pragma once

#include "formats/image/frame_codec.h"
#include <png.h>
#include <zlib.h>

/* Zeroed, it is ready. */
typedef struct {
    z_stream inflater;
    png_bytep memory;
} rc_png_rows;

/* Gives at most `size` more bytes of the picture's IDAT chunks, at least one. */
typedef size_t rc_png_data_reader(png_structp png, png_bytep bytes, size_t size);

/* For a picture whose header has been read: it is 8-bit RGB or RGBA, not interlaced, with no colour key. */
bool rc_png_rows_apply(png_structp png, png_infop info);
/* Gives the sink its rows. Every failure goes to png_error(png), so free `rows` outside the setjmp. */
void rc_png_rows_read(rc_png_rows *rows, rc_row_sink *sink, png_structp png, png_infop info,
                      rc_png_data_reader *read);
void rc_png_rows_free(rc_png_rows *rows);
