#include "commands/common/lut_options.h"

#include "base/text.h"
#include "colour/grade.h"
#include "commands/lut/output.h"
#include "formats/lut/lut_file.h"
#include <rigcal/error.h>

/* One struct serves every subcommand; each table fills its part. */
typedef struct {
    rc_lut_choice lut, to;
    double exposure, to_exposure; /* the second is NaN for the same as the first */
    rc_numbers greys;
    const char *output, *flags;
    int edge;
    bool timing, every_colour;
} lut_settings;

static const lut_settings defaults = {RC_LUT_CHOICE(NULL), RC_LUT_CHOICE(NULL), .exposure = 1,
                                      .to_exposure = NAN};

#define FIELD(name) offsetof(lut_settings, name)
// clang-format off
#define SETTINGS .defaults = &defaults, .settings_size = sizeof(lut_settings)
#define EXPOSURE_OPTION(name, field, text) {name, "K", RC_OPTION_NUMBER, FIELD(field), text, .low = 1e-6, .high = 1e6}
#define OUTPUT_OPTION(text, is_required) \
    {"output", "FILE", RC_OPTION_TEXT, FIELD(output), text, .letter = 'o', .required = (is_required)}
#define FLAGS_OPTION \
    {"flags", "PNG", RC_OPTION_TEXT, FIELD(flags), .help = "also draw clipped pixels red, flat ones green, unreachable ones blue"}
#define TIMING_OPTION {"timing", NULL, RC_OPTION_FLAG, FIELD(timing), .help = "report the transform's speed on a picture"}
// clang-format on

static rc_status read_colour(rc_lut_rgb *out, const char *const *words, double low, double high,
                             rc_error *err)
{
    for (int c = 0; c < 3; c++)
        if (!rc_text_number(&out->rgb[c], words[c]) || out->rgb[c] < low || out->rgb[c] > high)
            return rc_fail(err, RC_ERR_USAGE, "\"%s\" is not a number from %g to %g", words[c], low, high);
    return RC_OK;
}

static rc_status run_info(const void *data, rc_call *call, rc_error *err)
{
    const lut_settings *settings = data;
    rc_lut_info info = {.name = call->operands.items[0]};
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, &info.form, info.name, err));
    rc_grade *grade = NULL;
    RC_TRY(rc_grade_create(&grade, &lut, settings->lut.encodings, err));
    rc_error objection;
    if (rc_grade_check_encodings(grade, settings->lut.encodings, &objection) != RC_OK)
        info.objection = objection.message;
    info.grade = grade;
    info.inspection = rc_inspect_grade(grade, settings->every_colour);
    rc_lut_info_write(&call->out, &info);
    rc_grade_free(grade);
    return RC_OK;
}

static const rc_command info_command = {
    .name = "info",
    .operands = "LUT",
    .summary = "Print a LUT's size and range, and how much of it can be inverted",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const rc_option[]){
            {"every-colour", NULL, RC_OPTION_FLAG, FIELD(every_colour),
             .help = "invert all 8-bit colours, not one in 64"},
            RC_ENCODING_OPTIONS(FIELD(lut.encodings)),
            {0},
        },
    SETTINGS,
    .run = run_info,
};

static rc_status run_grey(const void *data, rc_call *call, rc_error *err)
{
    const lut_settings *settings = data;
    double usual[] = {0.05, 0.10, 0.18, 0.30, 0.50, 1, 2};
    const rc_numbers greys = settings->greys.count ? settings->greys : (rc_numbers){usual, RC_COUNT(usual)};
    rc_grade *grade = NULL;
    RC_TRY(rc_grade_load(&grade, call->operands.items[0], settings->lut.encodings, err));
    const rc_status status =
        rc_lut_greys_write(&call->out, grade, greys.items, greys.count, settings->exposure, err);
    rc_grade_free(grade);
    return status;
}

static const rc_command grey_command = {
    .name = "grey",
    .operands = "LUT",
    .summary = "Print how scene greys show on the screen",
    .least_operands = 1,
    .most_operands = 1,
    .prints = RC_PRINTS_ROWS,
    .options =
        (const rc_option[]){
            {"greys", "LIST", RC_OPTION_NUMBERS, FIELD(greys),
             "scene greys (default 0.05,0.1,0.18,0.3,0.5,1,2)", .high = 1e6},
            EXPOSURE_OPTION("exposure", exposure, "multiplies the greys (default 1)"),
            RC_ENCODING_OPTIONS(FIELD(lut.encodings)),
            {0},
        },
    SETTINGS,
    .run = run_grey,
};

static rc_status run_sample(const void *data, rc_call *call, rc_error *err)
{
    (void)data;
    rc_lut_rgb input;
    RC_TRY(read_colour(&input, call->operands.items + 1, -1e12, 1e12, err));
    rc_lut lut;
    RC_TRY(rc_lut_load(&lut, NULL, call->operands.items[0], err));
    rc_lut_sample_write(&call->out, input, rc_lut_sample(&lut, input));
    rc_lut_free(&lut);
    return RC_OK;
}

static const rc_command sample_command = {
    .name = "sample",
    .operands = "LUT R G B",
    .summary = "Print the file's own table at one input, with no encoding applied",
    .details = "The input is clamped to the file's domain. The output is not clamped.",
    .least_operands = 4,
    .most_operands = 4,
    .options = (const rc_option[]){{0}},
    SETTINGS,
    .run = run_sample,
};

static rc_status run_picture(const lut_settings *settings, rc_picture_side from, rc_picture_side to,
                             rc_call *call, rc_error *err)
{
    if (!settings->output)
        return rc_fail(err, RC_ERR_USAGE,
                       "a picture needs -o FILE for the result; a colour is three numbers");
    const rc_grade_picture_params params = {call->operands.items[0], settings->output, from, to,
                                            settings->flags};
    rc_grade_picture_result result;
    RC_TRY(rc_grade_picture(&result, &params, err));
    if (result.above_white)
        rc_cli_note("%s: %zu pixels are above 1 and were clipped; write .exr to keep them", params.output,
                    result.above_white);
    rc_lut_picture_write(&call->out, &params, &result, settings->timing);
    return RC_OK;
}

static rc_status run_colour(const lut_settings *settings, bool invert, rc_call *call, rc_error *err)
{
    if (call->operands.count != 3 || settings->output || settings->flags || settings->timing)
        return rc_fail(err, RC_ERR_USAGE, "give either a colour, R G B, or one picture and -o FILE");
    rc_lut_rgb colour;
    RC_TRY(read_colour(&colour, call->operands.items, invert ? 0 : -1e12, invert ? 255 : 1e12, err));
    rc_grade *grade = NULL;
    RC_TRY(rc_grade_load(&grade, settings->lut.name, settings->lut.encodings, err));
    const double *rgb = colour.rgb;
    if (invert)
        rc_lut_inverse_write(&call->out, grade, (rc_srgb){rgb[0] / 255, rgb[1] / 255, rgb[2] / 255},
                             settings->exposure);
    else
        rc_lut_forward_write(&call->out, grade, (rc_linear_rgb){rgb[0], rgb[1], rgb[2]}, settings->exposure);
    rc_grade_free(grade);
    return RC_OK;
}

static const rc_picture_side scene_light = {.exposure = 1};

static rc_picture_side graded(const lut_settings *settings)
{
    return (rc_picture_side){settings->lut.name, settings->lut.encodings, settings->exposure};
}

static rc_status run_apply(const void *settings, rc_call *call, rc_error *err)
{
    return call->operands.count == 1 ? run_picture(settings, scene_light, graded(settings), call, err)
                                     : run_colour(settings, false, call, err);
}

static const rc_command apply_command = {
    .name = "apply",
    .operands = "(R G B | PICTURE -o PNG)",
    .summary = "Grade scene light: a colour, step by step, or a picture",
    .details = "A colour and an OpenEXR picture are scene-linear. A PNG or JPEG is taken as sRGB-encoded "
               "scene light;\n"
               "for a screenshot, which is graded already, use `lut regrade`.\n\n"
               "  rigcal lut apply --lut standin-nova 0.30 0.19 0.15\n"
               "  rigcal lut apply --lut grade.cube --exposure 0.53 creator-all.exr -o graded.png",
    .least_operands = 1,
    .most_operands = 3,
    .options =
        (const rc_option[]){
            RC_LUT_OPTIONS(FIELD(lut), "the grade", true),
            EXPOSURE_OPTION("exposure", exposure, "multiplies the light before the grade (default 1)"),
            OUTPUT_OPTION("the graded picture, an 8-bit PNG", false),
            TIMING_OPTION,
            {0},
        },
    SETTINGS,
    .run = run_apply,
};

static rc_status run_invert(const void *settings, rc_call *call, rc_error *err)
{
    return call->operands.count == 1 ? run_picture(settings, graded(settings), scene_light, call, err)
                                     : run_colour(settings, true, call, err);
}

static const rc_command invert_command = {
    .name = "invert",
    .operands = "(R G B | PICTURE -o EXR)",
    .summary = "Recover scene light from a graded colour, step by step, or a picture",
    .details =
        "A colour is sRGB from 0 to 255. Clipped, flat and unreachable colours get the nearest scene light\n"
        "and are reported.\n\n"
        "  rigcal lut invert --lut standin-nova 152 121 108\n"
        "  rigcal lut invert --lut grade.cube game.png -o game.exr --flags flags.png",
    .least_operands = 1,
    .most_operands = 3,
    .options =
        (const rc_option[]){
            RC_LUT_OPTIONS(FIELD(lut), "the grade that it was shown with", true),
            EXPOSURE_OPTION("exposure", exposure,
                            "the exposure that it was shown with, divided out (default 1)"),
            OUTPUT_OPTION("scene light: .exr, or .png (16-bit sRGB, clipped at 1)", false),
            FLAGS_OPTION,
            TIMING_OPTION,
            {0},
        },
    SETTINGS,
    .run = run_invert,
};

static rc_status run_regrade(const void *data, rc_call *call, rc_error *err)
{
    const lut_settings *settings = data;
    const rc_encodings stated = settings->to.encodings;
    if (!settings->to.name && (stated.in != RC_ENCODING_UNSTATED || stated.out != RC_ENCODING_UNSTATED))
        return rc_fail(err, RC_ERR_USAGE,
                       "--to-in and --to-out describe the LUT of --to, which is not given");
    if (!settings->to.name && isnan(settings->to_exposure))
        return rc_fail(err, RC_ERR_USAGE, "nothing would change; give --to, --to-exposure or both");
    const rc_lut_choice *to = settings->to.name ? &settings->to : &settings->lut;
    const double exposure = isnan(settings->to_exposure) ? settings->exposure : settings->to_exposure;
    return run_picture(settings, graded(settings), (rc_picture_side){to->name, to->encodings, exposure}, call,
                       err);
}

static const rc_command regrade_command = {
    .name = "regrade",
    .operands = "PICTURE -o PNG",
    .summary = "Show a graded picture under another LUT or exposure",
    .details =
        "  rigcal lut regrade game.png --lut nova.dds --to vanilla.xbm.json -o vanilla.png\n"
        "  rigcal lut regrade creator-all.png --lut grade.bin --exposure 0.53 --to-exposure 1 -o k1.png",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const rc_option[]){
            RC_LUT_OPTIONS(FIELD(lut), "the grade that it was shown with", true),
            EXPOSURE_OPTION("exposure", exposure, "the exposure that it was shown with (default 1)"),
            {"to", "LUT", RC_OPTION_TEXT, FIELD(to.name), .help = "the new grade (default: the same)"},
            {"to-in", NULL, RC_OPTION_CHOICE, FIELD(to.encodings.in), "what that takes",
             .choices = rc_encoding_names},
            {"to-out", NULL, RC_OPTION_CHOICE, FIELD(to.encodings.out), "what that gives",
             .choices = rc_encoding_names},
            EXPOSURE_OPTION("to-exposure", to_exposure, "the new exposure (default: the same)"),
            OUTPUT_OPTION("the result, an 8-bit PNG", true),
            FLAGS_OPTION,
            TIMING_OPTION,
            {0},
        },
    SETTINGS,
    .run = run_regrade,
};

static rc_status run_convert(const void *data, rc_call *call, rc_error *err)
{
    const lut_settings *settings = data;
    const rc_lut_convert_params params = {call->operands.items[0], settings->output, settings->lut.encodings,
                                          settings->edge};
    rc_lut_conversion result;
    RC_TRY(rc_lut_convert(&result, &params, err));
    rc_lut_conversion_write(&call->out, &params, &result);
    return RC_OK;
}

static const rc_command convert_command = {
    .name = "convert",
    .operands = "LUT -o FILE",
    .summary = "Write a LUT as XLUT or .cube",
    .details = "The numbers are kept as they are where the form can hold them. XLUT holds only a cube over 0 "
               "to 1, so\n"
               "a 1D table or another domain is resampled. Encodings other than the game's are baked in: the "
               "result\n"
               "is LogC3 to linear, as the Studio expects.",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const rc_option[]){
            OUTPUT_OPTION(".bin for XLUT, or .cube", true),
            {"size", "N", RC_OPTION_INTEGER, FIELD(edge),
             "resample to this edge (64 where resampling is needed)", .low = 2, .high = RC_MAX_LUT_EDGE},
            RC_ENCODING_OPTIONS(FIELD(lut.encodings)),
            {0},
        },
    SETTINGS,
    .run = run_convert,
};

const rc_command rc_cmd_lut = {
    .name = "lut",
    .summary = "Inspect, apply, invert and convert grades",
    .details =
        "A LUT is an XLUT, WolvenKit JSON, DDS or .cube file, or a built-in name: neutral, standin-vanilla,\n"
        "standin-nova, standin-preem or aces. A stand-in shares only its grey axis with the real grades.",
    .subcommands = (const rc_command *const[]){&info_command, &grey_command, &sample_command, &apply_command,
                                               &invert_command, &regrade_command, &convert_command, NULL},
};
