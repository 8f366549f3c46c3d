/* What the Windows files share. The system is called in UTF-16, whatever its code page. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <rigcal/error.h>
#include <stdbool.h>
#include <stdio.h>

enum { RC_WIDE_SIZE = 2 * RC_PATH_SIZE }; /* the working folder and a path */

/* Absolute and with the \\?\ that lifts the limit of 260 characters. Fails through errno. */
bool rc_win32_path(wchar_t out[RC_WIDE_SIZE], const char *path);
/* Sets errno from GetLastError unless `succeeded`, which it returns. */
bool rc_win32_check(bool succeeded);
HANDLE rc_win32_handle(FILE *stream);
/* A binary stream that owns `handle`, which may be INVALID_HANDLE_VALUE. Fails through errno. */
FILE *rc_win32_stream(HANDLE handle, const char *mode);
