#include "commands/init/output.h"

#include "formats/json/json_writer.h"
#include <string.h>

enum { QUOTED_SIZE = 4 * RC_PATH_SIZE + 3, COMMAND_SIZE = 2 * QUOTED_SIZE + 64 };

/* As one word of a shell's command line. */
static void quote(char out[QUOTED_SIZE], const char *path)
{
    const bool plain =
        !path[strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    out += sprintf(out, "%s", plain ? "" : "'");
    for (; *path; path++)
        out += *path == '\'' ? sprintf(out, "'\\''") : sprintf(out, "%c", *path);
    sprintf(out, "%s", plain ? "" : "'");
}

static rc_init_need greatest_need(const rc_init *init)
{
    rc_init_need need = RC_INIT_NOTE;
    for (const rc_init_remark *remark = init->remarks; remark; remark = remark->next)
        need = remark->need > need ? remark->need : need;
    return need;
}

static void next_command(char out[COMMAND_SIZE], const rc_init *init)
{
    char path[QUOTED_SIZE], folder[QUOTED_SIZE];
    quote(path, init->path);
    quote(folder, init->folder);
    if (greatest_need(init) == RC_INIT_NEEDS_INIT)
        snprintf(out, COMMAND_SIZE, "rm %s && rigcal init %s", path, folder);
    else
        snprintf(out, COMMAND_SIZE, "rigcal %s %s",
                 greatest_need(init) == RC_INIT_NEEDS_LANDMARKS ? "pick" : "fit", path);
}

static void put_remarks(rc_json_writer *json, const char *key, const rc_init *init, bool notes)
{
    rc_json_begin_array(json, key);
    for (const rc_init_remark *remark = init->remarks; remark; remark = remark->next)
        if ((remark->need == RC_INIT_NOTE) == notes)
            rc_json_put_string(json, NULL, remark->text);
    rc_json_end_array(json);
}

static void write_json(FILE *stream, const rc_init *init, const char *next)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "session", init->path);
    rc_json_begin_array(&json, "captures");
    for (size_t i = 0; i < init->session.capture_count; i++)
        rc_json_put_string(&json, NULL, init->session.captures[i].name);
    rc_json_end_array(&json);
    put_remarks(&json, "missing", init, false);
    put_remarks(&json, "notes", init, true);
    rc_json_put_string(&json, "next", next);
    rc_json_end_object(&json);
}

static rc_status write_captures(const rc_sink *sink, const rc_session_outline *session, rc_error *err)
{
    static const rc_column columns[] = {{.name = "capture"},
                                        {.name = "game"},
                                        {.name = "studio"},
                                        {.name = "page"},
                                        {"turn", RC_COLUMN_NUMBER, .decimals = 1}};
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < session->capture_count; i++) {
        const rc_capture_entry *capture = &session->captures[i];
        char game[RC_PATH_SIZE];
        snprintf(game, sizeof game, capture->game_count > 1 ? "%s and %zu more, as a burst" : "%s",
                 capture->game[0], capture->game_count - 1);
        rc_rows_add(rows, (const rc_value[]){{.text = capture->name},
                                             {.text = game},
                                             {.text = capture->studio},
                                             {.text = capture->page},
                                             {.numbers = {capture->turn_deg}}});
    }
    rc_rows_close(rows);
    return RC_OK;
}

static void write_settings(const rc_sink *sink, const rc_init *init)
{
    const rc_session_outline *session = &init->session;
    rc_sink_print(sink, RC_TONE_PLAIN, "\nRig: %s\n", session->rig_name);
    if (session->lut)
        rc_sink_print(sink, RC_TONE_PLAIN, "LUT: %s\n", session->lut);
    if (session->mesh)
        rc_sink_print(sink, RC_TONE_PLAIN, "Mesh: %s\n", session->mesh);
    if (session->rendered_with)
        rc_sink_print(sink, RC_TONE_PLAIN, "Rendered with: %s (exposure %g, yawOffset %g°)\n",
                      init->rendered_with_source, session->rendered_with->exposure,
                      session->rendered_with->yaw_offset_deg);
}

rc_status rc_init_report_write(const rc_sink *sink, const rc_init *init, rc_error *err)
{
    char next[COMMAND_SIZE];
    next_command(next, init);
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, init, next);
        return RC_OK;
    }
    rc_sink_print(sink, RC_TONE_PLAIN, "Wrote %s\n\n", init->path);
    RC_TRY(write_captures(sink, &init->session, err));
    write_settings(sink, init);
    for (int missing = 0; missing < 2; missing++)
        for (const rc_init_remark *remark = init->remarks; remark; remark = remark->next)
            if ((remark->need != RC_INIT_NOTE) == missing) {
                rc_sink_print(sink, missing ? RC_TONE_BAD : RC_TONE_DIM, missing ? "Missing: " : "Note: ");
                rc_sink_print(sink, RC_TONE_PLAIN, "%s.\n", remark->text);
            }
    static const char *const leads[] = {
        [RC_INIT_NOTE] = "Nothing is missing. Next:",
        [RC_INIT_NEEDS_FRAMES] = "Supply what is missing, then:",
        [RC_INIT_NEEDS_LANDMARKS] = "Next, click the landmarks:",
        [RC_INIT_NEEDS_INIT] = "Start again, with the same options and what is missing:",
    };
    rc_sink_print(sink, RC_TONE_PLAIN, "\n%s\n", leads[greatest_need(init)]);
    rc_sink_print(sink, RC_TONE_HEADING, "  %s\n", next);
    return RC_OK;
}
