#include "os/clock.h"

#include <time.h>

double rc_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

rc_date rc_clock_today(void)
{
    rc_date date = {""};
    struct tm today;
    if (localtime_r(&(time_t){time(NULL)}, &today))
        strftime(date.text, sizeof date.text, "%Y-%m-%d", &today);
    return date;
}
