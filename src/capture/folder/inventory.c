#include "capture/folder/inventory.h"

#include "base/text.h"
#include "capture/folder/notes.h"
#include "formats/studio/checkout.h"
#include "os/path.h"
#include <string.h>

/* Enough for face/studio/run-1; it also ends a loop of links. */
enum { MOST_DEPTH = 4 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool matches(bool (*test)(const char *, const char *), const char *name, const char *const *words)
{
    while (*words && !test(name, *words))
        words++;
    return *words != NULL;
}

rc_status rc_paths_add(rc_paths *paths, rc_arena *arena, const char *path, rc_error *err)
{
    if (paths->count == paths->room) {
        const char **items;
        paths->room = 2 * paths->room + 16;
        RC_ALLOC(items, arena, paths->room, err);
        for (size_t i = 0; i < paths->count; i++)
            items[i] = paths->items[i];
        paths->items = items;
    }
    paths->items[paths->count++] = path;
    return RC_OK;
}

const char *rc_inventory_local(const rc_inventory *inventory, const char *path)
{
    path += strlen(inventory->folder);
    return *path ? path + (*path == '/') : ".";
}

static bool is_picture(const char *name)
{
    return matches(rc_text_ends_with, name, WORDS(".png", ".jpg", ".jpeg", ".exr"));
}

static bool is_solo(const char *name)
{
    return is_picture(name) && matches(rc_text_starts_with, name, WORDS("solo-"));
}

static bool is_studio_frame(const char *name)
{
    return is_picture(name) &&
           matches(rc_text_starts_with, name,
                   WORDS("solo-", "creator-all", "creator-yaw", "creator-no-shadows", "variant-"));
}

/* NULL for a file of no use here. A table that an earlier fit left is none: it is not what the Studio drew
 * with. */
static rc_paths *list_for(rc_inventory *inventory, const char *name)
{
    if (is_picture(name))
        return is_studio_frame(name) || rc_text_ends_with(name, ".exr") ? NULL : &inventory->pictures;
    if (matches(rc_text_ends_with, name, WORDS(".bin", ".xlut", ".cube", ".dds", ".xbm", ".xbm.json")))
        return &inventory->luts;
    if (matches(rc_text_equal, name,
                WORDS("creator-lighting.ts", "rendered_with.json", "rendered-with.json")))
        return &inventory->tables;
    if (matches(rc_text_ends_with, name, WORDS(".glb", ".gltf", ".obj")))
        return &inventory->meshes;
    if (rc_text_ends_with(name, ".mtl"))
        return &inventory->materials;
    return rc_text_ends_with(name, "regions.json") ? &inventory->regions : NULL;
}

static rc_status take_file(rc_inventory *inventory, rc_session *session, const char *path, rc_error *err)
{
    rc_paths *list = list_for(inventory, rc_path_name(path));
    if (list)
        return rc_paths_add(list, &session->arena, path, err);
    if (matches(rc_text_ends_with, path, WORDS(".bmp", ".jxr", ".jxl", ".avif", ".webp", ".tif", ".tiff")))
        return rc_session_note(session, err, "Passed over the %s pictures: screenshots must be PNG or JPEG.",
                               strrchr(path, '.'));
    return RC_OK;
}

/* Steam's previews, a package manager's files, and the Studio's solos at other yaws. */
static bool is_beside_the_point(const char *name, bool in_studio)
{
    return matches(rc_text_equal, name, WORDS("thumbnails", "node_modules", "__MACOSX")) ||
           (in_studio && rc_text_starts_with(name, "yaw"));
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH bounds it
static rc_status take_folder(rc_inventory *inventory, rc_session *session, const char *folder, int depth,
                             rc_error *err)
{
    rc_arena *arena = &session->arena;
    const char *local = rc_inventory_local(inventory, folder);
    rc_listing listing;
    const rc_status listed = rc_folder_list(&listing, arena, folder, err);
    if (listed != RC_OK)
        return depth && listed == RC_ERR_IO ? rc_session_note(session, err, "Passed over %s.", err->message)
                                            : listed;
    bool has_solos = false, has_frames = false;
    for (const char **name = listing.names; *name; name++) {
        if (depth && rc_text_equal(*name, "session.json"))
            return rc_session_note(session, err, "Passed over %s, which has a session file of its own.",
                                   local);
        has_solos = has_solos || is_solo(*name);
        has_frames = has_frames || is_studio_frame(*name);
    }
    if (has_solos)
        RC_TRY(rc_paths_add(&inventory->studios, arena, folder, err));
    else if (has_frames)
        RC_TRY(rc_session_note(
            session, err, "Passed over the Studio's frames in %s, which has no solos: draw them with --solo.",
            folder));
    for (const char **name = listing.names; *name; name++) {
        const char *path =
            rc_arena_printf(arena, "%s%s%s", folder, rc_text_ends_with(folder, "/") ? "" : "/", *name);
        if (!path)
            return rc_fail_memory(err);
        if (!rc_path_is_folder(path))
            RC_TRY(take_file(inventory, session, path, err));
        else if (rc_checkout_is_root(path))
            RC_TRY(rc_paths_add(&inventory->checkouts, arena, path, err));
        else if (depth < MOST_DEPTH && !is_beside_the_point(*name, has_frames))
            RC_TRY(take_folder(inventory, session, path, depth + 1, err));
    }
    return RC_OK;
}

rc_status rc_inventory_take(rc_inventory *out, rc_session *session, rc_error *err)
{
    *out = (rc_inventory){.folder = session->path};
    return take_folder(out, session, session->path, 0, err);
}
