#include "os/disk.h"

#include "os/windows/win32.h"
#include <aclapi.h>
#include <ctype.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <winternl.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* A virus scanner or an indexer may hold a file for a moment after it was written. */
enum { TRIES = 10, PAUSE_MS = 50 };

/* Folders too. Fails through GetLastError. */
static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD disposition)
{
    wchar_t wide[RC_WIDE_SIZE];
    if (!rc_win32_path(wide, path)) {
        SetLastError(errno == ENAMETOOLONG ? ERROR_FILENAME_EXCED_RANGE : ERROR_INVALID_NAME);
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(wide, access, sharing, NULL, disposition,
                       disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL,
                       NULL);
}

/* A file is known by its number on its volume. The volume's own number takes a slow trip to the drive's
 * manager, so the tick of the file's creation stands in for it. */
static rc_entry entry_of(HANDLE handle)
{
    const uint64_t ticks_a_second = 10000000, seconds_from_1601_to_1970 = 11644473600;
    FILE_BASIC_INFO basic;
    FILE_STANDARD_INFO standard;
    if (GetFileType(handle) != FILE_TYPE_DISK ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &basic, sizeof basic) ||
        !GetFileInformationByHandleEx(handle, FileStandardInfo, &standard, sizeof standard))
        return (rc_entry){.kind = RC_ENTRY_STREAM};
    FILE_INTERNAL_INFORMATION internal = {0};
    NtQueryInformationFile(handle, &(IO_STATUS_BLOCK){0}, &internal, sizeof internal,
                           FileInternalInformation);
    const uint64_t ticks = (uint64_t)basic.LastWriteTime.QuadPart;
    rc_entry entry = {standard.Directory ? RC_ENTRY_FOLDER : RC_ENTRY_FILE,
                      (uint64_t)basic.CreationTime.QuadPart, (uint64_t)internal.IndexNumber.QuadPart,
                      (uint64_t)standard.EndOfFile.QuadPart,
                      (time_t)(ticks / ticks_a_second - seconds_from_1601_to_1970)};
    if (entry.index == 0) /* some network drives number no files */
        entry.index = ticks ^ entry.size << 32;
    return entry;
}

/* NUL, CON or a pipe, which opening would use up. */
static bool is_device(const wchar_t *wide)
{
    return wcsncmp(wide, L"\\\\.\\", 4) == 0;
}

rc_entry rc_disk_entry(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    if (!rc_win32_path(wide, path))
        return (rc_entry){0};
    if (is_device(wide))
        return (rc_entry){.kind = RC_ENTRY_STREAM};
    HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return (rc_entry){0};
    const rc_entry entry = entry_of(handle);
    CloseHandle(handle);
    return entry;
}

rc_entry_kind rc_disk_kind(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    if (!rc_win32_path(wide, path) || is_device(wide))
        return rc_disk_entry(path).kind;
    const DWORD attributes = GetFileAttributesW(wide);
    return attributes == INVALID_FILE_ATTRIBUTES       ? RC_ENTRY_ABSENT
           : attributes & FILE_ATTRIBUTE_REPARSE_POINT ? rc_disk_entry(path).kind
           : attributes & FILE_ATTRIBUTE_DIRECTORY     ? RC_ENTRY_FOLDER
                                                       : RC_ENTRY_FILE;
}

rc_entry rc_disk_stream_entry(FILE *stream)
{
    return entry_of(rc_win32_handle(stream));
}

/* A symbolic link or a junction, and not a file that OneDrive keeps in the cloud. */
bool rc_disk_is_link(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    WIN32_FIND_DATAW found;
    HANDLE search = rc_win32_path(wide, path) && (GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT)
                        ? FindFirstFileW(wide, &found)
                        : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* Just past the next separator, or the end. */
static const char *after_part(const char *at)
{
    at += strcspn(at, RC_SEPARATORS);
    return at + (*at != '\0');
}

size_t rc_disk_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + (size_t)is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    const bool is_long_share = path[2] == '?' && is_separator(path[3]) && _strnicmp(path + 4, "UNC", 3) == 0;
    const char *server = is_long_share ? after_part(path + 4) : path + 2; /* \\?\C:\ has a share's shape */
    return (size_t)(after_part(after_part(server)) - path);
}

void rc_disk_own_drive(char out[RC_PATH_SIZE], const char *path)
{
    if (strncmp(path, "/mnt/", 5) == 0 && isalpha((unsigned char)path[5]) && path[6] == '/')
        snprintf(out, RC_PATH_SIZE, "%c:%s", toupper((unsigned char)path[5]), path + 6);
    else
        snprintf(out, RC_PATH_SIZE, "%s", path);
}

static bool narrow(char out[RC_PATH_SIZE], const wchar_t *wide)
{
    return rc_win32_check(WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, RC_PATH_SIZE, NULL, NULL));
}

bool rc_disk_real_path(char out[RC_PATH_SIZE], const char *path)
{
    HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING);
    if (!rc_win32_check(handle != INVALID_HANDLE_VALUE))
        return false;
    wchar_t wide[RC_WIDE_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(handle, wide, RC_WIDE_SIZE, 0);
    CloseHandle(handle);
    if ((length == 0 || length >= RC_WIDE_SIZE) &&
        !rc_win32_path(wide, path)) /* RAM disks give no final path */
        return false;
    const bool is_share = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (is_share)
        wide[6] = '\\';
    for (wchar_t *at = wide; (at = wcschr(at, '\\'));)
        *at = '/';
    return narrow(out, wide + (is_share ? 6 : 4));
}

bool rc_disk_list(const char *folder, bool (*visit)(void *context, const char *name), void *context)
{
    wchar_t pattern[RC_WIDE_SIZE + 2];
    if (!rc_win32_path(pattern, folder))
        return false;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (search == INVALID_HANDLE_VALUE) /* an empty drive has not even "." */
        return !rc_win32_check(false) && errno == ENOENT && rc_disk_entry(folder).kind == RC_ENTRY_FOLDER;
    bool visited = true;
    do {
        char name[RC_PATH_SIZE];
        if (!(found.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            visited = narrow(name, found.cFileName) && visit(context, name);
    } while (visited && FindNextFileW(search, &found));
    const DWORD cause = visited ? GetLastError() : ERROR_NOT_ENOUGH_MEMORY;
    FindClose(search);
    SetLastError(cause);
    return rc_win32_check(cause == ERROR_NO_MORE_FILES);
}

/* Shared for deletion, so that Ctrl-C can remove a file in mid-write. */
FILE *rc_disk_open(const char *path, const char *mode)
{
    const DWORD access =
        (mode[0] == 'r' ? GENERIC_READ : GENERIC_WRITE) | (mode[1] == '+' ? GENERIC_WRITE : 0);
    return rc_win32_stream(open_handle(path, access, SHARE_ALL, OPEN_EXISTING), mode);
}

bool rc_disk_create(const char *path)
{
    if (strchr(path + rc_disk_root_length(path), ':')) { /* NTFS would make a hidden stream of another file */
        errno = EILSEQ;
        return false;
    }
    HANDLE handle = open_handle(path, GENERIC_WRITE, SHARE_ALL, CREATE_NEW);
    return rc_win32_check(handle != INVALID_HANDLE_VALUE) && CloseHandle(handle);
}

FILE *rc_disk_share_stdout(void)
{
    return _fdopen(_dup(_fileno(stdout)), "wb");
}

/* Only a file's own list of rights is carried over. An inherited one comes from the folder again. */
void rc_disk_copy_rights(FILE *stream, const char *replaced)
{
    wchar_t wide[RC_WIDE_SIZE];
    PSECURITY_DESCRIPTOR descriptor;
    PACL rights;
    if (!rc_win32_path(wide, replaced) ||
        GetNamedSecurityInfoW(wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &rights, NULL,
                              &descriptor))
        return;
    SECURITY_DESCRIPTOR_CONTROL control;
    DWORD revision;
    HANDLE handle =
        GetSecurityDescriptorControl(descriptor, &control, &revision) && (control & SE_DACL_PROTECTED)
            ? ReOpenFile(rc_win32_handle(stream), READ_CONTROL | WRITE_DAC, SHARE_ALL, 0)
            : INVALID_HANDLE_VALUE;
    if (handle != INVALID_HANDLE_VALUE) {
        SetSecurityInfo(handle, SE_FILE_OBJECT,
                        DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, NULL, NULL, rights,
                        NULL);
        CloseHandle(handle);
    }
    LocalFree(descriptor);
}

bool rc_disk_sync(FILE *stream)
{
    return rc_win32_check(FlushFileBuffers(rc_win32_handle(stream)));
}

bool rc_disk_may_replace(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    if (rc_win32_path(wide, path) && (GetFileAttributesW(wide) & FILE_ATTRIBUTE_READONLY)) {
        errno = EACCES;
        return false;
    }
    for (int try = 1;; try++) {
        HANDLE handle = open_handle(path, DELETE, 0, OPEN_EXISTING);
        if (rc_win32_check(handle != INVALID_HANDLE_VALUE))
            return CloseHandle(handle);
        if (errno != EBUSY || try == TRIES)
            return false;
        Sleep(PAUSE_MS);
    }
}

bool rc_disk_move(const char *from, const char *to)
{
    wchar_t wide_from[RC_WIDE_SIZE], wide_to[RC_WIDE_SIZE];
    if (!rc_win32_path(wide_from, from) || !rc_win32_path(wide_to, to))
        return false;
    for (int try = 1; !rc_win32_check(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)); try++) {
        if ((errno != EBUSY && errno != EACCES) || try == TRIES)
            return false;
        Sleep(PAUSE_MS);
    }
    return true;
}

bool rc_disk_remove(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    /* A link to a folder is removed as a folder is. */
    return rc_win32_path(wide, path) &&
           (rc_win32_check(DeleteFileW(wide)) || (rc_disk_is_link(path) && RemoveDirectoryW(wide)));
}

bool rc_disk_make_folder(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    return rc_win32_path(wide, path) && rc_win32_check(CreateDirectoryW(wide, NULL));
}

bool rc_disk_remove_folder(const char *path)
{
    wchar_t wide[RC_WIDE_SIZE];
    return rc_win32_path(wide, path) && rc_win32_check(RemoveDirectoryW(wide));
}

const char *rc_disk_cause(int number)
{
    if (number == EINVAL && (_doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED))
        number = EPIPE;
    return number == EBUSY    ? "another program has it open; close it there"
           : number == EILSEQ ? "Windows allows no such name"
                              : strerror(number);
}
