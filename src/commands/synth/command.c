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
    rc_numbers turns, solo_yaws;
} synth_settings;

#define FIELD(name) offsetof(synth_settings, name)
#define PARAM(name) offsetof(synth_settings, params.name)
/* The job checks each amount against its own limit. */
#define FLAW(name, value, flaw, help)                                                                        \
    {                                                                                                        \
        name, value, RC_OPTION_NUMBER, PARAM(flaws[flaw]), help, .low = -100, .high = 100                    \
    }
static const rc_option options[] = {
    {"output", "DIR", RC_OPTION_TEXT, PARAM(folder), "the session's folder", .letter = 'o', .required = true},
    {"force", NULL, RC_OPTION_FLAG, PARAM(replace), .help = "replace a session that synth wrote there"},
    {"seed", "N", RC_OPTION_INTEGER, FIELD(seed), "decides the head and all that is random (default 1)",
     .low = 0, .high = INT_MAX},
    {"captures", "N", RC_OPTION_INTEGER, PARAM(capture_count), "how many (default 2, or one for each turn)",
     .low = 1, .high = RC_SYNTH_MAX_CAPTURES},
    {"turns", "LIST", RC_OPTION_NUMBERS, FIELD(turns),
     "the body's degrees to V's left in each capture (default 36, the game's pose)", .low = -45, .high = 45},
    {"state-turns", NULL, RC_OPTION_FLAG, PARAM(state_turns), .help = "write them into the session"},
    {"page", NULL, RC_OPTION_CHOICE, PARAM(page), "of every capture (default: each in turn)",
     .choices = (const char *const[]){"face", "hair", NULL}},
    {"orbited", NULL, RC_OPTION_FLAG, PARAM(orbited),
     .help = "a Studio folder for each capture, drawn from its turn (default turns 0,25,...)"},
    {"boxes", NULL, RC_OPTION_FLAG, PARAM(boxes),
     .help = "the template's boxes and mask in the regions, beside the landmarks"},
    {"bare", NULL, RC_OPTION_FLAG, PARAM(bare),
     .help = "loose screenshots and the LUT, with no session or regions file"},
    {"rig", "RIG", RC_OPTION_TEXT, PARAM(rig), .help = "female (default), male, or a rig file"},
    {"lut", "LUT", RC_OPTION_TEXT, PARAM(lut), .help = "the grade (default standin-nova)"},
    {"game-lut", "LUT", RC_OPTION_TEXT, PARAM(game_lut), .help = "another grade for the game frames"},
    RC_ENCODING_OPTIONS(PARAM(encodings)),
    {"mesh", "FILE", RC_OPTION_TEXT, PARAM(mesh),
     .help = "a head with landmarks, in place of the built-in one"},
    {"any-v", NULL, RC_OPTION_FLAG, PARAM(any_v),
     .help = "any face, skin, makeup and hair colour for the built-in head"},
    {"skin", "0..1", RC_OPTION_NUMBER, PARAM(skin_tone), "its skin, from very light to very dark", .low = 0,
     .high = 1},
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
     .help = "the Studio's table: shipped (default; that of 28 September 2026), none, or a file"},
    {"studio-size", "WxH", RC_OPTION_SIZE, PARAM(studio_size),
     .help = "of the Studio's frames (default 990x648)"},
    {"yaws", "LIST", RC_OPTION_LIST, FIELD(yaws),
     .help = "trial yaws, in degrees from the solos' own, or none (default: the guide's)"},
    {"solo-yaws", "LIST", RC_OPTION_NUMBERS, FIELD(solo_yaws),
     "more solos, at these degrees from their own yaw", .low = -180, .high = 180},
    {"smooth-cones", NULL, RC_OPTION_FLAG, PARAM(smooth_cones),
     .help = "the Studio's frames have its smoothstep cones, and not the game's"},
    {"variants", NULL, RC_OPTION_FLAG, PARAM(variants),
     .help = "the Studio's frame for each intensity form and cone reading"},
    {"other-v", NULL, RC_OPTION_FLAG, PARAM(other_v),
     .help = "solos of another head, and a before frame of the game's"},
    {"samples", "N", RC_OPTION_INTEGER, PARAM(samples), "1 or 4 for each pixel (default 4)", .low = 1,
     .high = 4},
    {"gamma", "G", RC_OPTION_NUMBER, PARAM(gamma), "a mistake: the game's frames have this gamma (default 1)",
     .low = 0.5, .high = 2},
    {"limited-range", NULL, RC_OPTION_FLAG, PARAM(limited_range),
     .help = "a mistake: their codes run from 16 to 235"},
    {"fade", "0..1", RC_OPTION_NUMBER, PARAM(fade),
     "a mistake: the last of them lacks this much of its light", .low = 0, .high = 1},
    {"imperfect", NULL, RC_OPTION_FLAG, PARAM(imperfect),
     .help = "any V, and everything below at realistic amounts drawn from the seed"},
    {"menu", NULL, RC_OPTION_FLAG, PARAM(menu), .help = "V off-centre before a red menu"},
    FLAW("grain", "CODES", RC_FLAW_GRAIN, "film grain's standard deviation, in 8-bit codes"),
    FLAW("slip", "PIXELS", RC_FLAW_SLIP, "rms error of each landmark"),
    FLAW("pose", "DEGREES", RC_FLAW_POSE, "how far the idle turns, nods and tilts the head"),
    FLAW("turn-error", "DEGREES", RC_FLAW_TURN_ERROR,
         "standard deviation of the body's turn about the one asked for"),
    FLAW("tint", "0..1", RC_FLAW_TINT, "warmer or cooler skin in the game"),
    FLAW("makeup", "0..1", RC_FLAW_MAKEUP, "blush, eye shadow and lipstick in the game"),
    FLAW("glow", "0..1", RC_FLAW_GLOW, "a slight blur of the skin, red furthest"),
    FLAW("light-colour", "0..0.5", RC_FLAW_LIGHT_COLOUR, "error in each channel of the lights' colours"),
    FLAW("fringe", "0..1", RC_FLAW_FRINGE, "strands of hair that hang differently in the game"),
    FLAW("hair", "0..1", RC_FLAW_HAIR, "loose hair over a temple, a cheek or an eye, further in the game"),
    FLAW("blink", "0..1", RC_FLAW_BLINK, "the chance that a frame catches the eyes shut"),
    FLAW("smile", "0..1", RC_FLAW_SMILE, "a smile in the game"),
    FLAW("scatter", "MM", RC_FLAW_SCATTER, "how far red light travels under the skin"),
    FLAW("roughness", "X", RC_FLAW_ROUGHNESS, "added to the skin's roughness in the game"),
    FLAW("gloss", "STOPS", RC_FLAW_GLOSS, "stronger or weaker highlights in the game"),
    FLAW("contrast", "X", RC_FLAW_CONTRAST, "the game's albedo is the Studio's to the power of 1 + X"),
    FLAW("casting", "0..1", RC_FLAW_CASTING, "the share of the other lights that cast shadows in the game"),
    FLAW("vignette", "0..1", RC_FLAW_VIGNETTE, "light lost in the frame's corners"),
    FLAW("bloom", "0..0.5", RC_FLAW_BLOOM, "light that the lens spreads"),
    FLAW("sharpen", "0..2", RC_FLAW_SHARPEN, "sharpening, after the grain"),
    FLAW("crop", "0..0.4", RC_FLAW_CROP, "the most that is cut from each side of a frame"),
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
    RC_ALLOC(yaws_deg, arena, words.count + 1, err);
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
    params.turns_deg = settings->turns.items;
    params.turn_count = settings->turns.count;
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
    .details = "DIR gets game frames, a Studio folder, regions, session.json and truth.json, which holds the "
               "answer\n"
               "that a fit should find.\n\n"
               "  rigcal synth -o trial --seed 7 --imperfect\n"
               "  rigcal fit trial/session.json",
    .options = options,
    .defaults = &(const synth_settings){.params = RC_SYNTH_DEFAULTS, .seed = 1},
    .settings_size = sizeof(synth_settings),
    .run = run,
};
