/* Here rigcal is started from a shell, whose window stays. */
#include "os/desktop.h"

bool rc_desktop_started(const char *const *words, size_t count)
{
    (void)words, (void)count;
    return false;
}

void rc_desktop_keep_window(bool keep)
{
    (void)keep;
}

bool rc_desktop_open(const char *path)
{
    (void)path;
    return false;
}
