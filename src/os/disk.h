/* What the rest of os/ asks of the file system; posix/disk.c and windows/disk.c answer. Paths are UTF-8.
 * Failure is false or NULL, with the cause in errno. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#ifdef _WIN32
#define RC_SEPARATORS "/\\"
#else
#define RC_SEPARATORS "/"
#endif

typedef enum {
    RC_ENTRY_ABSENT,
    RC_ENTRY_FILE,
    RC_ENTRY_FOLDER,
    RC_ENTRY_STREAM /* a pipe or device */
} rc_entry_kind;

typedef struct {
    rc_entry_kind kind;
    uint64_t volume, index; /* the same under each of a file's names */
    uint64_t size;
    time_t modified;
} rc_entry;

static inline bool rc_entry_same(rc_entry a, rc_entry b)
{
    return a.kind == RC_ENTRY_FILE && b.kind == RC_ENTRY_FILE && a.volume == b.volume && a.index == b.index;
}

/* Follows links. */
rc_entry rc_disk_entry(const char *path);
/* Quicker, where a stream may pass for a file. */
rc_entry_kind rc_disk_kind(const char *path);
rc_entry rc_disk_stream_entry(FILE *stream);
bool rc_disk_is_link(const char *path);
/* The length of the "/", "C:/" or "//server/share/" that `path` starts with; 0 for a relative path. */
size_t rc_disk_root_length(const char *path);
/* Copies `path`, turning the other system's name for a drive (C:/ or WSL's /mnt/c/) into this one's. */
void rc_disk_own_drive(char out[RC_PATH_SIZE], const char *path);
/* Absolute, with forward slashes and without links. */
bool rc_disk_real_path(char out[RC_PATH_SIZE], const char *path);

/* Calls `visit` for each entry until it returns false, which fails with ENOMEM. */
bool rc_disk_list(const char *folder, bool (*visit)(void *context, const char *name), void *context);

FILE *rc_disk_open(const char *path, const char *mode);
/* Makes an empty file, or fails with EEXIST. Allocates nothing on POSIX. */
bool rc_disk_create(const char *path);
/* A second stream onto standard output. */
FILE *rc_disk_share_stdout(void);
/* Gives an open file the owner and permissions of the one that it will replace, as far as is allowed. */
void rc_disk_copy_rights(FILE *stream, const char *replaced);
bool rc_disk_sync(FILE *stream);
/* False for a read-only file, and on Windows for one that another program holds open. */
bool rc_disk_may_replace(const char *path);
/* Replaces `to` in one step. */
bool rc_disk_move(const char *from, const char *to);
/* A file or a link. */
bool rc_disk_remove(const char *path);
bool rc_disk_make_folder(const char *path);
/* Only an empty one. */
bool rc_disk_remove_folder(const char *path);
/* strerror, in words that fit this system. */
const char *rc_disk_cause(int number);
