#include "os/desktop.h"

#include "os/disk.h"
#include "os/windows/console.h"
#include "os/windows/win32.h"
#include <shellapi.h>
#include <wchar.h>

bool rc_desktop_started(const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (rc_disk_root_length(words[i]) < sizeof "C:" || rc_disk_entry(words[i]).kind == RC_ENTRY_ABSENT)
            return false;
    return true;
}

void rc_desktop_keep_window(bool keep)
{
    rc_console_keep(keep);
}

/* The shell takes neither forward slashes nor the \\?\ form. */
bool rc_desktop_open(const char *path)
{
    wchar_t wide[RC_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, RC_PATH_SIZE))
        return false;
    for (wchar_t *at = wide; (at = wcschr(at, '/'));)
        *at = '\\';
    /* Loaded only now: the shell's libraries would slow the start of every command. */
    HMODULE shell = LoadLibraryExW(L"shell32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    __typeof__(ShellExecuteExW) *execute =
        shell ? (__typeof__(execute))(void (*)(void))GetProcAddress(shell, "ShellExecuteExW") : NULL;
    return execute && execute(&(SHELLEXECUTEINFOW){.cbSize = sizeof(SHELLEXECUTEINFOW),
                                                   .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                                   .lpFile = wide,
                                                   .nShow = SW_SHOWNORMAL});
}
