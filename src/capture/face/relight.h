/* The face under any lighting, from any eye. Every stage and picture that relights it goes through here. */
#pragma once

#include "capture/face/lighting.h"
#include "fit/evidence.h"

/* What leaves a point is its albedo times `diffuse`, plus `gloss`. */
typedef struct {
    float *diffuse[3], *gloss[3];
} rc_relit;

rc_status rc_relit_create(rc_relit *out, rc_arena *arena, const rc_face *face, rc_error *err);
/* Sums the lights of `lights` over the span. */
void rc_relight(const rc_relit *out, const rc_face *face, const rc_face_lighting *lighting,
                rc_light_set lights, rc_span span);

static inline float rc_relit_channel(const rc_relit *relit, const rc_face *face, size_t point, int channel)
{
    return face->albedo[channel][point] * relit->diffuse[channel][point] + relit->gloss[channel][point];
}

static inline float rc_relit_luminance(const rc_relit *relit, const rc_face *face, size_t point)
{
    return (float)rc_luminance(rc_relit_channel(relit, face, point, 0),
                               rc_relit_channel(relit, face, point, 1),
                               rc_relit_channel(relit, face, point, 2));
}

/* Fills one light's terms but those of scatter, as if it were white. False if it reaches no point. */
bool rc_relight_terms(float *const terms[RC_TERM_COUNT], const rc_face *face,
                      const rc_face_lighting *lighting, size_t light, rc_span span);

RC_LANES_DECLARE(void, rc_relight,
                 (const rc_relit *out, const rc_face *face, const rc_face_lighting *lighting,
                  rc_light_set lights, rc_span span));
RC_LANES_DECLARE(bool, rc_relight_terms,
                 (float *const terms[RC_TERM_COUNT], const rc_face *face, const rc_face_lighting *lighting,
                  size_t light, rc_span span));
