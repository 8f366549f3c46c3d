#include "os/windows/console.h"

#include "os/windows/win32.h"
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static UINT code_page_before; /* 0 without a console */
static HANDLE screen;
static DWORD mode_before;
static bool kept;

void rc_console_restore(void)
{
    if (code_page_before)
        SetConsoleOutputCP(code_page_before);
    if (screen)
        SetConsoleMode(screen, mode_before);
}

void rc_console_keep(bool keep)
{
    kept = keep;
}

void rc_console_wait_if_kept(void)
{
    static const wchar_t prompt[] = L"\r\nPress Enter to close this window.\r\n";
    DWORD processes[2], count;
    if (!kept || !screen || GetConsoleProcessList(processes, ARRAYSIZE(processes)) != 1)
        return;
    WriteConsoleW(screen, prompt, ARRAYSIZE(prompt) - 1, &count, NULL);
    wchar_t line[64];
    ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), line, ARRAYSIZE(line), &count, NULL);
}

static void finish(void)
{
    fflush(NULL);
    rc_console_wait_if_kept();
    rc_console_restore();
}

void rc_console_start(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < ARRAYSIZE(streams); i++) {
        _setmode(_fileno(streams[i]), _O_BINARY);
        /* Unbuffered, each byte of a character would reach the console alone. */
        setvbuf(streams[i], NULL, _IOFBF, 1 << 16);
        if (!screen && GetConsoleMode(rc_win32_handle(streams[i]), &mode_before))
            screen = rc_win32_handle(streams[i]);
    }
    if (screen)
        SetConsoleMode(screen, mode_before | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(finish);
}
