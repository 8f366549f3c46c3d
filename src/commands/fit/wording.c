#include "commands/fit/wording.h"

#include <stdarg.h>
#include <string.h>

rc_status rc_refit_note(rc_refit *refit, rc_error *err, const char *format, ...)
{
    char text[2 * RC_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < refit->note_count; i++)
        if (strcmp(refit->notes[i], text) == 0)
            return RC_OK;
    if (refit->note_count == RC_MAX_NOTES)
        return RC_OK;
    refit->notes[refit->note_count] = rc_arena_printf(&refit->arena, "%s", text);
    return refit->notes[refit->note_count++] ? RC_OK : rc_fail_memory(err);
}

rc_status rc_refit_add_cause(rc_refit *refit, rc_cause cause, rc_error *err)
{
    if (!cause.why || !cause.cure)
        return rc_fail_memory(err);
    refit->verdict = cause.verdict > refit->verdict ? cause.verdict : refit->verdict;
    for (size_t i = 0; i < refit->cause_count; i++)
        if (strcmp(refit->causes[i].key, cause.key) == 0) /* the first capture that has it speaks for all */
            return RC_OK;
    if (refit->cause_count < RC_MAX_CAUSES)
        refit->causes[refit->cause_count++] = cause;
    return RC_OK;
}

const char *rc_refit_list_lights(rc_refit *refit, rc_light_set set)
{
    const rc_rig *rig = &refit->session->rig;
    const char *list = "";
    for (size_t l = 0; list && l < rig->light_count; l++)
        if (set & rc_light_bit(l))
            list = rc_arena_printf(&refit->arena, "%s%s%s", list, list[0] ? ", " : "", rig->lights[l].name);
    return list ? list : "some lights";
}
