/* What lies in a folder and its subfolders, sorted by kind. Only names are looked at. */
#pragma once

#include <rigcal/session.h>

/* Paths that are ready to open, in the session's arena. */
typedef struct {
    const char **items;
    size_t count, room;
} rc_paths;

typedef struct {
    const char *folder;
    rc_paths pictures; /* all but the Studio's frames */
    rc_paths studios;  /* folders with solos */
    rc_paths luts, tables, meshes, materials, regions;
    rc_paths checkouts; /* of the Studio's source, which are not looked into */
} rc_inventory;

/* Of session->path, which is a folder. */
rc_status rc_inventory_take(rc_inventory *out, rc_session *session, rc_error *err);
/* The part of a path that follows the inventory's folder, borrowed from it; "." for the folder itself. */
const char *rc_inventory_local(const rc_inventory *inventory, const char *path);
rc_status rc_paths_add(rc_paths *paths, rc_arena *arena, const char *path, rc_error *err);
