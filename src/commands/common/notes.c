#include "commands/common/notes.h"

#include <stdarg.h>

void rc_notes_add(const rc_notes *notes, const char *format, ...)
{
    char text[RC_PATH_SIZE + 512] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (notes->json)
        rc_json_put_string(notes->json, NULL, text);
    else
        rc_sink_print(notes->sink, RC_TONE_PLAIN, "Note: %s\n", text);
}

bool rc_notes_add_lossy(const rc_notes *notes, const rc_frame_comparison *comparison)
{
    bool any = false;
    for (size_t s = 0; s < comparison->shot_count; s++)
        if (comparison->shots[s].frame.lossy) {
            rc_notes_add(notes, "%s is a JPEG, which is lossy: small and dark boxes may be off.",
                         comparison->shots[s].path);
            any = true;
        }
    return any;
}
