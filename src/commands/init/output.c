#include "commands/init/output.h"

#include "formats/json/json_writer.h"
#include <string.h>

enum { TEXT_SIZE = RC_PATH_SIZE + 128 };

static bool needs_marking(const rc_session *found)
{
    bool any = false;
    for (size_t c = 0; c < found->capture_count; c++)
        any = any || rc_capture_needs_marking(&found->captures[c]);
    return any;
}

/* Double quotes suit the shells of both Windows and Linux; the latter need single ones around a few
 * characters. */
static void next_command(char out[TEXT_SIZE], const rc_init *init)
{
    const rc_session *found = init->found;
    const char *path = found->missing_count ? found->path : init->path;
    const bool plain =
        !path[strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:")];
    const char *quote = plain ? "" : strpbrk(path, "\"$`!") ? "'" : "\"";
    snprintf(out, TEXT_SIZE, "rigcal %s %s%s%s",
             found->missing_count   ? "init"
             : needs_marking(found) ? "pick"
                                    : "fit",
             quote, path, quote);
}

static void say_missing_landmarks(char out[TEXT_SIZE], const rc_capture *capture)
{
    snprintf(out, TEXT_SIZE, "the landmarks of \"%s\", since V's face was not found with certainty in %s",
             capture->name, capture->game[0]);
}

static void write_json(FILE *stream, const rc_init *init, const char *next)
{
    const rc_session *found = init->found;
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "session", init->path);
    rc_json_begin_array(&json, "captures");
    for (size_t c = 0; c < found->capture_count; c++)
        rc_json_put_string(&json, NULL, found->captures[c].name);
    rc_json_end_array(&json);
    rc_json_begin_array(&json, "missing");
    for (size_t i = 0; i < found->missing_count; i++)
        rc_json_put_string(&json, NULL, found->missing[i]);
    for (size_t c = 0; c < found->capture_count; c++)
        if (rc_capture_needs_marking(&found->captures[c])) {
            char text[TEXT_SIZE];
            say_missing_landmarks(text, &found->captures[c]);
            rc_json_put_string(&json, NULL, text);
        }
    rc_json_end_array(&json);
    rc_json_begin_array(&json, "notes");
    for (size_t i = 0; i < found->note_count; i++)
        rc_json_put_string(&json, NULL, found->notes[i]);
    rc_json_end_array(&json);
    rc_json_put_string(&json, "next", next);
    rc_json_end_object(&json);
}

static rc_status write_captures(const rc_sink *sink, const rc_init *init, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "capture"}, {.name = "game"}, {.name = "studio"}, {.name = "regions"}};
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < init->outline.capture_count; i++) {
        const rc_capture_entry *capture = &init->outline.captures[i];
        char game[TEXT_SIZE];
        snprintf(game, sizeof game, capture->game_count > 1 ? "%s and %zu more, as a burst" : "%s",
                 capture->game[0], capture->game_count - 1);
        rc_rows_add(rows, (const rc_value[]){{.text = capture->name},
                                             {.text = game},
                                             {.text = capture->studio},
                                             {.text = capture->regions}});
    }
    rc_rows_close(rows);
    return RC_OK;
}

static void write_settings(const rc_sink *sink, const rc_init *init)
{
    const rc_session_outline *session = &init->outline;
    rc_sink_print(sink, RC_TONE_PLAIN, "\nRig: %s\n", session->rig_name);
    if (session->lut)
        rc_sink_print(sink, RC_TONE_PLAIN, "LUT: %s\n", session->lut);
    if (session->rendered_with)
        rc_sink_print(sink, RC_TONE_PLAIN, "Rendered with: exposure %g, yawOffset %g° (from %s)\n",
                      session->rendered_with->exposure, session->rendered_with->yaw_offset_deg,
                      init->found->rendered_with_source);
}

static void write_remark(const rc_sink *sink, bool missing, const char *text)
{
    rc_sink_print(sink, missing ? RC_TONE_BAD : RC_TONE_DIM, missing ? "Missing: " : "Note: ");
    rc_sink_print(sink, RC_TONE_PLAIN, "%s\n", text);
}

rc_status rc_init_report_write(const rc_sink *sink, const rc_init *init, rc_error *err)
{
    const rc_session *found = init->found;
    char next[TEXT_SIZE];
    next_command(next, init);
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, init, next);
        return RC_OK;
    }
    rc_sink_print(sink, RC_TONE_PLAIN, "Wrote %s\n\n", init->path);
    RC_TRY(write_captures(sink, init, err));
    write_settings(sink, init);
    for (size_t i = 0; i < found->note_count; i++)
        write_remark(sink, false, found->notes[i]);
    for (size_t i = 0; i < found->missing_count; i++)
        write_remark(sink, true, found->missing[i]);
    for (size_t c = 0; c < found->capture_count; c++)
        if (rc_capture_needs_marking(&found->captures[c])) {
            char text[TEXT_SIZE];
            say_missing_landmarks(text, &found->captures[c]);
            write_remark(sink, true, text);
        }
    rc_sink_print(sink, RC_TONE_PLAIN, "\n%s\n",
                  found->missing_count
                      ? "Supply what is missing, delete session.json, and start again with the same options:"
                  : needs_marking(found) ? "Next, mark the landmarks:"
                                         : "Nothing is missing. Next:");
    rc_sink_print(sink, RC_TONE_HEADING, "  %s\n", next);
    return RC_OK;
}
