/* The pictures of a folder that may be screenshots, each searched for V. */
#pragma once

#include "capture/folder/inventory.h"
#include <stdint.h>

typedef struct {
    const char *path;
    rc_frame frame; /* its samples are kept while there is room */
    rc_found_face face;
    bool marked;         /* someone placed regions on it */
    uint32_t checksum;   /* of its pixels */
    const char *refusal; /* why it is no screenshot, with its path first; NULL for one that may be */
} rc_shot;

typedef struct {
    rc_shot *items; /* by path */
    size_t count;
    rc_paths befores; /* Studio frames of the game's V */
} rc_shots;

/* Leaves out copies, variants, textures and pictures that were drawn on, with notes. Release *out with
 * rc_shots_free, also after a failure. */
rc_status rc_shots_search(rc_shots *out, rc_session *session, const rc_inventory *inventory,
                          const rc_session_params *params, rc_error *err);
void rc_shots_free(rc_shots *shots);

/* From the middle of the eyes to the chin. */
double rc_face_size_px(const rc_found_face *face);
