/* Reading and writing files. Every reader and writer in rigcal goes through here. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stdio.h>

/* Opens an input. A path that does not exist as written is tried as rc_path_resolve reads it. */
rc_status rc_file_open(FILE **out, const char *path, rc_error *err);

typedef struct {
    char *data; /* size bytes, then a terminator */
    size_t size;
} rc_bytes;

/* A whole file of at most `limit` bytes. Release it with rc_bytes_free. */
rc_status rc_file_read(rc_bytes *out, const char *path, size_t limit, rc_error *err);
/* The same for a look at a file that is about to be replaced: it does not become an input. */
rc_status rc_file_peek(rc_bytes *out, const char *path, size_t limit, rc_error *err);
void rc_bytes_free(rc_bytes *bytes);

typedef struct rc_sha256 {
    char hex[65];
} rc_sha256;

rc_status rc_file_sha256(rc_sha256 *out, const char *path, rc_error *err);

/* A file being written. Nothing appears at its path until rc_output_close succeeds. */
typedef struct {
    FILE *stream;
    bool durable; /* flushed to the disk before it replaces the old file */
    char path[RC_PATH_SIZE];
    struct rc_change *change; /* NULL for a pipe or a device, which is written at once */
} rc_output;

/* Refuses a file that another open output is to become. */
rc_status rc_output_open(rc_output *out, const char *path, rc_error *err);
/* The same, for an input that the user asked to have rewritten. */
rc_status rc_output_open_in_place(rc_output *out, const char *path, rc_error *err);
/* Closes the stream alone, so that more outputs than there are file descriptors can wait for one
 * rc_output_close. Returns `status`, or the failure to write. */
rc_status rc_output_finish(rc_output *output, rc_status status, rc_error *err);
/* Ends `count` outputs together. If `status` is RC_OK and all were written whole, each takes its place;
 * otherwise all are discarded. Returns `status`, or the failure to write. Zeroed outputs are skipped. */
rc_status rc_output_close(rc_output *outputs, size_t count, rc_status status, rc_error *err);
