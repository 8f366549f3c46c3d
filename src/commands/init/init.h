/* Keeping what was found in a folder, as a session file and regions files for people to correct
 * (docs/folders.md). */
#pragma once

#include "formats/json/session_writer.h"
#include <rigcal/session.h>

/* Texts of the form "capture=degrees". */
typedef struct {
    const char *const *items;
    size_t count;
} rc_capture_angles;

typedef struct {
    const char *folder;
    rc_session_params session;
    const char *settings; /* may be NULL */
    rc_encodings encodings;
    rc_capture_angles turns, solo_yaws;
} rc_init_params;

typedef struct {
    rc_session *found;
    const char *path;           /* of the session file */
    rc_session_outline outline; /* as written */
} rc_init;

/* Writes all the files or none, also when something is missing. Refuses a folder that has a session file
 * already, or no picture. The caller releases out->found with rc_session_free, also after a failure. */
rc_status rc_init_run(rc_init *out, const rc_init_params *params, rc_error *err);
/* Neither a regions file nor the finder gives its landmarks. */
bool rc_capture_needs_marking(const rc_capture *capture);
