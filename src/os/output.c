#include "os/file.h"

#include "os/changes.h"
#include "os/path.h"
#include "os/process.h"
#include <errno.h>

void rc_output_discard_on_signals(void)
{
    rc_interrupts_catch(rc_changes_abandon);
}

static rc_status open_output(rc_output *out, const char *path, bool in_place, rc_error *err)
{
    *out = (rc_output){.durable = in_place};
    if (snprintf(out->path, sizeof out->path, "%s", path) >= RC_PATH_SIZE)
        return rc_fail_write(err, path, ENAMETOOLONG);
    RC_TRY(rc_path_check_new(path, err));
    const rc_entry old = rc_disk_entry(path);
    const rc_entry guarded = in_place ? (rc_entry){0} : old;
    if (old.kind == RC_ENTRY_FOLDER)
        return rc_fail_write(err, path, EISDIR);
    RC_TRY(rc_changes_spare_input(path, guarded, err));
    /* A pipe or a device cannot be replaced; nor can /dev/stdout under ">> log" without losing the log. */
    if (old.kind == RC_ENTRY_STREAM || rc_entry_same(guarded, rc_disk_stream_entry(stdout))) {
        out->stream = old.kind == RC_ENTRY_STREAM ? rc_disk_open(path, "wb") : rc_disk_share_stdout();
        return out->stream ? RC_OK : rc_fail_write(err, path, errno);
    }
    /* Replace what a link points to, not the link; and respect a read-only file. */
    if (old.kind == RC_ENTRY_FILE &&
        ((rc_disk_is_link(path) && !rc_disk_real_path(out->path, path)) || !rc_disk_may_replace(path)))
        return rc_fail_write(err, path, errno);
    RC_TRY(rc_change_begin(&out->change, out->path, guarded, err));
    out->stream = rc_disk_open(rc_change_temporary(out->change), "r+b");
    if (!out->stream)
        return rc_output_close(out, 1, rc_fail_write(err, path, errno), err);
    rc_disk_copy_rights(out->stream, out->path);
    return RC_OK;
}

rc_status rc_output_open(rc_output *out, const char *path, rc_error *err)
{
    return open_output(out, path, false, err);
}

rc_status rc_output_open_in_place(rc_output *out, const char *path, rc_error *err)
{
    return open_output(out, path, true, err);
}

rc_status rc_output_finish(rc_output *output, rc_status status, rc_error *err)
{
    if (!output->stream)
        return status;
    const bool whole = fflush(output->stream) == 0 && !ferror(output->stream) &&
                       (!output->durable || rc_disk_sync(output->stream));
    const int cause = errno;
    if ((fclose(output->stream) != 0 || !whole) && status == RC_OK)
        status = rc_fail_write(err, output->path, whole ? errno : cause);
    output->stream = NULL;
    return status;
}

rc_status rc_output_close(rc_output *outputs, size_t count, rc_status status, rc_error *err)
{
    for (size_t i = 0; i < count; i++)
        status = rc_output_finish(&outputs[i], status, err);
    for (size_t i = 0; i < count; i++) {
        if (outputs[i].change)
            status = rc_change_end(outputs[i].change, status, err);
        outputs[i].change = NULL;
    }
    return status;
}
