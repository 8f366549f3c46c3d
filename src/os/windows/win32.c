#include "os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

static int errno_from(DWORD cause)
{
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

bool rc_win32_check(bool succeeded)
{
    if (!succeeded)
        errno = errno_from(GetLastError());
    return succeeded;
}

bool rc_win32_path(wchar_t out[RC_WIDE_SIZE], const char *path)
{
    static const wchar_t share_prefix[] = L"\\\\?\\UNC", drive_prefix[] = L"\\\\?\\";
    wchar_t given[RC_PATH_SIZE], full[RC_WIDE_SIZE - 8];
    if (!rc_win32_check(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, RC_PATH_SIZE)))
        return false;
    const DWORD length = GetFullPathNameW(given, ARRAYSIZE(full), full, NULL);
    if (length == 0 || length >= ARRAYSIZE(full)) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    const bool has_drive = full[1] == ':',
               is_share = !has_drive && !(wcschr(L"?.", full[2]) && full[3] == '\\');
    wcscpy(out, has_drive ? drive_prefix : is_share ? share_prefix : L"");
    wcscat(out, full + is_share);
    return true;
}

HANDLE rc_win32_handle(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

FILE *rc_win32_stream(HANDLE handle, const char *mode)
{
    if (!rc_win32_check(handle != INVALID_HANDLE_VALUE))
        return NULL;
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (stream)
        setvbuf(stream, NULL, _IOFBF, 1 << 16); /* a system call costs more here than on POSIX */
    else if (descriptor < 0)
        CloseHandle(handle);
    else
        _close(descriptor);
    return stream;
}
