/* The C runtime has no streams in memory. A temporary file stays in the system's cache and ends with its
 * handle. */
#include "os/stream.h"

#include "os/disk.h"
#include "os/windows/win32.h"
#include <errno.h>
#include <stdlib.h>

bool rc_stream_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(rc_win32_handle(stream), &mode); /* _isatty says yes to NUL too */
}

static rc_status fail_scratch(rc_error *err)
{
    return rc_fail(err, RC_ERR_IO, "cannot write in the folder that TEMP names: %s", rc_disk_cause(errno));
}

static rc_status open_scratch(FILE **out, rc_error *err)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!rc_win32_check(GetTempPathW(ARRAYSIZE(folder), folder) && GetTempFileNameW(folder, L"rig", 0, path)))
        return fail_scratch(err);
    *out =
        rc_win32_stream(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL),
                        "w+b");
    return *out ? RC_OK : fail_scratch(err);
}

rc_status rc_stream_from_bytes(FILE **out, const void *bytes, size_t size, rc_error *err)
{
    RC_TRY(open_scratch(out, err));
    if (fwrite(bytes, 1, size, *out) == size && fseek(*out, 0, SEEK_SET) == 0)
        return RC_OK;
    const rc_status status = fail_scratch(err);
    fclose(*out);
    return status;
}

rc_status rc_memory_stream_open(rc_memory_stream *out, rc_error *err)
{
    *out = (rc_memory_stream){0};
    return open_scratch(&out->stream, err);
}

static rc_status read_back(rc_bytes *out, FILE *stream, rc_error *err)
{
    if (ferror(stream) || fflush(stream) != 0 || fseek(stream, 0, SEEK_SET) != 0)
        return fail_scratch(err);
    out->size = rc_stream_size(stream);
    out->data = calloc(out->size + 1, 1);
    if (!out->data)
        return rc_fail_memory(err);
    return fread(out->data, 1, out->size, stream) == out->size ? RC_OK : fail_scratch(err);
}

rc_status rc_memory_stream_close(rc_bytes *out, rc_memory_stream *memory, rc_status status, rc_error *err)
{
    *out = (rc_bytes){0};
    if (status == RC_OK)
        status = read_back(out, memory->stream, err);
    fclose(memory->stream);
    if (status != RC_OK)
        rc_bytes_free(out);
    return status;
}
