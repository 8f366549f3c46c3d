#include "os/folder.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

rc_status rc_path_in(rc_path *out, const char *folder, const char *name, rc_error *err)
{
    const char *slash = folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
    if (snprintf(out->text, sizeof out->text, "%s%s%s", folder, slash, name) >= RC_PATH_SIZE)
        return rc_fail(err, RC_ERR_IO, "%.200s...: the path is too long", folder);
    return RC_OK;
}

rc_status rc_folder_save(const char *folder, const char *name, rc_text_writer *write, const void *data,
                         rc_error *err)
{
    rc_path path;
    RC_TRY(rc_path_in(&path, folder, name, err));
    rc_output output;
    RC_TRY(rc_output_open(&output, path.text, err));
    write(output.stream, data);
    return rc_output_close(&output, 1, RC_OK, err);
}

static bool matches(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

static bool is_real_folder(const char *path)
{
    struct stat entry;
    return lstat(path, &entry) == 0 && S_ISDIR(entry.st_mode);
}

// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static rc_status clear(rc_arena *arena, const char *folder, const char *const *patterns, rc_error *err)
{
    rc_listing listing;
    RC_TRY(rc_folder_list(&listing, arena, folder, err));
    for (const char **name = listing.names; *name; name++) {
        if (!matches(*name, patterns))
            continue;
        rc_path path;
        RC_TRY(rc_path_in(&path, folder, *name, err));
        if (is_real_folder(path.text))
            RC_TRY(clear(arena, path.text, patterns, err));
        else if (unlink(path.text) != 0)
            return rc_fail(err, RC_ERR_IO, "%s: cannot remove: %s", path.text, strerror(errno));
    }
    (void)rmdir(folder); /* fails, rightly, while anything else is there */
    return RC_OK;
}

rc_status rc_folder_clear(const char *folder, const char *const *patterns, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = rc_path_is_folder(folder) ? clear(&arena, folder, patterns, err) : RC_OK;
    rc_arena_free(&arena);
    return status;
}
