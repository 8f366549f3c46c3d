/* Cutting a polygon into triangles. */
#pragma once

#include <assimp/vector3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RC_MAX_CONCAVE_CORNERS = 1000 }; /* the time grows faster than their square */

/* Fills `count` - 2 triangles, wound as the polygon is, and overwrites `corners`, which index `positions`.
 * False for a concave polygon past the limit. */
bool rc_polygon_cut(uint32_t (*triangles)[3], uint32_t *corners, size_t count,
                    const struct aiVector3D *positions);
