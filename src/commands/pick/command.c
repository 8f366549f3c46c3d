#include "commands/command.h"

#include "commands/pick/page.h"
#include "os/path.h"

typedef struct {
    const char *game, *studio, *regions, *capture, *template_name, *output;
} pick_settings;

#define FIELD(name) offsetof(pick_settings, name)
static const rc_option options[] = {
    {"output", "FILE.html", RC_OPTION_TEXT, FIELD(output), "the page (default pick.html, beside the session)",
     .letter = 'o'},
    {"capture", "NAME", RC_OPTION_TEXT, FIELD(capture), .help = "only this capture of the session"},
    {"game", "FRAME", RC_OPTION_TEXT, FIELD(game), .help = "without a session: the game's screenshot"},
    {"studio", "FRAME", RC_OPTION_TEXT, FIELD(studio),
     .help = "without a session: the Studio's frame, or its folder"},
    {"regions", "FILE", RC_OPTION_TEXT, FIELD(regions),
     .help = "without a session: the file to edit or to make (default regions.json)"},
    {"template", "T", RC_OPTION_TEXT, FIELD(template_name),
     .help = "face, hair or a file (default: by the capture's page)"},
    {0},
};

static rc_status write_page(const pick_settings *settings, rc_call *call, const rc_pick_source *sources,
                            size_t count, const char *folder, rc_error *err)
{
    rc_pick_capture *captures;
    RC_TRY(rc_pick_prepare(&captures, &call->arena, sources, count, settings->template_name, err));
    rc_path beside;
    RC_TRY(rc_path_resolve(&beside, folder, "pick.html", err));
    return rc_pick_page_save(settings->output ? settings->output : beside.text, captures, count, &call->out,
                             err);
}

static rc_status pick_session(const pick_settings *settings, rc_call *call, rc_error *err)
{
    rc_session *session;
    RC_TRY(rc_session_load(&session, call->operands.items[0], err));
    rc_pick_source *sources;
    size_t count;
    rc_status status = rc_pick_sources(&sources, &count, &call->arena, session, settings->capture, err);
    if (status == RC_OK)
        status = write_page(settings, call, sources, count, rc_path_folder(session->path).text, err);
    rc_session_free(session);
    return status;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const pick_settings *settings = data;
    if (call->operands.count && !settings->game && !settings->studio && !settings->regions)
        return pick_session(settings, call, err);
    if (call->operands.count || !settings->game || settings->capture)
        return rc_fail(
            err, RC_ERR_USAGE,
            "give either a SESSION, or frames with --game and --studio\nSee 'rigcal pick --help'.");
    const rc_pick_source source = {rc_path_name(settings->game),
                                   "face",
                                   {settings->game, settings->studio},
                                   settings->regions ? settings->regions : "regions.json"};
    return write_page(settings, call, &source, 1, NULL, err);
}

const rc_command rc_cmd_pick = {
    .name = "pick",
    .operands = "[SESSION]",
    .summary = "Write an offline page for clicking landmarks and adjusting regions",
    .details = "The page holds the frames and any regions that exist already. It saves a regions file as a "
               "download.\n\n"
               "  rigcal pick captures/session.json\n"
               "  rigcal pick --game game.png --studio creator-all.png -o pick.html",
    .most_operands = 1,
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const pick_settings){0},
    .settings_size = sizeof(pick_settings),
    .run = run,
};
