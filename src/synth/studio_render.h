/* Draws the frames that the Studio's script would, under the Studio's file names. */
#pragma once

#include "base/parallel.h"
#include <rigcal/render.h>

/* One picture's inputs, all borrowed. */
typedef struct {
    const rc_mesh *mesh;
    const rc_rig *rig;
    rc_calibration calibration; /* its yaw is the rig's absolute yaw */
    rc_switches switches;
    bool smooth_cones;
    rc_camera camera;
    double ambient;
    rc_render_params render; /* needs `grade`; `outputs` and `skipped_solos` are ignored */
} rc_shot;

void rc_lighting_from_shot(rc_lighting *out, const rc_shot *shot);

typedef struct {
    double first_ms;  /* with cold caches and fresh memory */
    double median_ms; /* of the frames after it */
} rc_frame_time;

/* Times the all-lights frame, from shadow maps to graded pixels. */
rc_status rc_shot_time(rc_frame_time *out, const rc_shot *shot, rc_error *err);

/* Shown each solo, and the all-lights frame as light `rig->light_count`, graded. Calls may overlap. */
typedef struct {
    rc_status (*show)(void *context, size_t light, const rc_frame *graded, rc_error *err);
    void *context;
} rc_solo_viewer;

/* creator-all is always written. */
typedef struct {
    const char *folder;     /* made if need be */
    bool solos;             /* solo-<Light> */
    bool no_shadows;        /* creator-no-shadows */
    bool variants;          /* variant-<intensity>-<cone> */
    bool exr;               /* scene-linear OpenEXR in place of graded PNG */
    const double *yaws_deg; /* creator-yaw<d> */
    size_t yaw_count;
    bool solos_at_yaws;    /* yaw<d>/solo-<Light> for each of those */
    rc_solo_viewer viewer; /* optional */
    rc_progress progress;
} rc_studio_frames;

typedef struct {
    const char **names; /* relative to the folder, in the arena */
    size_t count;
    const char *left_over; /* a frame in the folder that an earlier run wrote and this one did not; or NULL */
} rc_written_frames;

rc_status rc_studio_render(rc_written_frames *out, rc_arena *arena, const rc_shot *shot,
                           const rc_studio_frames *frames, rc_error *err);
