/* Reading a session file (docs/files.md). */
#pragma once

#include <rigcal/session.h>

enum { RC_MAX_BURST = 1000 };

/* Fills a zeroed session, which the caller releases also after a failure. The rig and the LUT of `params`
 * replace the file's. Where `params` has another source for them or can do without, the file may lack its
 * LUT, which leaves a capture's NULL, and its rendered_with. `*has_table` tells whether it has one for every
 * Studio folder. */
rc_status rc_session_read(rc_session *session, bool *has_table, const char *path,
                          const rc_session_params *params, rc_error *err);
