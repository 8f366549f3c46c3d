#pragma once

#include <time.h>

/* Milliseconds on a monotonic clock. */
double rc_clock_ms(void);

typedef struct {
    char text[16];
} rc_date;

/* The local date, as 2077-12-10; empty if there is none. */
rc_date rc_clock_date(time_t moment);
