#include "formats/image/png_declared.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MOST_PROFILE_BYTES = 1 << 20, MOST_CHUNKS = 32 };
static const double BRIGHTEST_SDR_NITS = 300; /* SDR is mastered for 80 to 203, and HDR for 400 or more */

void rc_png_keep_colour_chunks(png_structp png)
{
    /* The last two are the names that mDCV and cLLI had as drafts. */
    static const png_byte names[] = "cICP\0iCCP\0sRGB\0cHRM\0gAMA\0mDCV\0cLLI\0mDCv\0cLLi";
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, names, sizeof names / 5);
    png_set_chunk_cache_max(png, MOST_CHUNKS);
}

/* Of at least `size` bytes, or NULL. The last letter's case is ignored. */
static const png_unknown_chunk *find_chunk(png_structp png, png_infop info, const char name[4], size_t size)
{
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(png, info, &chunks);
    for (int i = 0; i < count; i++)
        if (memcmp(chunks[i].name, name, 3) == 0 && chunks[i].size >= size)
            return &chunks[i];
    return NULL;
}

/* The number at `offset` of a chunk, in `unit`; 0 without the chunk. */
static double number_in(png_structp png, png_infop info, const char name[4], size_t offset, double unit)
{
    const png_unknown_chunk *chunk = find_chunk(png, info, name, offset + 4);
    return chunk ? png_get_uint_32(chunk->data + offset) * unit : 0;
}

/* A name, a zero, the method of compression, then the profile. Its tags come first, so it may be cut short.
 */
static rc_status read_profile(rc_declared *out, const png_unknown_chunk *chunk, rc_error *err)
{
    const png_byte *end = memchr(chunk->data, 0, chunk->size - 1);
    const size_t start = end ? (size_t)(end - chunk->data) + 2 : chunk->size;
    png_bytep profile = malloc(MOST_PROFILE_BYTES);
    if (!profile)
        return rc_fail_memory(err);
    uLongf size = MOST_PROFILE_BYTES;
    uncompress(profile, &size, chunk->data + start, (uLong)(chunk->size - start));
    *out = rc_declared_by_icc(profile, size);
    free(profile);
    return RC_OK;
}

static rc_declared by_primaries_and_gamma(png_structp png, png_infop info)
{
    double xy[4][2]; /* the chunk has white first */
    for (size_t i = 0; i < 8; i++)
        xy[i / 2][i % 2] = number_in(png, info, "cHRM", 4 * ((i + 2) % 8), 1e-5);
    const rc_declared primaries = xy[3][1] > 0 ? rc_declared_by_chromaticities(xy, "cHRM") : (rc_declared){0};
    /* Programs write a gamma of 1/2.2, or 0.45, for sRGB. */
    const double gamma = number_in(png, info, "gAMA", 0, 1e-5);
    if (primaries.what || gamma == 0 || fabs(gamma - 1 / 2.2) < 0.01)
        return primaries;
    return (rc_declared){fabs(gamma - 1) < 0.01 ? "linear values" : "another gamma", .by = "gAMA"};
}

/* The PNG specification ranks them: cICP, iCCP, sRGB, then cHRM with gAMA. */
rc_status rc_png_declared(rc_declared *out, png_structp png, png_infop info, rc_error *err)
{
    const png_unknown_chunk *cicp = find_chunk(png, info, "cICP", 4),
                            *profile = find_chunk(png, info, "iCCP", 1);
    *out = (rc_declared){0};
    if (cicp && rc_declared_by_cicp(out, cicp->data))
        return RC_OK;
    if (fmax(number_in(png, info, "mDCV", 16, 1e-4), number_in(png, info, "cLLI", 0, 1e-4)) >
        BRIGHTEST_SDR_NITS)
        *out = (rc_declared){"a peak over 300 nits", "mDCV or cLLI", .is_hdr = true};
    else if (profile)
        return read_profile(out, profile, err);
    else if (!find_chunk(png, info, "sRGB", 1))
        *out = by_primaries_and_gamma(png, info);
    return RC_OK;
}
