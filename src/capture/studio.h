/* One folder of the Studio's frames, read once on to one grid. */
#pragma once

#include "capture/marks.h"
#include "capture/plane_file.h"
#include "formats/studio/studio_listing.h"
#include <rigcal/session.h>

/* The frames at one yaw of the rig, per unit exposure; solos also per unit gain. */
typedef struct {
    double yaw_deg;
    const char *all_path,
        *solos_path; /* the frame of every light, and the folder of solos; either may be NULL */
    rc_plane all;
    rc_plane *solos; /* [light] */
} rc_yaw_frames;

typedef struct {
    rc_plane_source source;
    rc_plane *plane;
} rc_plane_order;

/* It lives in the arena that it was planned in. */
typedef struct {
    const rc_capture *capture; /* the first that names the folder */
    const rc_rig *rig;
    rc_landmarks marks; /* in creator-all.png */
    rc_camera camera;   /* of its frames */
    double orbit_deg, orbit_sd_deg;
    rc_grid grid;
    float noise; /* of a dark pixel of the planes */

    rc_yaw_frames home; /* creator-all.png and the solos beside it; rc_studio_settle gives it its yaw */
    rc_yaw_frames *others;
    size_t other_count;
    rc_plane_order *orders; /* the caller reads these, in any order and on any thread */
    size_t order_count;
} rc_studio;

typedef struct {
    const rc_capture *capture;
    const rc_rig *rig;
    const rc_grade *grade;
    const rc_studio_listing *listing;
    rc_landmarks landmarks; /* the user's; may be empty */
} rc_studio_source;

/* Finds the face and the camera, lays the grid and lists the planes to read. */
rc_status rc_studio_plan(rc_studio *out, rc_arena *arena, const rc_studio_source *source, rc_error *err);
