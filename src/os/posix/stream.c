#include "os/stream.h"

#include <unistd.h>

bool rc_stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

rc_status rc_stream_from_bytes(FILE **out, const void *bytes, size_t size, rc_error *err)
{
    *out = fmemopen((void *)bytes, size, "rb");
    return *out ? RC_OK : rc_fail_memory(err);
}

rc_status rc_memory_stream_open(rc_memory_stream *out, rc_error *err)
{
    *out = (rc_memory_stream){0};
    out->stream = open_memstream(&out->bytes.data, &out->bytes.size);
    return out->stream ? RC_OK : rc_fail_memory(err);
}

rc_status rc_memory_stream_close(rc_bytes *out, rc_memory_stream *memory, rc_status status, rc_error *err)
{
    const bool written = !ferror(memory->stream);
    if ((fclose(memory->stream) != 0 || !written || !memory->bytes.data) && status == RC_OK)
        status = rc_fail_memory(err);
    *out = memory->bytes;
    if (status != RC_OK)
        rc_bytes_free(out);
    return status;
}
