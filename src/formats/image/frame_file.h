/* Frames a row at a time, to an open output and in memory. <rigcal/image.h> has whole files. */
#pragma once

#include "os/file.h"
#include <rigcal/image.h>

/* Receives a frame one row at a time. */
typedef struct {
    /* Gets the header, whose window is the whole picture, and may narrow that window or empty it. */
    rc_status (*start)(void *context, rc_frame *header, rc_error *err);
    /* Gets each row of the window from the top, as a frame one row tall that lasts for the call. */
    void (*row)(void *context, const rc_frame *row);
    void *context;
    bool as_stored; /* no grade will be undone, so any encoding but PQ and HLG is taken as it is */
} rc_frame_visitor;

/* rc_frame_load without holding the picture. After a failure, the rows already given are not to be trusted.
 * Every message, those of `start` too, begins with the path. */
rc_status rc_frame_stream(const char *path, const rc_frame_visitor *visitor, rc_error *err);

/* For a visitor that keeps the rows: room for a header's window, for rc_frame_free, and a row put into it. */
rc_status rc_frame_allocate(rc_frame *header, rc_error *err);
void rc_frame_put_row(rc_frame *frame, const rc_frame *row);

/* Writes a whole frame to an open output: 8 or 16 bits as PNG, RC_SAMPLE_LINEAR as OpenEXR. */
rc_status rc_frame_write(rc_output *output, const rc_frame *frame, rc_error *err);

/* Compresses a whole 8-bit frame for a web page. Release *out with rc_bytes_free. */
rc_status rc_frame_encode_png(rc_bytes *out, const rc_frame *frame, rc_error *err);
rc_status rc_frame_encode_jpeg(rc_bytes *out, const rc_frame *frame, int quality, rc_error *err);

/* A texture, from a PNG or JPEG in memory. */
typedef struct {
    int width, height;
    unsigned char *rgba; /* [height][width][4], as stored; the caller frees it */
} rc_rgba_pixels;

rc_status rc_rgba_decode(rc_rgba_pixels *out, const void *bytes, size_t size, const char *name,
                         rc_error *err);
