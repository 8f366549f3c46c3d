#include "commands/command.h"

#include "commands/common/lut_options.h"
#include "commands/init/output.h"

typedef struct {
    const char *rig, *rendered_with, *settings;
    rc_lut_choice lut;
    rc_words turns, solo_yaws;
} init_settings;

#define FIELD(name) offsetof(init_settings, name)
static const rc_option options[] = {
    {"rendered-with", "C", RC_OPTION_TEXT, FIELD(rendered_with),
     .help = "what the Studio had on: its creator-lighting.ts or source folder, a .json, shipped or none"},
    RC_LUT_OPTIONS(FIELD(lut), "the grade (default: the one LUT in the folder)", false),
    {"rig", "RIG", RC_OPTION_TEXT, FIELD(rig), .help = "female (default), male or a rig file"},
    {"turn", "CAPTURE=DEGREES", RC_OPTION_LIST, FIELD(turns),
     .help = "how far V is turned to her left (default: from the trial frames)"},
    {"solo-yaw", "CAPTURE=DEGREES", RC_OPTION_LIST, FIELD(solo_yaws),
     .help = "the rig's yaw in the solos, where no trial frame shows it"},
    {"settings", "TEXT", RC_OPTION_TEXT, FIELD(settings),
     .help = "a note on the game's settings, carried into the result"},
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const init_settings *settings = data;
    const rc_init_params params = {
        .folder = call->operands.items[0],
        .rig_name = settings->rig,
        .lut = settings->lut.name,
        .rendered_with = settings->rendered_with,
        .settings = settings->settings,
        .encodings = settings->lut.encodings,
        .turns = {settings->turns.items, settings->turns.count},
        .solo_yaws = {settings->solo_yaws.items, settings->solo_yaws.count},
    };
    rc_init init;
    RC_TRY(rc_init_run(&init, &call->arena, &params, err));
    return rc_init_report_write(&call->out, &init, err);
}

const rc_command rc_cmd_init = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write session.json for a folder of screenshots and Studio frames",
    .details = "Pairs each Studio folder with the game frames beside it or named like it, finds the LUT, and "
               "says what\n"
               "is still missing and what to run next. It never overwrites.\n\n"
               "  captures/grade.bin\n"
               "  captures/face/game.png  captures/face/studio/\n"
               "  captures/hair/game.png  captures/hair/studio/\n\n"
               "  rigcal init captures --rendered-with xf-studio/src/creator-lighting.ts",
    .least_operands = 1,
    .most_operands = 1,
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const init_settings){.rig = "female", .lut = RC_LUT_CHOICE(NULL)},
    .settings_size = sizeof(init_settings),
    .run = run,
};
