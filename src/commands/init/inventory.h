/* What lies in a folder of captures, sorted by name and kind, and how it pairs up. */
#pragma once

#include "commands/init/init.h"

/* Paths from the folder, in the order of their bytes. */
typedef struct {
    const char **items;
    size_t count, room;
} rc_found;

typedef struct {
    const char *folder;
    rc_arena *arena;
    rc_found frames;  /* outside the Studio's folders */
    rc_found studios; /* "." when the folder itself is one */
    rc_found luts, calibrations, meshes, regions;
} rc_inventory;

rc_status rc_inventory_take(rc_inventory *out, rc_arena *arena, const char *folder, rc_error *err);
/* A found path as seen from the working folder, or NULL when memory runs out. */
const char *rc_inventory_path(const rc_inventory *inventory, const char *found);

/* Pairs game frames with Studio folders and regions files, and remarks on what is left over. Turns are NaN.
 */
rc_status rc_inventory_group(rc_capture_entry **captures, size_t *count, rc_init *init,
                             const rc_inventory *inventory, rc_error *err);

rc_status rc_init_add_remark(rc_init *init, rc_arena *arena, rc_init_need need, const char *text,
                             rc_error *err);
/* Returns from the calling function when memory runs out. */
#define RC_INIT_REMARK(init, arena, need, err, ...)                                                          \
    RC_TRY(rc_init_add_remark(init, arena, need, rc_arena_printf(arena, __VA_ARGS__), err))
