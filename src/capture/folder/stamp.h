/* A fitted table says which Studio frames it came from, and what those were drawn with. Once it is in the
 * Studio's source, that keeps it from being taken for their table, which would apply its correction twice. */
#pragma once

#include <rigcal/session.h>

/* Sets the `fitted` text of a table that was fitted to the session just now. */
rc_status rc_session_stamp(rc_calibration *table, const rc_session *session, rc_error *err);

/* Where a capture's rendered_with was fitted to that capture's Studio frames, puts back the table that they
 * were drawn with. Fails for other frames that are older than their table. */
rc_status rc_session_undo_refit(rc_session *session, rc_error *err);
