/* Reading a capture session file (docs/files.md). */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/grade.h>
#include <rigcal/rig.h>
#include <rigcal/scene.h>

/* Paths here are ready to open. Optional ones are NULL when absent. */
typedef struct {
    char name[RC_NAME_SIZE];
    const char **game; /* one frame, or a burst */
    size_t game_count;
    const char *regions, *studio, *before;
    const char *lut, *game_lut; /* with the session's defaults filled in */
    rc_calibration rendered_with;
    bool has_page;
    rc_page page;
    double turn_deg, turn_uncertainty_deg, solo_yaw_deg; /* NaN when not stated */
    const char **ignore;
    size_t ignore_count;
} rc_capture;

typedef struct {
    rc_arena arena;
    const char *path, *rig_name, *mesh, *settings;
    rc_rig rig;
    rc_encodings encodings;
    rc_calibration rendered_with; /* the session's own, else its first capture's, else none */
    rc_capture *captures;
    size_t capture_count;
} rc_session;

/* `path` is the file, or a folder with a session.json. Opens the rig and no other file. Release *out with
 * rc_session_free; on failure it is NULL. */
rc_status rc_session_load(rc_session **out, const char *path, rc_error *err);
void rc_session_free(rc_session *session);
