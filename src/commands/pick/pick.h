/* What the landmark picker opens with (docs/init-and-pick.md). */
#pragma once

#include "measure/template.h"
#include <rigcal/session.h>

typedef struct {
    const char *name, *template_name;
    const char *frames[2];    /* the game's, and the Studio's or NULL */
    const char *regions_path; /* which need not exist yet */
} rc_pick_source;

typedef struct {
    rc_pick_source source;
    rc_frame headers[2];
    rc_template model;
    rc_regions regions; /* empty when there is no file yet */
} rc_pick_capture;

/* A source for each capture of the session, or for the one named `only`. They borrow from the session. */
rc_status rc_pick_sources(rc_pick_source **out, size_t *count, rc_arena *arena, const rc_session *session,
                          const char *only, rc_error *err);

/* `template_name`, unless it is NULL, replaces each source's. The Studio's frame may be given as its folder.
 */
rc_status rc_pick_prepare(rc_pick_capture **out, rc_arena *arena, const rc_pick_source *sources, size_t count,
                          const char *template_name, rc_error *err);
