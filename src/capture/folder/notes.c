#include "capture/folder/notes.h"

#include <string.h>

/* A folder of a thousand holiday pictures should not bury the result. */
enum { MOST_NOTES = 40 };

static rc_status add(const char ***list, size_t *count, rc_arena *arena, const char *text, rc_error *err)
{
    if (!text)
        return rc_fail_memory(err);
    if (!*list)
        RC_ALLOC(*list, arena, MOST_NOTES, err);
    for (size_t i = 0; i < *count; i++)
        if (strcmp((*list)[i], text) == 0)
            return RC_OK;
    if (*count == MOST_NOTES)
        (*list)[MOST_NOTES - 1] = "There are more notes on the folder than can be listed.";
    else
        (*list)[(*count)++] = text;
    return RC_OK;
}

rc_status rc_session_add_note(rc_session *session, const char *text, rc_error *err)
{
    return add(&session->notes, &session->note_count, &session->arena, text, err);
}

rc_status rc_session_excuse(rc_session *session, const rc_session_params *params, rc_status status,
                            rc_error *err)
{
    if (status == RC_OK || status == RC_ERR_MEMORY || !params->keep_doubtful)
        return status;
    return add(&session->missing, &session->missing_count, &session->arena,
               rc_arena_printf(&session->arena, "%s", err->message), err);
}

rc_status rc_session_keep(const char **out, rc_session *session, const char *text, rc_error *err)
{
    *out = rc_arena_printf(&session->arena, "%s", text);
    return *out ? RC_OK : rc_fail_memory(err);
}
