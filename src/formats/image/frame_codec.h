/* What the frame formats have in common. Their messages leave out the file's name, which frame_file.c adds.
 */
#pragma once

#include "formats/image/declared.h"
#include <rigcal/image.h>
#include <stdio.h>

/* Where a decoder puts a picture. */
typedef struct rc_row_sink rc_row_sink;
struct rc_row_sink {
    rc_frame header;  /* set by rc_row_sink_start; its window holds the rows to give */
    bool header_only; /* the decoder stops after rc_row_sink_start */
    bool as_stored;   /* no grade will be undone, so the values may be in another encoding */
    rc_status (*start)(rc_row_sink *sink, rc_error *err);
    /* `pixels` is row y up to the window's last column, 3 or 4 channels, and may be overwritten. */
    void (*row)(rc_row_sink *sink, int y, void *pixels, int channels);
};

rc_status rc_frame_check_size(long long width, long long height, rc_error *err);
/* Checks the size and the encoding, then lets the sink choose its window. */
rc_status rc_row_sink_start(rc_row_sink *sink, long long width, long long height, rc_sample_type type,
                            bool lossy, rc_declared declared, rc_error *err);

rc_status rc_png_read(rc_row_sink *sink, FILE *file, rc_error *err);
rc_status rc_jpeg_read(rc_row_sink *sink, FILE *file, rc_error *err);
rc_status rc_exr_read(rc_row_sink *sink, FILE *file, rc_error *err);

/* Each takes a whole frame. */
rc_status rc_png_write(FILE *file, const rc_frame *frame, rc_error *err);
rc_status rc_jpeg_write(FILE *file, const rc_frame *frame, int quality, rc_error *err);
rc_status rc_exr_write(FILE *file, const rc_frame *frame, rc_error *err);
