#include "os/path.h"

#include "base/text.h"
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool rc_path_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0;
}

bool rc_path_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

const char *rc_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

rc_path rc_path_folder(const char *path)
{
    rc_path folder;
    const int length = (int)(rc_path_name(path) - path);
    snprintf(folder.text, sizeof folder.text, "%.*s", length > 1 ? length - 1 : length, path);
    return folder;
}

static rc_status join(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    if (!folder || path[0] == '/')
        folder = "";
    const char *slash = folder[0] && !rc_text_ends_with(folder, "/") ? "/" : "";
    if (snprintf(out->text, sizeof out->text, "%s%s%s", folder, slash, path) >= RC_PATH_SIZE)
        return rc_fail(err, RC_ERR_LIMIT, "%.200s...: the path is longer than %d bytes", path,
                       RC_PATH_SIZE - 1);
    return RC_OK;
}

/* Respells the last part of `path` as its folder does, when exactly one entry matches it. */
static void match_case(char *path)
{
    const rc_path parent = rc_path_folder(path);
    DIR *folder = opendir(parent.text[0] ? parent.text : ".");
    if (!folder)
        return;
    char *name = path + (rc_path_name(path) - path);
    rc_path found;
    int matches = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (rc_text_equal(entry->d_name, name) && matches++ == 0)
            snprintf(found.text, sizeof found.text, "%s", entry->d_name);
    closedir(folder);
    if (matches == 1)
        memcpy(name, found.text, strlen(name) + 1);
}

static bool has_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
}

rc_status rc_path_resolve(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    RC_TRY(join(out, folder, path, err));
    if (rc_path_exists(out->text))
        return RC_OK;
    rc_path slashed;
    if (has_drive(path))
        snprintf(slashed.text, sizeof slashed.text, "/mnt/%c%s", tolower((unsigned char)path[0]), path + 2);
    else
        snprintf(slashed.text, sizeof slashed.text, "%s", path);
    for (char *at = slashed.text; (at = strchr(at, '\\'));)
        *at = '/';
    RC_TRY(join(out, folder, slashed.text, err));
    for (char *end = out->text; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char kept = *end;
        *end = '\0';
        if (!rc_path_exists(out->text))
            match_case(out->text);
        *end = kept;
    }
    return RC_OK;
}

rc_status rc_path_between(rc_path *out, const char *folder, const char *path, rc_error *err)
{
    rc_path start, from, to, up = {""};
    if (!realpath(folder, start.text) || !realpath(path, to.text))
        return rc_fail(err, RC_ERR_IO, "%s: cannot be reached from %s: %s", path, folder, strerror(errno));
    RC_TRY(join(&from, start.text, "", err));
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++)
        shared = from.text[i] == '/' ? i + 1 : shared;
    for (const char *at = from.text + shared; (at = strchr(at, '/')); at++) {
        start = up;
        RC_TRY(join(&up, start.text, "..", err));
    }
    return join(out, up.text, to.text + shared, err);
}

rc_status rc_path_check_new(const char *path, rc_error *err)
{
    const bool in_known_folder = rc_path_is_folder(rc_path_folder(path).text);
    if (rc_path_exists(path) ||
        (in_known_folder ? !strchr(rc_path_name(path), '\\') : !strchr(path, '\\') && !has_drive(path)))
        return RC_OK;
    rc_path meant;
    RC_TRY(rc_path_resolve(&meant, NULL, path, err));
    return rc_fail(err, RC_ERR_USAGE, "%s: a Windows path; for an output, write %s", path, meant.text);
}

rc_status rc_folder_create(const char *path, rc_error *err)
{
    RC_TRY(rc_path_check_new(path, err));
    rc_path partial;
    RC_TRY(join(&partial, NULL, path, err));
    for (char *end = partial.text; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char kept = *end;
        *end = '\0';
        const int cause = mkdir(partial.text, 0777) == 0 ? 0 : errno;
        if (cause && !rc_path_is_folder(partial.text))
            return rc_fail(err, RC_ERR_IO, "%s: cannot make the folder: %s", partial.text, strerror(cause));
        *end = kept;
    }
    return RC_OK;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

rc_status rc_folder_list(rc_listing *out, rc_arena *arena, const char *path, rc_error *err)
{
    struct dirent **entries;
    const int count = scandir(path[0] ? path : ".", &entries, is_visible, by_bytes);
    if (count < 0)
        return rc_fail(err, RC_ERR_IO, "%s: cannot read the folder: %s", path, strerror(errno));
    *out = (rc_listing){.names = rc_arena_alloc(arena, (size_t)count + 1, sizeof(char *)),
                        .count = (size_t)count};
    bool whole = out->names != NULL;
    for (int i = 0; i < count; i++) {
        if (whole) {
            out->names[i] = rc_arena_printf(arena, "%s", entries[i]->d_name);
            whole = out->names[i] != NULL;
        }
        free(entries[i]);
    }
    free(entries);
    return whole ? RC_OK : rc_fail_memory(err);
}
