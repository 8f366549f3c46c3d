#include "os/clock.h"

#include <time.h>

double rc_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

rc_date rc_clock_date(time_t moment)
{
    rc_date date = {""};
    struct tm parts;
    if (localtime_r(&moment, &parts))
        strftime(date.text, sizeof date.text, "%Y-%m-%d", &parts);
    return date;
}
