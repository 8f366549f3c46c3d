/* Paths as people write them, and folders. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/error.h>
#include <stdbool.h>
#include <time.h>

typedef struct {
    char text[RC_PATH_SIZE];
} rc_path;

/* `path` as seen from `folder` (NULL for the working folder). Where that does not exist as written, it is
 * read as Windows would: backslashes separate, C:\ is /mnt/c as in WSL, and letter case is ignored. */
rc_status rc_path_resolve(rc_path *out, const char *folder, const char *path, rc_error *err);
/* `name` in `folder`, exactly as written. */
rc_status rc_path_in(rc_path *out, const char *folder, const char *name, rc_error *err);
/* The whole path of something that exists, without links. */
rc_status rc_path_absolute(rc_path *out, const char *path, rc_error *err);
/* The way from `folder` to `path`, both of which exist: what a file in `folder` would call `path`. */
rc_status rc_path_between(rc_path *out, const char *folder, const char *path, rc_error *err);
/* The folder that holds `path`; empty for a bare name. */
rc_path rc_path_folder(const char *path);
/* The part after the last separator, borrowed from `path`. */
const char *rc_path_name(const char *path);
bool rc_path_exists(const char *path);
bool rc_path_is_folder(const char *path);
/* A pipe or a device, which cannot be read twice. */
bool rc_path_is_stream(const char *path);
/* False where there is no such file. */
bool rc_path_modified(time_t *out, const char *path);

/* On POSIX, refuses to make a file or folder whose name is really a Windows path. */
rc_status rc_path_check_new(const char *path, rc_error *err);
/* Makes a folder and its parents. One that exists is fine. */
rc_status rc_folder_create(const char *path, rc_error *err);

typedef struct {
    const char **names; /* sorted by their bytes, without hidden files; ends with NULL */
    size_t count;
} rc_listing;

rc_status rc_folder_list(rc_listing *out, rc_arena *arena, const char *path, rc_error *err);
