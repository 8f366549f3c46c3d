/* Pictures, in memory and on disk. Rows run from the top; pixel (0, 0) covers [0, 1) x [0, 1). */
#pragma once

#include <rigcal/error.h>
#include <rigcal/geometry.h>
#include <stddef.h>

/* Floats to compute with. The holder says what they mean. */
typedef struct {
    int width, height, channels;
    float *values; /* [height][width][channels] */
} rc_image;

/* All zero. Release it with rc_image_free. */
rc_status rc_image_create(rc_image *out, int width, int height, int channels, rc_error *err);
void rc_image_free(rc_image *image);

static inline size_t rc_image_pixels(const rc_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}
static inline float *rc_image_at(const rc_image *image, int x, int y)
{
    return image->values + ((size_t)y * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

typedef enum {
    RC_SAMPLE_U8,    /* display sRGB, 0 to 255 */
    RC_SAMPLE_U16,   /* display sRGB, 0 to 65535, in the machine's byte order */
    RC_SAMPLE_LINEAR /* float, scene-linear with the exposure applied (OpenEXR) */
} rc_sample_type;

/* RGB samples as a file stores them: all of a picture, or one window of it. */
typedef struct {
    int width, height; /* of the whole picture */
    rc_rect window;    /* the part that `samples` holds */
    rc_sample_type type;
    bool lossy;    /* it came from a JPEG */
    void *samples; /* [window rows][window columns][3] */
} rc_frame;

/* A whole black picture. Release it with rc_frame_free. */
rc_status rc_frame_create(rc_frame *out, int width, int height, rc_sample_type type, rc_error *err);
void rc_frame_free(rc_frame *frame);

static inline size_t rc_sample_size(rc_sample_type type)
{
    return type == RC_SAMPLE_U8 ? 1 : type == RC_SAMPLE_U16 ? 2 : sizeof(float);
}
/* The pixel at (x, y) of the whole picture, which must lie in the window. */
static inline void *rc_frame_at(const rc_frame *frame, int x, int y)
{
    const size_t index = (size_t)(y - frame->window.y0) * (size_t)rc_rect_width(frame->window) +
                         (size_t)(x - frame->window.x0);
    return (char *)frame->samples + index * 3 * rc_sample_size(frame->type);
}

/* ---- Frames on disk: PNG, JPEG and OpenEXR, told apart by their content (docs/frames.md). One that declares
 * an encoding other than sRGB, or than linear Rec. 709 for OpenEXR, is refused. Any number of threads may
 * call these at once. */

/* Reads the header alone: the size, the sample type and `lossy`, with no samples. */
rc_status rc_frame_probe(rc_frame *out, const char *path, rc_error *err);

/* Reads the part of `window` (NULL for all) that lies in the picture, and decodes no row below it. A
 * truncated file fails all the same. Release *out with rc_frame_free; a failure leaves nothing to release. */
rc_status rc_frame_load(rc_frame *out, const char *path, const rc_rect *window, rc_error *err);

/* Writes a whole frame: 8 or 16 bits as PNG, RC_SAMPLE_LINEAR as OpenEXR. */
rc_status rc_frame_save(const char *path, const rc_frame *frame, rc_error *err);
