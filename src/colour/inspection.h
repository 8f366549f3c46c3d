/* What a grade is like: whether it is one at all, and how much of it can be inverted. */
#pragma once

#include <rigcal/grade.h>

/* Fails when `stated` leaves an encoding open and the grey axis shows that the default is wrong for it. The
 * message does not name the file. */
rc_status rc_grade_check_encodings(const rc_grade *grade, rc_encodings stated, rc_error *err);

/* Pixels by the first of these that applies. */
typedef enum {
    RC_PIXEL_CLIPPED,
    RC_PIXEL_UNREACHABLE,
    RC_PIXEL_FLAT,
    RC_PIXEL_MEASURED,
    RC_PIXEL_KINDS
} rc_pixel_kind;
extern const char *const rc_pixel_kind_names[RC_PIXEL_KINDS];

static inline rc_pixel_kind rc_pixel_kind_from_flags(unsigned flags)
{
    return flags & (RC_INVERSE_CLIPPED_LOW | RC_INVERSE_CLIPPED_HIGH) ? RC_PIXEL_CLIPPED
           : flags & RC_INVERSE_UNREACHABLE                           ? RC_PIXEL_UNREACHABLE
           : flags                                                    ? RC_PIXEL_FLAT
                                                                      : RC_PIXEL_MEASURED;
}

typedef struct {
    double output_low[3], output_high[3]; /* over the nodes */
    bool monotonic;                       /* no channel falls along its own axis */
    double worst_fall;                    /* between two neighbouring nodes, in the table's own units */
    bool grey_monotonic;                  /* the grey axis never gets darker by 0.05 of a code */
    double shares[RC_PIXEL_KINDS];        /* of the 8-bit colours with no channel at 0 or 255 */
    double round_trip_codes; /* the worst of the measured ones, inverted and graded again; NaN if none */
    double darkest_grey, brightest_grey; /* the scene greys that invert from 8 bits; NaN if none does */
} rc_grade_inspection;

/* Tries 64 x 64 x 64 evenly spaced colours, or all of them, which takes seconds. */
rc_grade_inspection rc_inspect_grade(const rc_grade *grade, bool every_colour);
