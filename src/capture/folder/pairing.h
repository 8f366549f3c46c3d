/* Which Studio folder serves which capture. */
#pragma once

#include "capture/folder/inventory.h"

/* By their places and names, and where those leave a choice, by V's turn in each. */
rc_status rc_studios_pair(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                          rc_error *err);
