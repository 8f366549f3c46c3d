/* What the LUT readers share. A reader's messages name the file, and its caller releases `lut` on failure. */
#pragma once

#include "colour/lut.h"
#include "os/file.h"
#include <rigcal/grade.h>
#include <stdint.h>

enum { RC_LUT_BUFFER_SIZE = 1 << 15 };
/* Far above any light or signal, and low enough that arithmetic on nodes stays finite. */
#define RC_LUT_LARGEST_VALUE 1e12

/* An open file whose start has been read, to tell its form. It may be a pipe. */
typedef struct {
    const char *path;
    FILE *stream;
    size_t file_size; /* SIZE_MAX when unknown */
    size_t next, end; /* the unread part of `buffer`, which a terminator follows */
    char buffer[RC_LUT_BUFFER_SIZE + 1];
} rc_lut_source;

/* Moves the unread part to the front of the buffer and fills the rest. */
rc_status rc_lut_source_refill(rc_lut_source *source, rc_error *err);

typedef enum { RC_TEXEL_FLOAT, RC_TEXEL_HALF, RC_TEXEL_UNORM16 } rc_texel_type; /* RGBA, little-endian */

static inline size_t rc_texel_size(rc_texel_type type)
{
    return type == RC_TEXEL_FLOAT ? 16 : 8;
}

/* Turns the texels that were put at the start of the cube's nodes into nodes, and refuses any that is not a
 * sane number. The message does not name the file. */
rc_status rc_lut_unpack_texels(rc_lut *lut, rc_texel_type type, rc_error *err);

rc_status rc_lut_read_xlut(rc_lut *lut, rc_lut_source *source, rc_error *err);
rc_status rc_lut_read_dds(rc_lut *lut, bool *green_reversed, rc_lut_source *source, rc_error *err);
rc_status rc_lut_read_wolvenkit(rc_lut *lut, const char *path, rc_error *err);
rc_status rc_lut_read_cube(rc_lut *lut, rc_lut_source *source, rc_error *err);

void rc_lut_write_xlut(FILE *stream, const rc_lut *lut);
void rc_lut_write_cube(FILE *stream, const rc_lut *lut);
