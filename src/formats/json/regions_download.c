#include "formats/json/regions_download.h"

#include "base/text.h"
#include "os/path.h"
#include <string.h>

typedef struct {
    rc_arena *arena;
    rc_sha256 game;
    rc_regions_record newest; /* its `json` is NULL while there is none */
    rc_sha256 replaces;       /* the capture's own file, as the page knew it */
} entry_search;

static rc_status read_entry(entry_search *search, rc_json at, rc_error *err)
{
    rc_regions_record record;
    rc_sha256 replaces;
    RC_TRY(rc_json_object(at, RC_KEYS("saved", "replaces", "regions"), err));
    RC_TRY(rc_regions_read(&record, search->arena, rc_json_at(at, "regions"), err));
    RC_TRY(rc_json_optional_number(&record.saved_ms, at, "saved", 0, 1e15, err));
    RC_TRY(rc_regions_read_sha256(&replaces, rc_json_at(at, "replaces"), err));
    if (strcmp(record.game.sha256.hex, search->game.hex) == 0 &&
        (!search->newest.json || record.saved_ms > search->newest.saved_ms)) {
        search->newest = record;
        search->replaces = replaces;
    }
    return RC_OK;
}

static rc_status read_entries(void *search, rc_json root, rc_error *err)
{
    const rc_json entries = rc_json_at(root, "picks");
    size_t count;
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "picks"), err));
    RC_TRY(rc_json_array(&count, entries, 0, RC_MAX_CAPTURES, err));
    RC_JSON_EACH (entry, entries)
        RC_TRY(read_entry(search, entry, err));
    return RC_OK;
}

bool rc_regions_is_download(rc_json root)
{
    return rc_json_at(root, "picks").item != NULL;
}

rc_status rc_regions_download_read(rc_regions_record *out, rc_arena *arena, rc_json root,
                                   const char *game_path, rc_error *err)
{
    entry_search search = {.arena = arena};
    RC_TRY(rc_file_sha256(&search.game, game_path, err));
    RC_TRY(read_entries(&search, root, err));
    *out = search.newest;
    return out->json ? RC_OK : rc_json_fail(root, err, "none of its regions were made for %s", game_path);
}

/* Leaves the path of the file that has the newest entry in *path. */
static rc_status search_folder(const char **path, entry_search *search, const char *folder,
                               const char *game_path, rc_error *err)
{
    rc_listing listing;
    RC_TRY(rc_folder_list(&listing, search->arena, folder && folder[0] ? folder : ".", err));
    for (const char **name = listing.names; *name; name++) {
        if (!rc_text_starts_with(*name, RC_DOWNLOAD_STEM) || !rc_text_ends_with(*name, ".json"))
            continue;
        if (!search->game.hex[0])
            RC_TRY(rc_file_sha256(&search->game, game_path, err));
        rc_path file;
        RC_TRY(rc_path_resolve(&file, folder, *name, err));
        const char *before = search->newest.json;
        RC_TRY(rc_json_read_file(search, read_entries, file.text, err));
        if (search->newest.json == before)
            continue;
        *path = rc_arena_printf(search->arena, "%s", file.text);
        if (!*path)
            return rc_fail_memory(err);
    }
    return RC_OK;
}

rc_status rc_regions_download_find(rc_regions_download *out, rc_arena *arena, const char *folder,
                                   const char *game_path, const char *own_path, rc_error *err)
{
    *out = (rc_regions_download){0};
    entry_search search = {.arena = arena};
    const char *path = NULL;
    RC_TRY(search_folder(&path, &search, folder, game_path, err));
    if (!path || !own_path || !rc_path_exists(own_path)) {
        out->path = path;
        return RC_OK;
    }
    rc_sha256 own;
    RC_TRY(rc_file_sha256(&own, own_path, err));
    if (strcmp(own.hex, search.replaces.hex) == 0) {
        out->path = path;
        out->note = rc_arena_printf(arena, "The regions in %s are used in place of %s.", path, own_path);
    } else {
        out->note = rc_arena_printf(arena, "%s was written after the regions in %s were picked, and is used.",
                                    own_path, path);
    }
    return out->note ? RC_OK : rc_fail_memory(err);
}
