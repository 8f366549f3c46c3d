#include "os/path.h"

#include "base/text.h"
#include "os/changes.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool rc_path_exists(const char *path)
{
    return rc_disk_kind(path) != RC_ENTRY_ABSENT;
}

bool rc_path_is_folder(const char *path)
{
    return rc_disk_kind(path) == RC_ENTRY_FOLDER;
}

bool rc_path_is_stream(const char *path)
{
    return rc_disk_entry(path).kind == RC_ENTRY_STREAM;
}

bool rc_path_modified(time_t *out, const char *path)
{
    const rc_entry entry = rc_disk_entry(path);
    *out = entry.modified;
    return entry.kind != RC_ENTRY_ABSENT;
}

const char *rc_path_name(const char *path)
{
    const char *root_end = path + rc_disk_root_length(path), *name = path + strlen(path);
    while (name > root_end && !strchr(RC_SEPARATORS, name[-1]))
        name--;
    return name;
}

rc_path rc_path_folder(const char *path)
{
    rc_path folder;
    const size_t length = (size_t)(rc_path_name(path) - path);
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)(length - (length > rc_disk_root_length(path))),
             path);
    return folder;
}

static rc_status join(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    if (!folder || rc_disk_root_length(path) > 0)
        folder = "";
    const size_t length = strlen(folder);
    const bool is_bare_drive = length == 2 && rc_disk_root_length(folder) == 2; /* C:a is not C:/a */
    const char *slash = length == 0 || is_bare_drive || strchr(RC_SEPARATORS, folder[length - 1]) ? "" : "/";
    if (snprintf(out->text, sizeof out->text, "%s%s%s", folder, slash, path) >= RC_PATH_SIZE)
        return rc_fail(err, RC_ERR_LIMIT, "%.200s...: the path is longer than %d bytes", path,
                       RC_PATH_SIZE - 1);
    return RC_OK;
}

rc_status rc_path_in(rc_path *out, const char *folder, const char *name, rc_error *err)
{
    return join(out, folder, name, err);
}

/* Respells the last part of `path` as its folder does, when exactly one entry matches it. */
static void match_case(char *path)
{
    char *name = path + (rc_path_name(path) - path);
    rc_arena arena = {0};
    rc_listing listing;
    const char *found = NULL;
    size_t matches = 0;
    if (rc_folder_list(&listing, &arena, rc_path_folder(path).text, &(rc_error){""}) == RC_OK)
        for (size_t i = 0; i < listing.count; i++)
            if (rc_text_equal(listing.names[i], name) && matches++ == 0)
                found = listing.names[i];
    if (matches == 1)
        memcpy(name, found, strlen(name) + 1);
    rc_arena_free(&arena);
}

static void turn_slashes(char *path)
{
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
}

rc_status rc_path_resolve(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    RC_TRY(join(out, folder, path, err));
    if (strchr(RC_SEPARATORS, '\\'))
        turn_slashes(out->text);
    if (rc_path_exists(out->text))
        return RC_OK;
    rc_path slashed;
    rc_disk_own_drive(slashed.text, path);
    turn_slashes(slashed.text);
    RC_TRY(join(out, folder, slashed.text, err));
    for (char *end = out->text + rc_disk_root_length(out->text); *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char kept = *end;
        *end = '\0';
        if (!rc_path_exists(out->text))
            match_case(out->text);
        *end = kept;
    }
    return RC_OK;
}

rc_status rc_path_absolute(rc_path *out, const char *path, rc_error *err)
{
    return rc_disk_real_path(out->text, path)
               ? RC_OK
               : rc_fail(err, RC_ERR_IO, "%s: cannot be reached: %s", path, rc_disk_cause(errno));
}

rc_status rc_path_between(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    rc_path start, from, to, up = {""};
    RC_TRY(rc_path_absolute(&start, folder, err));
    RC_TRY(rc_path_absolute(&to, path, err));
    RC_TRY(join(&from, start.text, "", err));
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++)
        shared = from.text[i] == '/' ? i + 1 : shared;
    if (shared < rc_disk_root_length(to.text)) /* on another drive */
        return join(out, NULL, to.text, err);
    for (const char *at = from.text + shared; (at = strchr(at, '/')); at++) {
        start = up;
        RC_TRY(join(&up, start.text, "..", err));
    }
    return join(out, up.text, to.text + shared, err);
}

rc_status rc_path_check_new(const char *path, rc_error *err)
{
    if (strchr(RC_SEPARATORS, '\\') || rc_path_exists(path))
        return RC_OK;
    rc_path meant;
    rc_disk_own_drive(meant.text, path);
    if (rc_path_is_folder(rc_path_folder(path).text) ? !strchr(rc_path_name(path), '\\')
                                                     : !strchr(path, '\\') && strcmp(meant.text, path) == 0)
        return RC_OK;
    RC_TRY(rc_path_resolve(&meant, NULL, path, err));
    return rc_fail(err, RC_ERR_USAGE, "%s: a Windows path; for an output, write %s", path, meant.text);
}

rc_status rc_folder_create(const char *path, rc_error *err)
{
    RC_TRY(rc_path_check_new(path, err));
    rc_path partial;
    RC_TRY(join(&partial, NULL, path, err));
    for (char *end = partial.text + rc_disk_root_length(path); *end;) {
        end += 1 + strcspn(end + 1, RC_SEPARATORS);
        const char kept = *end;
        *end = '\0';
        const int cause = rc_path_is_folder(partial.text) || rc_changes_make_folder(partial.text) ? 0 : errno;
        if (cause && !rc_path_is_folder(partial.text)) /* another thread may have made it */
            return rc_fail(err, RC_ERR_IO, "%s: cannot make the folder: %s", partial.text,
                           rc_disk_cause(cause));
        *end = kept;
    }
    return RC_OK;
}

typedef struct {
    rc_arena *arena;
    rc_listing listing;
    size_t room;
} gathering;

static bool make_room(gathering *found)
{
    found->room = 4 * found->room + 16;
    const char **names = rc_arena_alloc(found->arena, found->room + 1, sizeof *names);
    for (size_t i = 0; names && i < found->listing.count; i++)
        names[i] = found->listing.names[i];
    found->listing.names = names;
    return names != NULL;
}

static bool gather(void *context, const char *name)
{
    gathering *found = context;
    if (name[0] == '.')
        return true;
    if (found->listing.count == found->room && !make_room(found))
        return false;
    const char *copy = rc_arena_printf(found->arena, "%s", name);
    found->listing.names[found->listing.count++] = copy;
    return copy != NULL;
}

rc_status rc_folder_list(rc_listing *out, rc_arena *arena, const char *path, rc_error *err)
{
    gathering found = {.arena = arena};
    if (!make_room(&found))
        return rc_fail_memory(err);
    if (!rc_disk_list(path[0] ? path : ".", gather, &found))
        return rc_fail(err, RC_ERR_IO, "%s: cannot read the folder: %s", path, rc_disk_cause(errno));
    *out = found.listing;
    qsort((void *)out->names, out->count, sizeof *out->names, rc_text_order);
    return RC_OK;
}
