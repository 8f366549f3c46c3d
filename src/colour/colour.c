#include <rigcal/colour.h>

double rc_logc3_encode(double linear)
{
    if (linear > RC_LOGC3_CUT)
        return RC_LOGC3_GAIN * log10(RC_LOGC3_SCALE * linear + RC_LOGC3_SHIFT) + RC_LOGC3_OFFSET;
    return RC_LOGC3_SLOPE * linear + RC_LOGC3_BLACK;
}

double rc_logc3_decode(double signal)
{
    if (signal > RC_LOGC3_SLOPE * RC_LOGC3_CUT + RC_LOGC3_BLACK)
        return (exp((signal - RC_LOGC3_OFFSET) * (M_LN10 / RC_LOGC3_GAIN)) - RC_LOGC3_SHIFT) / RC_LOGC3_SCALE;
    return (signal - RC_LOGC3_BLACK) / RC_LOGC3_SLOPE;
}

/* The matrices are Björn Ottosson's (2020), for linear sRGB. */
rc_oklab rc_oklab_from_display(rc_display_rgb colour)
{
    const double l = cbrt(0.4122214708 * colour.r + 0.5363325363 * colour.g + 0.0514459929 * colour.b);
    const double m = cbrt(0.2119034982 * colour.r + 0.6806995451 * colour.g + 0.1073969566 * colour.b);
    const double s = cbrt(0.0883024619 * colour.r + 0.2817188376 * colour.g + 0.6299787005 * colour.b);
    return (rc_oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                      1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                      0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}
