/* What `check` and `pair` both start from: a game frame, the frames compared with it, and a grade. */
#pragma once

#include "measure/marked_frame.h"
#include <rigcal/grade.h>

typedef struct {
    rc_arena arena;
    rc_marked_frame *shots; /* the game's first */
    size_t shot_count;
    rc_grade *grade;        /* NULL when none was named */
    rc_alignment alignment; /* of the Studio's frames; zeroed when they have boxes of their own */
} rc_frame_comparison;

/* Makes a shot of each frame, with its header. Release *out with rc_frame_comparison_free, also after a
 * failure. */
rc_status rc_frame_comparison_open(rc_frame_comparison *out, const char *game, const char *const *others,
                                   size_t other_count, rc_error *err);
/* Places a regions file in the first `shot_count` shots. Landmarks alone get the template. */
rc_status rc_frame_comparison_place_regions(rc_frame_comparison *comparison, size_t shot_count,
                                            const char *path, const char *template_name, rc_error *err);
/* Reads the grade, unless `lut` is NULL, and each frame's window, all at once. With `surroundings`, the
 * windows take in enough of the head for an overlay. */
rc_status rc_frame_comparison_load(rc_frame_comparison *comparison, const char *lut, rc_encodings encodings,
                                   bool surroundings, rc_error *err);
void rc_frame_comparison_free(rc_frame_comparison *comparison);
