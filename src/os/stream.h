/* Streams that are not named files, and questions about any stream. */
#pragma once

#include "os/file.h"
#include <stdint.h>

bool rc_stream_is_terminal(FILE *stream);
/* The size of the file, or SIZE_MAX for a pipe or a device. */
size_t rc_stream_size(FILE *stream);

/* Reads `bytes`, which must outlast the stream. End it with fclose. */
rc_status rc_stream_from_bytes(FILE **out, const void *bytes, size_t size, rc_error *err);

/* Collects what is written to `stream`. It must not be moved while it is open. */
typedef struct {
    FILE *stream;
    rc_bytes bytes;
} rc_memory_stream;

rc_status rc_memory_stream_open(rc_memory_stream *out, rc_error *err);
/* Returns `status`, or the failure to write. On success the caller owns *out; otherwise it is zeroed. */
rc_status rc_memory_stream_close(rc_bytes *out, rc_memory_stream *memory, rc_status status, rc_error *err);
