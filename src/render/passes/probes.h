/* Small cube maps of the faithful picture, for reflections of what the camera cannot see. */
#pragma once

#include "render/pipeline/stage.h"

enum { RC_PROBE_SIZE = 128 };

typedef struct {
    size_t count;
    rc_camera (*cameras)[RC_CUBE_FACES];
    rc_rendering (*faces)[RC_CUBE_FACES]; /* linear, with the solos that the stage wants */
} rc_probes;

/* The first probe at `enhanced`, and all of them above it. Release *out with rc_probes_free, also after a
 * failure. */
rc_status rc_probes_capture(rc_probes *out, rc_arena *arena, const rc_stage *stage, rc_error *err);
void rc_probes_free(rc_probes *probes);

/* A place in one face of one probe. */
typedef struct {
    int face; /* probe x RC_CUBE_FACES + side */
    rc_vec2 pixel;
} rc_probe_place;

/* What the probe nearest to a point shows in a direction. */
rc_probe_place rc_probes_find(const rc_probes *probes, rc_vec3 point_m, rc_vec3 direction);
