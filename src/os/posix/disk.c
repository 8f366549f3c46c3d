#include "os/disk.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static rc_entry entry_of(const struct stat *info)
{
    return (rc_entry){S_ISREG(info->st_mode)   ? RC_ENTRY_FILE
                      : S_ISDIR(info->st_mode) ? RC_ENTRY_FOLDER
                                               : RC_ENTRY_STREAM,
                      info->st_dev, info->st_ino, (uint64_t)info->st_size, info->st_mtime};
}

rc_entry rc_disk_entry(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? entry_of(&info) : (rc_entry){0};
}

rc_entry_kind rc_disk_kind(const char *path)
{
    return rc_disk_entry(path).kind;
}

rc_entry rc_disk_stream_entry(FILE *stream)
{
    struct stat info;
    return fstat(fileno(stream), &info) == 0 ? entry_of(&info) : (rc_entry){0};
}

bool rc_disk_is_link(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

size_t rc_disk_root_length(const char *path)
{
    return path[0] == '/';
}

void rc_disk_own_drive(char out[RC_PATH_SIZE], const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/'))
        snprintf(out, RC_PATH_SIZE, "/mnt/%c%s", tolower((unsigned char)path[0]), path + 2);
    else
        snprintf(out, RC_PATH_SIZE, "%s", path);
}

bool rc_disk_real_path(char out[RC_PATH_SIZE], const char *path)
{
    return realpath(path, out) != NULL;
}

bool rc_disk_list(const char *folder, bool (*visit)(void *context, const char *name), void *context)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(entries);
    } while (entry && visit(context, entry->d_name));
    const int cause = entry ? ENOMEM : errno;
    closedir(entries);
    errno = cause;
    return cause == 0;
}

FILE *rc_disk_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool rc_disk_create(const char *path)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor >= 0)
        close(descriptor);
    return descriptor >= 0;
}

FILE *rc_disk_share_stdout(void)
{
    return fdopen(dup(STDOUT_FILENO), "wb");
}

void rc_disk_copy_rights(FILE *stream, const char *replaced)
{
    struct stat old;
    if (stat(replaced, &old) != 0)
        return;
    /* Windows drives under WSL may refuse these, and only root may give a file away. */
    (void)!fchown(fileno(stream), old.st_uid, old.st_gid);
    (void)fchmod(fileno(stream), old.st_mode & 0777);
}

bool rc_disk_sync(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

bool rc_disk_may_replace(const char *path)
{
    return access(path, W_OK) == 0;
}

bool rc_disk_move(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool rc_disk_remove(const char *path)
{
    return unlink(path) == 0;
}

bool rc_disk_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool rc_disk_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

const char *rc_disk_cause(int number)
{
    return strerror(number);
}
