#include "os/folder.h"

#include "base/text.h"
#include "os/changes.h"
#include <errno.h>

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
    while (*patterns && !rc_text_matches(name, *patterns))
        patterns++;
    return *patterns != NULL;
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
        if (rc_disk_is_link(path.text)) { /* at once, or a new file of its name would be written through it */
            if (!rc_disk_remove(path.text))
                return rc_fail_write(err, path.text, errno);
        } else if (rc_path_is_folder(path.text)) {
            RC_TRY(clear(arena, path.text, patterns, err));
        } else {
            RC_TRY(rc_changes_remove(path.text, err));
        }
    }
    return rc_changes_remove(folder, err);
}

rc_status rc_folder_clear(const char *folder, const char *const *patterns, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = rc_path_is_folder(folder) ? clear(&arena, folder, patterns, err) : RC_OK;
    rc_arena_free(&arena);
    return status;
}
