/* Finding the frames in a folder that the Studio wrote. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/rig.h>

enum { RC_MAX_TRIAL_YAWS = 64 };

/* The rig at another absolute yaw: a creator-yaw<d> frame, or a yaw<d> subfolder of solos. */
typedef struct {
    double yaw_deg;
    const char *path;
} rc_yaw_entry;

/* Paths, in the arena; NULL where there is no such frame. Of a PNG and an OpenEXR twin, the OpenEXR. */
typedef struct {
    const char *all;
    const char *solos[RC_MAX_LIGHTS];                                        /* in the rig's order */
    rc_yaw_entry trials[RC_MAX_TRIAL_YAWS], solo_folders[RC_MAX_TRIAL_YAWS]; /* by rising yaw */
    size_t trial_count, solo_folder_count;
} rc_studio_listing;

/* Fails when a light of the rig has no solo, or a solo is of no light in the rig. */
rc_status rc_studio_listing_read(rc_studio_listing *out, rc_arena *arena, const char *folder,
                                 const rc_rig *rig, rc_error *err);
