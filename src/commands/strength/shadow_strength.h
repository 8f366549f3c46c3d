/* Fits a prelit scene's shadow strength s to a reference picture. */
#pragma once

#include "synth/studio_render.h"

typedef struct {
    double strength;     /* the median over the shadowed pixels, held to 0 .. 1 */
    double quartiles[2]; /* of the pixels' own values */
    bool consistent;     /* those are close: one s suits the picture */
    double exposure;     /* of the reference over the shot's, from the pixels outside the shadows */
    double mismatch;     /* their median departure from that, as a fraction */
    size_t shadowed_pixels, lit_pixels;
} rc_strength_fit;

/* `reference` is a whole frame of the shot's size and view, graded as the shot is or scene-linear. Refuses
 * one that shows something else, and a shot with no sun shadow in view. `name` is for messages. */
rc_status rc_strength_fit_to(rc_strength_fit *out, const rc_shot *shot, const rc_frame *reference,
                             const char *name, rc_error *err);
