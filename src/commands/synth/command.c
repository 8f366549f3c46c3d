#include "commands/command.h"

#include "base/text.h"
#include "commands/common/lut_options.h"
#include "commands/synth/output.h"
#include <limits.h>
#include <string.h>

typedef struct {
    rc_synth_params params;
    int seed;
    rc_words gains, yaws;
    rc_numbers solo_yaws;
} synth_settings;

#define FIELD(name) offsetof(synth_settings, name)
#define PARAM(name) offsetof(synth_settings, params.name)
/* The job checks each amount against its own limit. */
#define FLAW(name, value, flaw, help)                                                                        \
    {                                                                                                        \
        name, value, RC_OPTION_NUMBER, PARAM(flaws[flaw]), help, .low = 0, .high = 100                       \
    }
static const rc_option options[] = {
    {"output", "DIR", RC_OPTION_TEXT, PARAM(folder), "the session's folder", .letter = 'o', .required = true},
    {"force", NULL, RC_OPTION_FLAG, PARAM(replace), .help = "replace a session that synth wrote there"},
    {"seed", "N", RC_OPTION_INTEGER, FIELD(seed), "decides the head and all that is random (default 1)",
     .low = 0, .high = INT_MAX},
    {"captures", "N", RC_OPTION_INTEGER, PARAM(capture_count), "face and hair pages in turn (default 2)",
     .low = 1, .high = RC_SYNTH_MAX_CAPTURES},
    {"rig", "RIG", RC_OPTION_TEXT, PARAM(rig), .help = "female (default), male, or a rig file"},
    {"lut", "LUT", RC_OPTION_TEXT, PARAM(lut), .help = "the grade (default standin-nova)"},
    {"game-lut", "LUT", RC_OPTION_TEXT, PARAM(game_lut), .help = "another grade for the game frames"},
    RC_ENCODING_OPTIONS(PARAM(encodings)),
    {"mesh", "FILE", RC_OPTION_TEXT, PARAM(mesh),
     .help = "a head with landmarks, in place of the built-in one"},
    {"write-mesh", NULL, RC_OPTION_FLAG, PARAM(write_mesh),
     .help = "also write the built-in head as DIR/head.obj"},
    {"calibration", "C", RC_OPTION_TEXT, PARAM(calibration),
     .help = "to plant: random (default), none, shipped, or a file"},
    {"gain", "NAME=X", RC_OPTION_LIST, FIELD(gains), .help = "plant this gain for a light or a group"},
    {"exposure", "K", RC_OPTION_NUMBER, PARAM(exposure), "plant this exposure", .low = RC_MIN_EXPOSURE,
     .high = RC_MAX_EXPOSURE},
    {"yaw", "DEGREES", RC_OPTION_NUMBER, PARAM(yaw_deg), "plant this yawOffset", .low = -360, .high = 360},
    {"size", "WxH", RC_OPTION_SIZE, PARAM(size), .help = "of the game frames (default 1920x1080)"},
    {"ambient", "A", RC_OPTION_NUMBER, PARAM(ambient), "uniform ambient light in the game (default 0)",
     .low = 0, .high = 100},
    {"quality", NULL, RC_OPTION_CHOICE, PARAM(quality), "of the game frames (default faithful)",
     .choices = rc_quality_names},
    {"intensity", NULL, RC_OPTION_CHOICE, PARAM(switches.intensity),
     "the game's intensity form (default isotropic)", .choices = rc_intensity_names},
    {"cone", NULL, RC_OPTION_CHOICE, PARAM(switches.cone), "the game's cone reading (default full)",
     .choices = rc_cone_names},
    {"burst", "N", RC_OPTION_INTEGER, PARAM(burst), "game frames in each capture, with V swaying (default 1)",
     .low = 1, .high = RC_SYNTH_MAX_BURST},
    {"rendered-with", "C", RC_OPTION_TEXT, PARAM(rendered_with),
     .help = "the Studio's calibration: shipped (default), none, or a file"},
    {"studio-size", "WxH", RC_OPTION_SIZE, PARAM(studio_size),
     .help = "of the Studio's frames (default 990x648)"},
    {"yaws", "LIST", RC_OPTION_LIST, FIELD(yaws),
     .help = "trial yaws, from the solos' own (default -20,-10,0,10,20), or none"},
    {"solo-yaws", "LIST", RC_OPTION_NUMBERS, FIELD(solo_yaws),
     "more solos, at these degrees from their own yaw", .low = -180, .high = 180},
    {"variants", NULL, RC_OPTION_FLAG, PARAM(variants),
     .help = "the Studio's frame for each intensity form and cone reading"},
    {"other-v", NULL, RC_OPTION_FLAG, PARAM(other_v),
     .help = "solos of another head, and a before frame of the game's"},
    {"samples", "N", RC_OPTION_INTEGER, PARAM(samples), "1 or 4 for each pixel (default 4)", .low = 1,
     .high = 4},
    {"imperfect", NULL, RC_OPTION_FLAG, PARAM(imperfect),
     .help = "everything below, at realistic amounts drawn from the seed"},
    {"menu", NULL, RC_OPTION_FLAG, PARAM(menu), .help = "V off-centre before a red menu"},
    FLAW("grain", "CODES", RC_FLAW_GRAIN, "film grain's standard deviation, in 8-bit codes"),
    FLAW("slip", "PIXELS", RC_FLAW_SLIP, "rms error of each landmark"),
    FLAW("pose", "DEGREES", RC_FLAW_POSE, "how far the idle tilts V"),
    FLAW("turn-error", "DEGREES", RC_FLAW_TURN_ERROR, "standard deviation of a stated turn that is not 0"),
    FLAW("tint", "0..1", RC_FLAW_TINT, "warmer or cooler skin in the game"),
    FLAW("makeup", "0..1", RC_FLAW_MAKEUP, "blush, eye shadow and lipstick in the game"),
    FLAW("glow", "0..1", RC_FLAW_GLOW, "light that spreads under the skin into the shadows"),
    FLAW("light-colour", "0..0.5", RC_FLAW_LIGHT_COLOUR, "error in each channel of the lights' colours"),
    FLAW("fringe", "0..1", RC_FLAW_FRINGE, "strands of hair that hang differently in the game"),
    {0},
};

static rc_status parse_gains(rc_synth_params *params, rc_arena *arena, rc_words words, rc_error *err)
{
    rc_named_gain *gains;
    RC_ALLOC(gains, arena, words.count, err);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *equals = strrchr(word, '=');
        if (!equals || !rc_text_number(&gains[i].gain, equals + 1))
            return rc_fail(err, RC_ERR_USAGE, "--gain: \"%s\" is not NAME=NUMBER, such as Main_Face=1.4",
                           word);
        gains[i].name = rc_arena_printf(arena, "%.*s", (int)(equals - word), word);
        if (!gains[i].name)
            return rc_fail_memory(err);
    }
    params->gains = gains;
    params->gain_count = words.count;
    return RC_OK;
}

static rc_status parse_yaws(rc_synth_params *params, rc_arena *arena, rc_words words, rc_error *err)
{
    if (words.count == 1 && rc_text_equal(words.items[0], "none"))
        words.count = 0;
    double *yaws_deg;
    RC_ALLOC(yaws_deg, arena, words.count, err);
    for (size_t i = 0; i < words.count; i++)
        if (!rc_text_number(&yaws_deg[i], words.items[i]))
            return rc_fail(err, RC_ERR_USAGE, "--yaws: \"%s\" is not a number", words.items[i]);
    params->trial_yaws_deg = yaws_deg;
    params->trial_yaw_count = words.count;
    return RC_OK;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const synth_settings *settings = data;
    rc_synth_params params = settings->params;
    params.seed = (uint64_t)settings->seed;
    params.solo_yaws_deg = settings->solo_yaws.items;
    params.solo_yaw_count = settings->solo_yaws.count;
    params.progress = call->progress;
    RC_TRY(parse_gains(&params, &call->arena, settings->gains, err));
    if (settings->yaws.count > 0)
        RC_TRY(parse_yaws(&params, &call->arena, settings->yaws, err));
    rc_synth_result planted;
    RC_TRY(rc_synth_write(&planted, &params, err));
    rc_synth_report_write(&call->out, &params, &planted);
    return RC_OK;
}

const rc_command rc_cmd_synth = {
    .name = "synth",
    .summary = "Draw a whole capture session from a planted calibration",
    .details =
        "DIR gets game frames, Studio folders, regions, session.json and truth.json, which holds the answer\n"
        "that a fit should find.\n\n"
        "  rigcal synth -o trial --seed 7 --imperfect\n"
        "  rigcal fit trial/session.json",
    .options = options,
    .defaults = &(const synth_settings){.params = RC_SYNTH_DEFAULTS, .seed = 1},
    .settings_size = sizeof(synth_settings),
    .run = run,
};
