#include "commands/command.h"

#include "commands/common/session_options.h"
#include "commands/pick/output.h"
#include "commands/pick/page.h"
#include "os/path.h"
#include <rigcal/rig.h>

typedef struct {
    const char *game, *studio, *regions, *capture, *template_name, *output;
} pick_settings;

#define FIELD(name) offsetof(pick_settings, name)
static const rc_option options[] = {
    {"output", "FILE.html", RC_OPTION_TEXT, FIELD(output),
     "the page (default pick.html, in the session's folder)", .letter = 'o'},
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

static rc_status write_page(const pick_settings *settings, rc_call *call, rc_pick_params params,
                            const char *folder, rc_error *err)
{
    params.only = settings->capture;
    params.template_name = settings->template_name;
    rc_pick pick;
    RC_TRY(rc_pick_prepare(&pick, &call->arena, &params, err));
    rc_path beside;
    RC_TRY(rc_path_resolve(&beside, folder, "pick.html", err));
    const char *path = settings->output ? settings->output : beside.text;
    RC_TRY(rc_pick_page_save(path, &pick, folder, err));
    rc_pick_announce(&call->out, path, &pick);
    return RC_OK;
}

static rc_status pick_session(const pick_settings *settings, rc_call *call, rc_error *err)
{
    /* Nothing is measured, so any grade will do. */
    const rc_session_params params =
        rc_session_params_for((rc_session_params){.lut = "neutral", .keep_doubtful = true}, call);
    rc_session *session;
    RC_TRY(rc_session_open(&session, call->operands.items[0], &params, err));
    const rc_path beside = rc_path_folder(session->path);
    const rc_status status = write_page(
        settings, call, (rc_pick_params){session->captures, session->capture_count, .rig = &session->rig},
        session->bare ? session->path : beside.text, err);
    rc_session_free(session);
    return status;
}

static rc_status pick_frames(const pick_settings *settings, rc_call *call, rc_error *err)
{
    const char *game = settings->game, *regions = settings->regions ? settings->regions : "regions.json";
    rc_capture capture = {.game = &game,
                          .game_count = 1,
                          .regions = regions,
                          .regions_home = regions,
                          .studio = settings->studio,
                          .rendered_with = rc_calibration_none(),
                          .turn_deg = NAN,
                          .turn_uncertainty_deg = NAN,
                          .solo_yaw_deg = NAN};
    snprintf(capture.name, sizeof capture.name, "%s", rc_path_name(game));
    rc_rig rig;
    RC_TRY(rc_rig_load(&rig, "female", err));
    return write_page(settings, call, (rc_pick_params){&capture, 1, .rig = &rig}, NULL, err);
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const pick_settings *settings = data;
    if (call->operands.count && !settings->game && !settings->studio && !settings->regions)
        return pick_session(settings, call, err);
    if (call->operands.count || !settings->game || settings->capture)
        return rc_fail(
            err, RC_ERR_USAGE,
            "give either a FOLDER or SESSION, or frames with --game and --studio\nSee 'rigcal pick --help'.");
    return pick_frames(settings, call, err);
}

const rc_command rc_cmd_pick = {
    .name = "pick",
    .operands = "[FOLDER|SESSION]",
    .summary = "Write an offline page for correcting the landmarks, boxes and skin",
    .details = "The page opens with what rigcal finds in each picture, or with the regions that are saved\n"
               "already. A later fit of the same folder or session uses what you save.\n\n"
               "  rigcal pick captures\n"
               "  rigcal pick --game game.png --studio creator-all.png -o pick.html",
    .most_operands = 1,
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const pick_settings){0},
    .settings_size = sizeof(pick_settings),
    .run = run,
};
