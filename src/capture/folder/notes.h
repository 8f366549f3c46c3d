/* What a session's user is told about how it was put together. */
#pragma once

#include <rigcal/session.h>

/* `text` is in the session's arena, or NULL when memory ran out. A note that is there already is not
 * repeated. */
rc_status rc_session_add_note(rc_session *session, const char *text, rc_error *err);
#define rc_session_note(session, err, ...)                                                                   \
    rc_session_add_note(session, rc_arena_printf(&(session)->arena, __VA_ARGS__), err)

/* Whether it begins "Passed over". Only so many of those are kept. */
bool rc_note_passes_over(const char *note);

/* Passes on the outcome of a step that only a fit needs; but with keep_doubtful, lists its failure as
 * missing. */
rc_status rc_session_excuse(rc_session *session, const rc_session_params *params, rc_status status,
                            rc_error *err);

/* Sets *out to a copy of `text` in the session's arena. */
rc_status rc_session_keep(const char **out, rc_session *session, const char *text, rc_error *err);
