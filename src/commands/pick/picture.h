/* One picture as the picker shows it. */
#pragma once

#include "os/file.h"
#include <rigcal/arena.h>
#include <rigcal/find.h>

typedef struct {
    const char *path;
    const rc_frame *decoded; /* all of it, where the caller has it already; else NULL */
    /* What rc_pick_picture_read adds: */
    rc_frame header;
    rc_sha256 sha256;
    rc_found_face face;
    rc_bytes jpeg; /* in the arena */
} rc_pick_picture;

rc_status rc_pick_picture_read(rc_pick_picture *picture, rc_arena *arena, rc_error *err);
