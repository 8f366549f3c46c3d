/* Whether regions describe a face in their frames. The picker's pick_check.js has the same rules, and a
 * browser test holds the two together. */
#pragma once

#include "measure/regions.h"
#include <rigcal/image.h>

/* Refuses landmarks that are off their frame, fewer than three, on one spot or one line, exchanged, or not
 * where a face turned by up to 45 degrees has them; a box of the user's that is off the game's frame; and a
 * mask that misses the face. Only the frames' sizes are read. The Studio's landmarks are judged where there
 * are some and `studio` is not NULL. The caller adds the file's name to the message. */
rc_status rc_regions_check(const rc_regions *regions, const rc_frame *game, const rc_frame *studio,
                           rc_error *err);
