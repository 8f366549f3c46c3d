/* Plates: labelled pictures of random sitters, drawn once and varied again for each lesson. */
#pragma once

#include <rigcal/find.h>
#include <rigcal/mesh.h>

#include "base/random.h"

enum { RC_PLATE_SIDE = 144, RC_PLATE_FACE_PX = 48 };

/* In a plate's fourth channel. Between the first two it is the coverage. */
enum { RC_PLATE_EMPTY = 0, RC_PLATE_COVERED = 128, RC_PLATE_SKIN = 255 };

typedef struct {
    bool is_face; /* else it is the back of a head, or a skin texture */
    double turn_deg;
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT];
    uint8_t pixels[RC_PLATE_SIDE][RC_PLATE_SIDE][4];
} rc_plate;

/* Fills `count` plates, the same at any thread count. */
rc_status rc_plates_draw(rc_plate *plates, size_t count, rc_error *err);

static inline bool rc_random_chance(rc_random *random, double chance)
{
    return rc_random_uniform(random, 0, 1) < chance;
}

static inline double rc_random_within(rc_random *random, double reach)
{
    return rc_random_uniform(random, -reach, reach);
}

/* Uniform in its logarithm. */
static inline double rc_random_factor(rc_random *random, double low, double high)
{
    return exp(rc_random_uniform(random, log(low), log(high)));
}
