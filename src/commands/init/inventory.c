#include "commands/init/inventory.h"

#include "base/text.h"
#include "os/path.h"
#include <string.h>

/* Enough for face/studio/run-1; it also ends a loop of links. */
enum { MOST_DEPTH = 4 };

rc_status rc_init_add_remark(rc_init *init, rc_arena *arena, rc_init_need need, const char *text,
                             rc_error *err)
{
    rc_init_remark *remark = rc_arena_alloc(arena, 1, sizeof *remark);
    if (!remark || !text)
        return rc_fail_memory(err);
    *remark = (rc_init_remark){need, text, NULL};
    *(init->last_remark ? &init->last_remark->next : &init->remarks) = remark;
    init->last_remark = remark;
    return RC_OK;
}

const char *rc_inventory_path(const rc_inventory *inventory, const char *found)
{
    return rc_arena_printf(inventory->arena, "%s/%s", inventory->folder, found);
}

static rc_status add_found(rc_found *list, rc_arena *arena, const char *path, rc_error *err)
{
    if (list->count == list->room) {
        const char **items;
        list->room = 2 * list->room + 16;
        RC_ALLOC(items, arena, list->room, err);
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = path;
    return RC_OK;
}

static bool ends_with_any(const char *name, const char *const *endings)
{
    while (*endings && !rc_text_ends_with(name, *endings))
        endings++;
    return *endings != NULL;
}
#define ENDS_WITH(name, ...) ends_with_any(name, (const char *const[]){__VA_ARGS__, NULL})

static bool is_studio_frame(const char *name)
{
    return ENDS_WITH(name, ".png", ".exr", ".jpg", ".jpeg") &&
           (rc_text_starts_with(name, "solo-") || rc_text_starts_with(name, "creator-all.") ||
            rc_text_starts_with(name, "creator-yaw") || rc_text_starts_with(name, "creator-no-shadows") ||
            rc_text_starts_with(name, "variant-"));
}

/* NULL for a file of no use here. */
static rc_found *list_for(rc_inventory *inventory, const char *name)
{
    if (ENDS_WITH(name, ".png", ".jpg", ".jpeg"))
        return is_studio_frame(name) ? NULL : &inventory->frames;
    if (ENDS_WITH(name, ".bin", ".cube", ".dds", ".xbm.json"))
        return &inventory->luts;
    if (ENDS_WITH(name, ".ts", "calibration.json", "rendered_with.json", "rendered-with.json"))
        return &inventory->calibrations;
    if (ENDS_WITH(name, ".glb", ".gltf", ".obj"))
        return &inventory->meshes;
    return ENDS_WITH(name, "regions.json") ? &inventory->regions : NULL;
}

static rc_status take_folder(rc_inventory *inventory, const char *folder,
                             int depth, // NOLINT(misc-no-recursion)
                             rc_error *err)
{
    rc_arena *arena = inventory->arena;
    const char *whole = depth ? rc_inventory_path(inventory, folder) : inventory->folder;
    if (!whole)
        return rc_fail_memory(err);
    rc_listing listing;
    const rc_status listed = rc_folder_list(&listing, arena, whole, err);
    if (listed != RC_OK)
        return depth && listed == RC_ERR_IO ? RC_OK : listed; /* such as a drive's system folder */
    bool is_studio = false;
    for (size_t i = 0; i < listing.count; i++)
        is_studio = is_studio || is_studio_frame(listing.names[i]);
    if (is_studio)
        RC_TRY(add_found(&inventory->studios, arena, folder, err));
    for (const char **name = listing.names; *name && !(is_studio && depth); name++) {
        const char *path = depth ? rc_arena_printf(arena, "%s/%s", folder, *name) : *name;
        const char *full = path ? rc_inventory_path(inventory, path) : NULL;
        if (!full)
            return rc_fail_memory(err);
        if (!rc_path_is_folder(full)) {
            if (list_for(inventory, *name))
                RC_TRY(add_found(list_for(inventory, *name), arena, path, err));
        } else if (depth < MOST_DEPTH && !(is_studio && rc_text_starts_with(*name, "yaw"))) {
            RC_TRY(take_folder(inventory, path, depth + 1, err));
        }
    }
    return RC_OK;
}

rc_status rc_inventory_take(rc_inventory *out, rc_arena *arena, const char *folder, rc_error *err)
{
    *out = (rc_inventory){.folder = folder, .arena = arena};
    return take_folder(out, ".", 0, err);
}
