/* From shots to captures: those of one pose are a burst. */
#pragma once

#include "capture/folder/shots.h"

/* Gives the session a named capture for each pose, and for each picture with no sure face. It takes over the
 * frames that it keeps. */
rc_status rc_captures_from_shots(rc_session *session, rc_shots *shots, const rc_inventory *inventory,
                                 rc_error *err);
