/* The rig about a face, and which of its points to light. */
#pragma once

#include "capture/face/face.h"

/* The rig as the face sees it. */
typedef struct {
    rc_lighting lighting; /* in the face's own frame, at unit exposure; only the eye of its camera is used */
    double yaw_deg;       /* of the rig, less the head's turn */
    double penumbra;      /* the width of a shadow's edge, as a sine */
} rc_face_lighting;

/* The rig at that yaw and those gains (NULL for 1), about a face that is upright. */
void rc_face_lighting_at(rc_face_lighting *out, const rc_rig *rig, const double *gains, double yaw_deg,
                         rc_vec3 eye_m);

/* The same as in the frames that the face was recovered from. */
void rc_face_studio_lighting(rc_face_lighting *out, const rc_face *face, const rc_rig *rig,
                             const double *gains, double yaw_deg);

/* False when no part of the face lies in its cone and range. */
bool rc_light_reaches(const rc_light *light, const rc_face *face);

/* The points from `first` to `end`, in runs of RC_MAX_LANE_COUNT of which every `step`-th is taken. */
typedef struct {
    size_t first, end, step;
} rc_span;

static inline rc_span rc_face_span(const rc_face *face, size_t step)
{
    return (rc_span){0, face->count, step};
}

/* The rows that hold every point where `map` is not 0, and `margin_mm` more. The step may be a little
 * longer than asked. */
rc_span rc_face_span_of(const rc_face *face, const float *map, double margin_mm, size_t step);

static inline bool rc_span_holds(rc_span span, size_t point)
{
    return point >= span.first && point < span.end &&
           (point - span.first) / RC_MAX_LANE_COUNT % span.step == 0;
}

/* One of `count` parts, which together hold the span's points. */
static inline rc_span rc_span_part(rc_span span, size_t part, size_t count)
{
    const size_t stride = span.step * RC_MAX_LANE_COUNT, runs = (span.end - span.first + stride - 1) / stride;
    return (rc_span){span.first + runs * part / count * stride,
                     part + 1 == count ? span.end : span.first + runs * (part + 1) / count * stride,
                     span.step};
}
