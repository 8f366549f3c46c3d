/* Runs of pixels through a grade, in both directions. */
#include "colour/grade_state.h"

#include <string.h>

void rc_grade_pixels(uint8_t *srgb, const rc_grade *grade, const float *linear, size_t count, float exposure)
{
    for (size_t i = 0; i < count; i++, linear += 3, srgb += 3) {
        if (i && linear[0] == linear[-3] && linear[1] == linear[-2] && linear[2] == linear[-1]) {
            memcpy(srgb, srgb - 3, 3);
            continue;
        }
        const rc_srgb shown = rc_srgb_from_linear(
            grade, (rc_linear_rgb){linear[0] * exposure, linear[1] * exposure, linear[2] * exposure});
        srgb[0] = (uint8_t)(255 * shown.r + 0.5);
        srgb[1] = (uint8_t)(255 * shown.g + 0.5);
        srgb[2] = (uint8_t)(255 * shown.b + 0.5);
    }
}

void rc_invert_pixels(float *linear, uint8_t *flags, const rc_grade *grade, const void *samples,
                      rc_sample_type type, size_t count)
{
    if (type == RC_SAMPLE_LINEAR) {
        memcpy(linear, samples, count * 3 * sizeof *linear);
        memset(flags, 0, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        double shown[3];
        for (size_t c = 0; c < 3; c++)
            shown[c] = type == RC_SAMPLE_U8 ? ((const uint8_t *)samples)[3 * i + c] / 255.0
                                            : ((const uint16_t *)samples)[3 * i + c] / 65535.0;
        const rc_inverse inverse = rc_linear_from_srgb(grade, (rc_srgb){shown[0], shown[1], shown[2]});
        linear[3 * i] = (float)inverse.scene.r;
        linear[3 * i + 1] = (float)inverse.scene.g;
        linear[3 * i + 2] = (float)inverse.scene.b;
        flags[i] = (uint8_t)inverse.flags;
    }
}
