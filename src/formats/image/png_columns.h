/* Decoding only the left part of a PNG.
 *
 * Undoing the row filters takes libpng longer than inflating does, and a filtered pixel depends only on those
 * above it and to its left. So the rows are inflated here, cut after the last column wanted, and handed to a
 * second libpng reader as a narrower picture in uncompressed blocks. V stands in the left half of a
 * screenshot. */
#pragma once

#include "formats/image/frame_codec.h"
#include <png.h>
#include <zlib.h>

/* Zeroed, it is ready. */
typedef struct {
    rc_row_sink *sink;
    png_structp png;
    png_infop info;
    z_stream inflater;
    png_bytep rows;
} rc_png_columns;

/* Gives at most `size` more bytes of the picture's IDAT chunks, at least one. */
typedef size_t rc_png_data_reader(png_structp png, png_bytep bytes, size_t size);

/* For a picture whose header has been read: the layout allows it, and enough columns are spared to pay. */
bool rc_png_columns_apply(png_structp png, png_infop info, rc_rect window);
/* Gives the sink its rows. Every failure goes to png_error(png), so free `columns` outside the setjmp. */
void rc_png_columns_read(rc_png_columns *columns, rc_row_sink *sink, png_structp png, png_infop info,
                         rc_png_data_reader *read);
void rc_png_columns_free(rc_png_columns *columns);

/* What both readers need: libpng's checksums off, since png_file.c takes the CRCs, and 16-bit samples in the
 * machine's order. */
void rc_png_skip_checksums(png_structp png);
void rc_png_use_native_order(png_structp png);
