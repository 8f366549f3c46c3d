/* LUTs stored as a header and a block of texels: XLUT and DDS. */
#include "formats/lut/lut_source.h"

#include "base/text.h"
#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "headers and texels are used as they are stored");

/* IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
static float float_from_half(unsigned half)
{
    const unsigned exponent = half >> 10 & 31, fraction = half & 1023;
    const float size = exponent == 31 ? NAN
                       : exponent     ? (float)(fraction + 1024) * (float)(1U << exponent) * 0x1p-25F
                                      : (float)fraction * 0x1p-24F;
    return half >> 15 ? -size : size;
}

/* From the last texel back, so that none is overwritten before it is read. */
static void widen(float (*nodes)[4], size_t count, rc_texel_type type)
{
    while (count--) {
        uint16_t texel[4];
        memcpy(texel, (const char *)nodes + count * sizeof texel, sizeof texel);
        for (int c = 0; c < 4; c++)
            nodes[count][c] = type == RC_TEXEL_HALF ? float_from_half(texel[c]) : (float)texel[c] / 65535;
    }
}

rc_status rc_lut_unpack_texels(rc_lut *lut, rc_texel_type type, rc_error *err)
{
    const size_t count = rc_lut_cube_nodes(lut), edge = (size_t)lut->cube.size;
    if (type != RC_TEXEL_FLOAT)
        widen(lut->cube.nodes, count, type);
    for (size_t i = 0; i < count; i++) {
        float *node = lut->cube.nodes[i];
        if (!(fabsf(node[0]) + fabsf(node[1]) + fabsf(node[2]) <= (float)RC_LUT_LARGEST_VALUE))
            return rc_fail(err, RC_ERR_FORMAT, "the texel at (%zu, %zu, %zu) is not a finite number below %g",
                           i % edge, i / edge % edge, i / edge / edge, RC_LUT_LARGEST_VALUE);
        node[3] = 1; /* alpha means nothing, and may hold anything */
    }
    return RC_OK;
}

static rc_status fail_truncated(size_t found, size_t needed, rc_error *err)
{
    return rc_fail(err, RC_ERR_FORMAT, "the file is truncated: it has %zu bytes and needs %zu", found,
                   needed);
}

static rc_status read_header(uint32_t *words, size_t size, rc_lut_source *source, rc_error *err)
{
    if (source->end < size)
        return fail_truncated(source->end, size, err);
    memcpy(words, source->buffer, size);
    source->next = size;
    return RC_OK;
}

/* Reads straight into the cube, but for what is in the buffer already. */
static rc_status read_texels(rc_lut *lut, uint32_t edge, rc_texel_type type, rc_lut_source *source,
                             rc_error *err)
{
    RC_TRY(rc_lut_check_edge(edge, err));
    const size_t header = source->next, size = (size_t)edge * edge * edge * rc_texel_size(type);
    if (source->file_size < header + size)
        return fail_truncated(source->file_size, header + size, err);
    RC_TRY(rc_lut_add_cube(lut, edge, err));
    size_t found = source->end - header < size ? source->end - header : size;
    memcpy(lut->cube.nodes, source->buffer + header, found);
    source->next += found;
    found += fread((char *)lut->cube.nodes + found, 1, size - found, source->stream);
    if (found < size)
        return fail_truncated(header + found, header + size, err);
    return rc_lut_unpack_texels(lut, type, err);
}

enum { XLUT_VERSION = 1, XLUT_CHANNELS = 4 };

static rc_status read_xlut(rc_lut *lut, rc_lut_source *source, rc_error *err)
{
    uint32_t header[4]; /* "XLUT", version, edge, channels */
    RC_TRY(read_header(header, sizeof header, source, err));
    if (header[1] != XLUT_VERSION)
        return rc_fail(err, RC_ERR_FORMAT, "XLUT version %u; rigcal reads version 1", header[1]);
    if (header[3] != XLUT_CHANNELS)
        return rc_fail(err, RC_ERR_FORMAT, "an XLUT of %u channels; expected 4", header[3]);
    RC_TRY(read_texels(lut, header[2], RC_TEXEL_FLOAT, source, err));
    if (source->next < source->end || getc(source->stream) != EOF)
        return rc_fail(err, RC_ERR_FORMAT, "the file is longer than an XLUT of edge %u", header[2]);
    return RC_OK;
}

rc_status rc_lut_read_xlut(rc_lut *lut, rc_lut_source *source, rc_error *err)
{
    return rc_error_at(source->path, read_xlut(lut, source, err), err);
}

void rc_lut_write_xlut(FILE *stream, const rc_lut *lut)
{
    const uint32_t header[3] = {XLUT_VERSION, (uint32_t)lut->cube.size, XLUT_CHANNELS};
    fputs("XLUT", stream);
    fwrite(header, sizeof header, 1, stream);
    fwrite(lut->cube.nodes, sizeof *lut->cube.nodes, rc_lut_cube_nodes(lut), stream);
}

/* WolvenKit flips the rows of a texture that it exports. A grade's green rises with green, which shows
 * whether this one was flipped. */
static rc_status restore_green(rc_lut *lut, bool *reversed, rc_error *err)
{
    const size_t edge = (size_t)lut->cube.size, row_size = edge * sizeof *lut->cube.nodes;
    double rise = 0;
    for (size_t blue = 0; blue < edge; blue++) {
        float(*slice)[4] = lut->cube.nodes + blue * edge * edge;
        for (size_t red = 0; red < edge; red++)
            rise += slice[(edge - 1) * edge + red][1] - slice[red][1];
    }
    if (rise == 0)
        return rc_fail(err, RC_ERR_DATA,
                       "green does not change along the green axis, so the order of the rows cannot be told");
    *reversed = rise < 0;
    for (size_t blue = 0; *reversed && blue < edge; blue++)
        for (size_t green = 0; green < edge / 2; green++) {
            float spare[RC_MAX_LUT_EDGE][4];
            void *low = lut->cube.nodes + (blue * edge + green) * edge;
            void *high = lut->cube.nodes + (blue * edge + edge - 1 - green) * edge;
            memcpy(spare, low, row_size);
            memcpy(low, high, row_size);
            memcpy(high, spare, row_size);
        }
    return RC_OK;
}

/* The caps are not consulted: real files leave the volume flag out. Any smaller mip levels are ignored. */
static rc_status read_dds(rc_lut *lut, bool *green_reversed, rc_lut_source *source, rc_error *err)
{
    enum { HEIGHT = 3, WIDTH = 4, DEPTH = 6, FOUR_CC = 21, FORMAT = 32, DIMENSION = 33, WORDS = 37 };
    enum { RGBA32_FLOAT = 2, RGBA16_FLOAT = 10, RGBA16_UNORM = 11, TEXTURE_3D = 4 };
    uint32_t header[WORDS];
    RC_TRY(read_header(header, sizeof header, source, err));
    if (memcmp(&header[FOUR_CC], "DX10", 4) != 0)
        return rc_fail(err, RC_ERR_FORMAT,
                       "a DDS with no DX10 header; export it again as a DX10 volume of RGBA floats");
    if (header[DIMENSION] != TEXTURE_3D)
        return rc_fail(err, RC_ERR_FORMAT, "the DDS is not a volume: its dimension is %u, not 4",
                       header[DIMENSION]);
    const uint32_t format = header[FORMAT];
    if (format != RGBA32_FLOAT && format != RGBA16_FLOAT && format != RGBA16_UNORM)
        return rc_fail(err, RC_ERR_FORMAT,
                       "DXGI format %u; rigcal reads 2 (RGBA32F), 10 (RGBA16F) and 11 (RGBA16 UNORM)",
                       format);
    if (header[HEIGHT] != header[WIDTH] || header[DEPTH] != header[WIDTH])
        return rc_fail(err, RC_ERR_FORMAT, "the volume is %u x %u x %u, not a cube", header[WIDTH],
                       header[HEIGHT], header[DEPTH]);
    const rc_texel_type type = format == RGBA32_FLOAT   ? RC_TEXEL_FLOAT
                               : format == RGBA16_FLOAT ? RC_TEXEL_HALF
                                                        : RC_TEXEL_UNORM16;
    RC_TRY(read_texels(lut, header[WIDTH], type, source, err));
    return restore_green(lut, green_reversed, err);
}

rc_status rc_lut_read_dds(rc_lut *lut, bool *green_reversed, rc_lut_source *source, rc_error *err)
{
    return rc_error_at(source->path, read_dds(lut, green_reversed, source, err), err);
}
