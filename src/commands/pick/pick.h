/* What the picker opens with (docs/pick.md). */
#pragma once

#include "commands/pick/skin.h"
#include "formats/json/regions_json.h"
#include "measure/template.h"
#include <rigcal/session.h>

typedef struct {
    const rc_capture *source;
    const rc_pick_picture *game, *studio; /* `studio` may be NULL */
    rc_template model;
    bool usual_template;      /* a fit would choose `model` too */
    rc_regions_record stored; /* zeroed when there are none yet */
    const char *problem;      /* why a fit would refuse them, or NULL */
    rc_sha256 home_sha256;    /* of the file to save; empty while there is none */
    rc_pick_skin skin;
} rc_pick_capture;

/* It lives in the arena, and borrows its sources. */
typedef struct {
    rc_pick_capture *captures;
    size_t capture_count;
    rc_pick_picture *pictures; /* each once, however many captures show it */
    size_t picture_count;
} rc_pick;

/* Here a capture's `studio` may be one frame, and its `regions` need not exist. */
typedef struct {
    const rc_capture *captures;
    size_t capture_count;
    const rc_rig *rig;
    const char *only;          /* the name of the one capture to take; NULL for all */
    const char *template_name; /* NULL for that of each capture's page */
} rc_pick_params;

rc_status rc_pick_prepare(rc_pick *out, rc_arena *arena, const rc_pick_params *params, rc_error *err);
