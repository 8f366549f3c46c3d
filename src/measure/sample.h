/* The mean colour of a set of pixels. Light adds only in scene-linear, so each pixel is inverted first. */
#pragma once

#include <rigcal/grade.h>

/* What cannot be known is NaN: `srgb` of a scene-linear frame without a grade, the last three of any other
 * frame without one, and everything when there are no pixels. */
typedef struct {
    size_t pixels;
    rc_srgb srgb;         /* the mean of the stored values, 0 to 1 */
    rc_linear_rgb linear; /* the mean of the inverted pixels, flagged ones included */
    rc_linear_rgb spread; /* their standard deviation */
    double clipped;       /* the fraction with any RC_INVERSE_ flag */
} rc_sample;

/* Samples the part of `rect` that lies in the frame's window. `grade` may be NULL. */
rc_sample rc_sample_rect(const rc_frame *frame, rc_rect rect, const rc_grade *grade);

/* The same in steps, for frames that arrive a row at a time and for shapes made of runs. Zeroed, it is empty.
 */
typedef struct {
    size_t pixels, shown, inverted, flagged;
    double srgb[3], linear[3], squares[3];
} rc_sample_sums;

void rc_sample_add(rc_sample_sums *sums, const rc_frame *frame, rc_rect rect, const rc_grade *grade);
rc_sample rc_sample_from_sums(const rc_sample_sums *sums);
