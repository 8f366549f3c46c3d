/* Capture sessions: read from a session file (docs/files.md), or found in a folder (docs/folders.md). */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/find.h>
#include <rigcal/grade.h>
#include <rigcal/rig.h>
#include <rigcal/scene.h>

/* Paths here are ready to open. Optional ones are NULL when absent. */
typedef struct {
    char name[RC_NAME_SIZE];
    const char **game; /* one frame, or a burst */
    size_t game_count;
    const char *regions, *studio, *before; /* optional; captures may share a Studio folder */
    const char *regions_home;              /* where its regions file is, or would be looked for */
    const char *lut, *game_lut;            /* with the session's defaults filled in */
    rc_calibration rendered_with;
    bool has_page;
    rc_page page;
    double turn_deg, turn_uncertainty_deg, solo_yaw_deg; /* NaN when not stated */
    const char **ignore;
    size_t ignore_count;
    rc_found_face face; /* in game[0]; zeroed when nobody searched */
    rc_frame frame;     /* all of game[0], where the search kept it; otherwise it has no samples */
} rc_capture;

typedef struct {
    rc_arena arena;
    const char *path; /* the session file, or the folder that has none */
    bool bare;        /* it has none */
    const char *rig_name;
    const char *mesh; /* optional: a path, or "head" for the built-in one */
    const char *settings;
    rc_rig rig;
    rc_encodings encodings;
    /* The session's own, else its first capture's, else none. It keeps the `fitted` text of its source. */
    rc_calibration rendered_with;
    const char *rendered_with_source; /* a path or a built-in name; NULL for the session file's own */
    rc_capture *captures;
    size_t capture_count;
    const char **notes; /* sentences on what was assumed or passed over */
    size_t note_count;
    const char **missing; /* with keep_doubtful: what a fit would fail for */
    size_t missing_count;
} rc_session;

/* What the user states. Each part may be zero. The first three replace a session file's own. */
typedef struct {
    const char *rig, *lut;
    const char *rendered_with; /* none, shipped, a .json or .ts file, or a checkout of the Studio */
    const char *studio_source; /* a checkout, for the LUT and the table where nothing else gives them */
    /* A checkout or .ts that a bare folder falls back on when nothing else gives them. */
    const char *to_update;
    bool has_own_mesh; /* the caller draws V, so a folder's Studio frames and meshes are passed over */
    /* For a person to correct: pictures with no sure face stay, and what only a fit needs may be missing. */
    bool keep_doubtful;
    void (*progress)(const char *what, size_t done, size_t total);
    /* Asks a person. Returns the index of the choice, or `count` for no answer. */
    size_t (*ask)(const char *question, const char *const *choices, size_t count);
} rc_session_params;

/* `path` is a session file, a folder with a session.json, or a folder of screenshots, which are then searched
 * for V. Release *out with rc_session_free; on failure it is NULL. */
rc_status rc_session_open(rc_session **out, const char *path, const rc_session_params *params, rc_error *err);
/* The same for a session file or its folder, as it stands. Opens the rig and no other file. */
rc_status rc_session_load(rc_session **out, const char *path, rc_error *err);
void rc_session_free(rc_session *session);
