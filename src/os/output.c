#include <rigcal/file.h>

#include "os/inputs.h"
#include "os/path.h"
#include <errno.h>
#include <fcntl.h>
#include <rigcal/geometry.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static rc_status fail_write(rc_error *err, const char *path, int cause)
{
    return rc_fail(err, RC_ERR_IO, "%s: cannot write: %s", path, strerror(cause ? cause : EIO));
}

/* The temporary files that exist, kept where a signal handler can read them. Any beyond these go unlisted. */
enum { SLOT_FREE, SLOT_TAKEN, SLOT_LISTED };
static struct {
    atomic_int state;
    rc_path path;
} unfinished[1024];

static void list_unfinished(rc_output *output)
{
    for (size_t i = 0; i < RC_COUNT(unfinished); i++)
        if (atomic_compare_exchange_strong(&unfinished[i].state, &(int){SLOT_FREE}, SLOT_TAKEN)) {
            memcpy(unfinished[i].path.text, output->temporary, sizeof output->temporary);
            output->slot = i + 1;
            unfinished[i].state = SLOT_LISTED;
            return;
        }
}

static void unlist(rc_output *output)
{
    if (output->slot)
        unfinished[output->slot - 1].state = SLOT_FREE;
    output->slot = 0;
    output->temporary[0] = '\0';
}

static void discard_and_end(int number)
{
    for (size_t i = 0; i < RC_COUNT(unfinished); i++)
        if (unfinished[i].state == SLOT_LISTED)
            unlink(unfinished[i].path.text);
    signal(number, SIG_DFL);
    raise(number);
}

void rc_output_discard_on_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < RC_COUNT(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = discard_and_end}, NULL);
    }
}

/* A hidden file beside the target, so that the rename stays on one file system. -1 on failure. */
static int create_temporary(rc_output *out)
{
    static atomic_uint serial;
    const int folder_length = (int)(rc_path_name(out->path) - out->path);
    int descriptor;
    do {
        if (snprintf(out->temporary, sizeof out->temporary, "%.*s.rigcal-%ld-%u.tmp", folder_length,
                     out->path, (long)getpid(), atomic_fetch_add(&serial, 1)) >= RC_PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        descriptor = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

/* Such as /dev/stdout under ">> log": replacing that file would lose what it holds. */
static bool is_standard_output(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev && out.st_ino == file->st_ino;
}

static rc_status open_output(rc_output *out, const char *path, bool in_place, rc_error *err)
{
    *out = (rc_output){.durable = in_place};
    if (snprintf(out->path, sizeof out->path, "%s", path) >= RC_PATH_SIZE)
        return fail_write(err, path, ENAMETOOLONG);
    RC_TRY(rc_path_check_new(path, err));
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a pipe or a device cannot be replaced */
        out->stream = fopen(path, "wb");
        return out->stream ? RC_OK : fail_write(err, path, errno);
    }
    if (exists && !in_place && rc_file_is_protected(&old))
        return rc_fail(err, RC_ERR_USAGE, "%s: is an input of this run; write to another file", path);
    if (exists && !in_place && is_standard_output(&old)) {
        out->stream = fdopen(dup(STDOUT_FILENO), "wb");
        return out->stream ? RC_OK : fail_write(err, path, errno);
    }
    /* Replace what a link points to, not the link; and respect a read-only file. */
    if (exists && (!realpath(path, out->path) || access(path, W_OK) != 0))
        return fail_write(err, path, errno);
    const int descriptor = create_temporary(out);
    if (descriptor < 0) {
        out->temporary[0] = '\0';
        return fail_write(err, path, errno);
    }
    if (exists) { /* Windows drives under WSL may refuse these, and only root may give a file away */
        (void)!fchown(descriptor, old.st_uid, old.st_gid);
        (void)fchmod(descriptor, old.st_mode & 0777);
    }
    out->stream = fdopen(descriptor, "wb");
    if (out->stream) {
        list_unfinished(out);
        return RC_OK;
    }
    close(descriptor);
    unlink(out->temporary);
    out->temporary[0] = '\0';
    return rc_fail_memory(err);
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
                       (!output->durable || fsync(fileno(output->stream)) == 0);
    const int cause = errno;
    if ((fclose(output->stream) != 0 || !whole) && status == RC_OK)
        status = fail_write(err, output->path, whole ? errno : cause);
    output->stream = NULL;
    return status;
}

rc_status rc_output_close(rc_output *outputs, size_t count, rc_status status, rc_error *err)
{
    for (rc_output *output = outputs; output < outputs + count; output++) {
        status = rc_output_finish(output, status, err);
        for (const rc_output *other = outputs; other < output && status == RC_OK; other++)
            if (other->temporary[0] && strcmp(other->path, output->path) == 0)
                status = rc_fail(err, RC_ERR_USAGE, "%s: is named for two outputs", output->path);
    }
    for (rc_output *output = outputs; output < outputs + count; output++) {
        if (!output->temporary[0])
            continue;
        if (status == RC_OK && rename(output->temporary, output->path) != 0)
            status = fail_write(err, output->path, errno);
        if (status != RC_OK)
            unlink(output->temporary);
        unlist(output);
    }
    return status;
}
