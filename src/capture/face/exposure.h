#pragma once

#include "capture/face/lighting.h"

/* A frame on the face's grid, and the lights that it shows. */
typedef struct {
    const rc_plane *plane; /* per unit exposure */
    const rc_face_lighting *lighting;
    rc_light_set lights;
    float strength; /* of those lights, over what `lighting` says */
    float noise;    /* of a dark pixel of the plane */
} rc_exposure;

enum {
    RC_MAX_WHOLE_EXPOSURES = 8, /* those of every light at once */
    RC_MAX_EXPOSURES = RC_MAX_LIGHTS + RC_MAX_WHOLE_EXPOSURES,
    RC_MAX_EXPOSED_LAMPS = (1 + RC_MAX_WHOLE_EXPOSURES) * RC_MAX_LIGHTS
};
