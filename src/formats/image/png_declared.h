/* The chunks in which a PNG declares its encoding. */
#pragma once

#include "formats/image/declared.h"
#include <png.h>

/* Before png_read_info: keeps those chunks as they are, and skips every other ancillary one but tRNS. */
void rc_png_keep_colour_chunks(png_structp png);
/* After it. */
rc_status rc_png_declared(rc_declared *out, png_structp png, png_infop info, rc_error *err);
