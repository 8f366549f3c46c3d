/* Numbers in large text files. */
#pragma once

#include <rigcal/geometry.h>
#include <stdint.h>
#include <stdlib.h>

static inline bool rc_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Returns what follows the number, or `text` if there is none. Plain decimals, of which a cube or a mesh
 * holds millions, are several times faster here than in strtod. */
static inline const char *rc_decimal_read(double *out, const char *text)
{
    static const double tens[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    const char *at = text + (*text == '-');
    uint64_t whole = 0;
    size_t digits = 0, decimals = 0;
    for (; rc_is_digit(*at); at++, digits++)
        whole = whole * 10 + (uint64_t)(*at - '0');
    if (*at == '.')
        for (at++; rc_is_digit(*at); at++, decimals++)
            whole = whole * 10 + (uint64_t)(*at - '0');
    digits += decimals;
    if (digits && digits < RC_COUNT(tens) && *at != 'e' && *at != 'E') {
        *out = (*text == '-' ? -(double)whole : (double)whole) / tens[decimals];
        return at;
    }
    char *end = NULL;
    *out = strtod(text, &end);
    return end;
}
