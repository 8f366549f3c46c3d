/* The most that rigcal takes. Readers refuse more before they allocate for it. */
#pragma once

enum {
    RC_MAX_IMAGE_SIDE = 16384,
    RC_MAX_LUT_EDGE = 256,
    RC_MAX_JSON_BYTES = 256 << 20,
    RC_MAX_LIGHTS = 64,
    RC_MAX_CAPTURES = 256,
    RC_MAX_BOXES = 10000,
    RC_MAX_TRIANGLES = 5000000,
    RC_NAME_SIZE = 96,  /* bytes in the name of a light, region or capture, with its terminator */
    RC_PATH_SIZE = 4096 /* bytes in a path, with its terminator */
};
