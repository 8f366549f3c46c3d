#include "os/file.h"

#include "os/changes.h"
#include "os/path.h"
#include "os/stream.h"
#include <errno.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdlib.h>

static rc_status fail_read(rc_error *err, const char *path, int cause)
{
    return rc_fail(err, RC_ERR_IO, "%s: cannot read: %s", path, rc_disk_cause(cause));
}

static rc_status open_file(FILE **out, const char *path, bool is_input, rc_error *err)
{
    *out = NULL;
    rc_path found;
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    FILE *file = rc_disk_open(found.text, "rb");
    if (!file)
        return fail_read(err, path, errno);
    const rc_entry entry = rc_disk_stream_entry(file);
    int cause = 0;
    if (entry.kind == RC_ENTRY_FOLDER)
        cause = EISDIR;
    else if (is_input && !rc_changes_note_input(entry))
        cause = ENOMEM;
    if (cause) {
        fclose(file);
        return fail_read(err, path, cause);
    }
    *out = file;
    return RC_OK;
}

rc_status rc_file_open(FILE **out, const char *path, rc_error *err)
{
    return open_file(out, path, true, err);
}

size_t rc_stream_size(FILE *stream)
{
    const rc_entry entry = rc_disk_stream_entry(stream);
    return entry.kind == RC_ENTRY_FILE ? (size_t)entry.size : SIZE_MAX;
}

static rc_status read_stream(rc_bytes *out, FILE *file, const char *path, size_t limit, rc_error *err)
{
    /* A regular file takes one pass; a pipe has no size, so its buffer doubles. */
    const size_t size = rc_stream_size(file);
    for (size_t expected = size == SIZE_MAX ? 0 : size; expected <= limit; expected = out->size) {
        const size_t room = (expected + out->size < limit ? expected + out->size : limit) + 1;
        char *grown = realloc(out->data, room + 1);
        if (!grown)
            return fail_read(err, path, ENOMEM);
        out->data = grown;
        out->size += fread(out->data + out->size, 1, room - out->size, file);
        out->data[out->size] = '\0';
        if (ferror(file))
            return fail_read(err, path, errno);
        if (out->size < room && out->size <= limit)
            return RC_OK;
    }
    return rc_fail(err, RC_ERR_LIMIT, "%s: larger than the limit of %.0f MB for this kind of file", path,
                   (double)limit / (1 << 20));
}

static rc_status read_file(rc_bytes *out, const char *path, size_t limit, bool is_input, rc_error *err)
{
    *out = (rc_bytes){0};
    FILE *file;
    RC_TRY(open_file(&file, path, is_input, err));
    const rc_status status = read_stream(out, file, path, limit, err);
    fclose(file);
    if (status != RC_OK)
        rc_bytes_free(out);
    return status;
}

rc_status rc_file_read(rc_bytes *out, const char *path, size_t limit, rc_error *err)
{
    return read_file(out, path, limit, true, err);
}

rc_status rc_file_peek(rc_bytes *out, const char *path, size_t limit, rc_error *err)
{
    return read_file(out, path, limit, false, err);
}

void rc_bytes_free(rc_bytes *bytes)
{
    if (!bytes)
        return;
    free(bytes->data);
    *bytes = (rc_bytes){0};
}

rc_status rc_file_sha256(rc_sha256 *out, const char *path, rc_error *err)
{
    FILE *file;
    RC_TRY(rc_file_open(&file, path, err));
    struct sha256_ctx hash;
    sha256_init(&hash);
    uint8_t block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        sha256_update(&hash, size, block);
    const rc_status status = ferror(file) ? fail_read(err, path, errno) : RC_OK;
    fclose(file);
    sha256_digest(&hash, SHA256_DIGEST_SIZE, block);
    *out = (rc_sha256){0};
    base16_encode_update(out->hex, SHA256_DIGEST_SIZE, block);
    return status;
}
