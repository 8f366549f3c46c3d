#include "os/crash.h"

#include "os/changes.h"
#include "os/process.h"
#include <stdarg.h>

static _Thread_local char blame[sizeof(rc_error) + 16];

void rc_crash_blame(const char *format, ...)
{
    rc_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    snprintf(blame, sizeof blame, "rigcal: %s\n", error.message);
}

void rc_crash_unblame(void)
{
    blame[0] = '\0';
}

static const char *last_words(void)
{
    if (!blame[0])
        return NULL;
    rc_changes_abandon();
    return blame;
}

void rc_crash_report_blamed(void)
{
    rc_crashes_catch(last_words);
}
