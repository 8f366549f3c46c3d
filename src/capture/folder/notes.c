#include "capture/folder/notes.h"

#include "base/text.h"
#include <string.h>

/* A folder of a thousand holiday pictures should not bury the result. */
enum { MOST_PASSED_OVER = 20 };

/* A list has room for the power of two that follows its count. */
static rc_status add(const char ***list, size_t *count, rc_arena *arena, const char *text, rc_error *err)
{
    if (!text)
        return rc_fail_memory(err);
    for (size_t i = 0; i < *count; i++)
        if (strcmp((*list)[i], text) == 0)
            return RC_OK;
    if ((*count & (*count - 1)) == 0) {
        const char **grown;
        RC_ALLOC(grown, arena, 2 * *count + 1, err);
        for (size_t i = 0; i < *count; i++)
            grown[i] = (*list)[i];
        *list = grown;
    }
    (*list)[(*count)++] = text;
    return RC_OK;
}

bool rc_note_passes_over(const char *note)
{
    return rc_text_starts_with(note, "Passed over");
}

rc_status rc_session_add_note(rc_session *session, const char *text, rc_error *err)
{
    size_t passed_over = 0;
    for (size_t i = 0; i < session->note_count; i++)
        passed_over += rc_note_passes_over(session->notes[i]);
    if (text && rc_note_passes_over(text) && passed_over >= MOST_PASSED_OVER)
        text = "Passed over more files than are listed here.";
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
