#include "commands/command.h"

#include "commands/common/lut_options.h"
#include "commands/common/session_options.h"
#include "commands/init/output.h"

typedef struct {
    rc_init_params params;
    rc_words turns, solo_yaws;
} init_settings;

#define FIELD(name) offsetof(init_settings, name)
static const rc_option options[] = {
    RC_SESSION_OPTIONS(FIELD(params.session)),
    RC_ENCODING_OPTIONS(FIELD(params.encodings)),
    {"turn", "CAPTURE=DEGREES", RC_OPTION_LIST, FIELD(turns),
     .help = "how far V is turned to her left (default: the fit solves it)"},
    {"solo-yaw", "CAPTURE=DEGREES", RC_OPTION_LIST, FIELD(solo_yaws),
     .help = "the rig's yaw in the solos, where no trial frame shows it"},
    {"settings", "TEXT", RC_OPTION_TEXT, FIELD(params.settings),
     .help = "a note on the game's settings, carried into the result"},
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const init_settings *settings = data;
    rc_init_params params = settings->params;
    params.folder = call->operands.items[0];
    params.session = rc_session_params_for(params.session, call);
    params.turns = (rc_capture_angles){settings->turns.items, settings->turns.count};
    params.solo_yaws = (rc_capture_angles){settings->solo_yaws.items, settings->solo_yaws.count};
    rc_init init;
    rc_status status = rc_init_run(&init, &params, err);
    if (status == RC_OK)
        status = rc_init_report_write(&call->out, &init, err);
    rc_session_free(init.found);
    return status;
}

const rc_command rc_cmd_init = {
    .name = "init",
    .operands = "FOLDER",
    .summary = "Keep what fit finds in a folder, as files that you can correct",
    .details = "Finds the screenshots, the faces, the Studio's folders and the LUT just as rigcal fit FOLDER "
               "does, and\n"
               "writes session.json and a regions file for each capture. It never overwrites.\n\n"
               "  rigcal init captures --studio-source xf-studio",
    .least_operands = 1,
    .most_operands = 1,
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const init_settings){.params.encodings = RC_ENCODINGS_UNSTATED},
    .settings_size = sizeof(init_settings),
    .run = run,
};
