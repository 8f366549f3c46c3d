#include "os/crash.h"

#include "os/changes.h"
#include "os/process.h"
#include <errno.h>
#include <stdarg.h>

enum { BLAME_SIZE = 1536 };
static _Thread_local char blame[BLAME_SIZE + 16];

void rc_crash_blame(const char *format, ...)
{
    char words[BLAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    snprintf(blame, sizeof blame, "rigcal: %s\n", words);
}

void rc_crash_unblame(void)
{
    blame[0] = '\0';
}

static const char *last_words(void)
{
    /* A C++ library aborts when an allocation fails where it catches nothing. */
    const char *text = blame[0] ? blame : errno == ENOMEM ? "rigcal: out of memory\n" : NULL;
    if (text)
        rc_changes_abandon();
    return text;
}

void rc_crash_report_blamed(void)
{
    rc_crashes_catch(last_words);
}
