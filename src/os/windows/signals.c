#include "os/process.h"

#include "os/windows/console.h"
#include "os/windows/win32.h"
#include <signal.h>
#include <string.h>

static void (*on_interrupt)(void);
static const char *(*on_crash)(void);

/* Windows handles Ctrl-C on a thread of its own, so a lock is all that it takes to put it off. */
static SRWLOCK uninterrupted = SRWLOCK_INIT;

void rc_interrupts_block(void)
{
    AcquireSRWLockExclusive(&uninterrupted);
}

void rc_interrupts_allow(void)
{
    ReleaseSRWLockExclusive(&uninterrupted);
}

// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): only abort raises SIGABRT here, as an ordinary call
/* At once: exit would wait for locks that the other threads hold. */
static void end_process(UINT exit_code)
{
    rc_console_restore();
    TerminateProcess(GetCurrentProcess(), exit_code);
}

static BOOL WINAPI interrupted(DWORD event)
{
    (void)event;
    on_interrupt();
    end_process(CONTROL_C_EXIT);
    return TRUE;
}

void rc_interrupts_catch(void (*clean_up)(void))
{
    on_interrupt = clean_up;
    SetConsoleCtrlHandler(interrupted, TRUE);
}

static void crashed(void)
{
    const char *text = on_crash();
    if (!text)
        return;
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, (DWORD)strlen(text), &written, NULL);
    rc_console_wait_if_kept();
    end_process(2);
}

static LONG WINAPI faulted(EXCEPTION_POINTERS *exception)
{
    /* The two high bits mark an error, and the next is clear in the system's own: a C++ throw is neither. */
    if (exception->ExceptionRecord->ExceptionCode >> 29 == 6)
        crashed();
    return EXCEPTION_CONTINUE_SEARCH;
}

static void aborted(int number)
{
    (void)number;
    crashed();
}

// NOLINTEND(bugprone-signal-handler,cert-sig30-c)

void rc_crashes_catch(const char *(*last_words)(void))
{
    on_crash = last_words;
    SetThreadStackGuarantee(&(ULONG){1 << 17}); /* for when the main thread's stack has overflowed */
    AddVectoredExceptionHandler(TRUE, faulted);
    signal(SIGABRT, aborted);
}
