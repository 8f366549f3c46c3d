/* A 5 x 9 dot font for overlays: seven rows above the baseline and two below. */
#pragma once

#include <stdbool.h>

enum { RC_FONT_WIDTH = 5, RC_FONT_HEIGHT = 9 };

/* Whether `character` has a dot there. Anything but printable ASCII is drawn as a question mark. */
bool rc_font_dot(unsigned char character, int column, int row);
