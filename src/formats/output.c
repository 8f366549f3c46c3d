#include <rigcal/formats/file.h>

#include "formats/inputs.h"
#include <errno.h>
#include <fcntl.h>
#include <rigcal/formats/path.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static rc_status fail_write(rc_error *err, const char *path, int cause)
{
    return rc_fail(err, RC_ERR_IO, "%s: cannot write: %s", path, strerror(cause ? cause : EIO));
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

static rc_status open_output(rc_output *out, const char *path, bool in_place, rc_error *err)
{
    *out = (rc_output){.durable = in_place};
    if (snprintf(out->path, sizeof out->path, "%s", path) >= RC_PATH_SIZE)
        return fail_write(err, path, ENAMETOOLONG);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a pipe or a device cannot be replaced */
        out->stream = fopen(path, "wb");
        return out->stream ? RC_OK : fail_write(err, path, errno);
    }
    if (exists && !in_place && rc_file_is_protected(&old))
        return rc_fail(err, RC_ERR_USAGE, "%s: is an input of this run; write to another file", path);
    /* Replace what a link points to, not the link; and respect a read-only file. */
    if (exists && (!realpath(path, out->path) || access(path, W_OK) != 0))
        return fail_write(err, path, errno);
    const int descriptor = create_temporary(out);
    if (descriptor < 0)
        return fail_write(err, path, errno);
    if (exists)
        (void)fchmod(descriptor, old.st_mode & 0777); /* Windows drives under WSL may refuse */
    out->stream = fdopen(descriptor, "wb");
    if (out->stream)
        return RC_OK;
    close(descriptor);
    unlink(out->temporary);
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

rc_status rc_output_close(rc_output *outputs, size_t count, rc_status status, rc_error *err)
{
    for (rc_output *output = outputs; output < outputs + count; output++) {
        if (!output->stream) {
            output->temporary[0] = '\0';
            continue;
        }
        const bool whole = fflush(output->stream) == 0 && !ferror(output->stream) &&
                           (!output->durable || fsync(fileno(output->stream)) == 0);
        const int cause = errno;
        if ((fclose(output->stream) != 0 || !whole) && status == RC_OK)
            status = fail_write(err, output->path, whole ? errno : cause);
        output->stream = NULL;
    }
    for (rc_output *output = outputs; output < outputs + count; output++) {
        if (!output->temporary[0])
            continue;
        if (status == RC_OK && rename(output->temporary, output->path) != 0)
            status = fail_write(err, output->path, errno);
        if (status != RC_OK)
            unlink(output->temporary);
    }
    return status;
}
