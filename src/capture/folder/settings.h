/* The rig, the LUT, the Studio's table and the mesh of a session: as stated, or else as found. */
#pragma once

#include "capture/folder/inventory.h"

rc_status rc_settle_rig(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                        rc_error *err);
/* *out is in the session's arena. */
rc_status rc_settle_lut(const char **out, rc_session *session, const rc_inventory *inventory,
                        const rc_session_params *params, rc_error *err);
/* Sets rendered_with in the session and in each of its captures, which have their Studio folders. */
rc_status rc_settle_table(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                          rc_error *err);
rc_status rc_settle_mesh(rc_session *session, const rc_inventory *inventory, rc_error *err);
