/* What the picker opens with (docs/pick.md). */
#pragma once

#include "commands/pick/picture.h"
#include "formats/json/regions_json.h"
#include "measure/template.h"
#include <rigcal/session.h>

typedef struct {
    const char *name;
    const char *template_name; /* the one that a fit would choose */
    const char *game;
    const rc_frame *decoded_game; /* or NULL */
    const char *studio;           /* a frame, its folder, or NULL */
    const char *regions;          /* the file or download that a fit would read; it may be NULL or absent */
    const char *regions_home;     /* the file to save */
} rc_pick_source;

typedef struct {
    rc_pick_source source;
    const rc_pick_picture *game, *studio; /* `studio` may be NULL */
    rc_template model;
    bool usual_template;      /* `model` is the source's */
    rc_regions_record stored; /* zeroed when there are none yet */
    const char *problem;      /* why a fit would refuse them, or NULL */
    rc_sha256 home_sha256;    /* empty while there is no such file */
} rc_pick_capture;

/* It lives in the arena, and borrows from its sources. */
typedef struct {
    rc_pick_capture *captures;
    size_t capture_count;
    rc_pick_picture *pictures; /* each once, however many captures show it */
    size_t picture_count;
} rc_pick;

/* A source for each capture of the session, or for the one named `only`. They borrow from the session. */
rc_status rc_pick_sources(rc_pick_source **out, size_t *count, rc_arena *arena, const rc_session *session,
                          const char *only, rc_error *err);

/* `template_name`, unless it is NULL, replaces each source's. */
rc_status rc_pick_prepare(rc_pick *out, rc_arena *arena, const rc_pick_source *sources, size_t count,
                          const char *template_name, rc_error *err);
