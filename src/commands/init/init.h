/* From a folder of screenshots, Studio folders and a LUT to a session file (docs/init-and-pick.md). */
#pragma once

#include "formats/json/session_writer.h"
#include <rigcal/arena.h>
#include <rigcal/grade.h>

/* Texts of the form "capture=degrees". */
typedef struct {
    const char *const *items;
    size_t count;
} rc_capture_angles;

typedef struct {
    const char *folder, *rig_name;
    /* NULL to look in the folder. The second may also be the folder of the Studio's source. */
    const char *lut, *rendered_with;
    const char *settings; /* may be NULL */
    rc_encodings encodings;
    rc_capture_angles turns, solo_yaws;
} rc_init_params;

typedef enum {
    RC_INIT_NOTE,
    RC_INIT_NEEDS_FRAMES,    /* the session is right, but a file that it names is not there or not usable */
    RC_INIT_NEEDS_LANDMARKS, /* `pick` supplies it */
    RC_INIT_NEEDS_INIT,      /* the session itself lacks it */
} rc_init_need;

typedef struct rc_init_remark {
    rc_init_need need;
    const char *text;
    struct rc_init_remark *next;
} rc_init_remark;

/* It lives in the arena. */
typedef struct {
    const char *folder, *path; /* of the session file */
    rc_session_outline session;
    const char *rendered_with_source; /* NULL when none was found */
    rc_init_remark *remarks, *last_remark;
} rc_init;

/* Writes <folder>/session.json, also when something is missing. Refuses a folder that has one already, or
 * that has no game frame. */
rc_status rc_init_run(rc_init *out, rc_arena *arena, const rc_init_params *params, rc_error *err);
