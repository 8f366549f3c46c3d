/* The colours that rigcal draws on pictures with, and knows its own overlays by. */
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t r, g, b;
} rc_ink;

/* Told apart without colour vision (Okabe and Ito, 2008). */
#define RC_INK_WHITE ((rc_ink){255, 255, 255})
#define RC_INK_YELLOW ((rc_ink){240, 228, 66})
#define RC_INK_SKY ((rc_ink){86, 180, 233})
#define RC_INK_VERMILION ((rc_ink){213, 94, 0})
