/* Frames of flat tiles whose scene-linear values are known. */
#pragma once

#include <rigcal/colour.h>
#include <stddef.h>

enum { RC_TEST_TILE_PX = 20 };

/* Saves a 16-bit PNG of `count` square tiles in a row, each times `exposure` and graded with `lut`. */
void rc_test_save_chart(const char *path, const char *lut, const rc_linear_rgb *tiles, size_t count,
                        double exposure);
