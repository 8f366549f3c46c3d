#pragma once

/* Milliseconds on a monotonic clock. */
double rc_clock_ms(void);

typedef struct {
    char text[16];
} rc_date;

/* The local date, as 2077-12-10. */
rc_date rc_clock_today(void);
