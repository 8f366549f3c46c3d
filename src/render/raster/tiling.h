/* How a picture is cut up: into tiles for the threads, and those into strips for the vectors. */
#pragma once

enum {
    RC_TILE = 64, /* pixels a side */
    RC_STRIP = 4  /* pixels across a block; a block is as many rows tall as the lanes allow */
};
