#include "commands/command.h"

#include "commands/check/output.h"
#include "commands/common/comparison_sheet.h"
#include "commands/common/lut_options.h"
#include <rigcal/rig.h>

typedef struct {
    rc_check_params params;
    rc_lut_choice lut;
    const char *overlay;
} check_settings;

#define FIELD(name) offsetof(check_settings, name)
static const rc_option options[] = {
    {"game", "FRAME", RC_OPTION_TEXT, FIELD(params.game), "the game's screenshot", .required = true},
    {"studio", "FRAME", RC_OPTION_TEXT, FIELD(params.studio), "the Studio's frame of the same V",
     .required = true},
    {"patches", "FILE", RC_OPTION_TEXT, FIELD(params.patches), .help = "the boxes, as a patch file"},
    {"regions", "FILE", RC_OPTION_TEXT, FIELD(params.regions),
     .help = "or as a regions file, such as rigcal pick saves"},
    {"template", "T", RC_OPTION_TEXT, FIELD(params.template_name),
     .help = "for regions with landmarks alone: face (default), hair or a file"},
    RC_LUT_OPTIONS(FIELD(lut), "the grade of both frames; the exposure, hue and skin marks need it", false),
    {"k", "EXPOSURE", RC_OPTION_NUMBER, FIELD(params.exposure),
     "the exposure that the Studio drew with (default: the shipped one)", .low = RC_MIN_EXPOSURE,
     .high = RC_MAX_EXPOSURE},
    {"repeat", "FRAME", RC_OPTION_TEXT, FIELD(params.repeat),
     .help = "a second screenshot, which should equal the first"},
    {"overlay", "PNG", RC_OPTION_TEXT, FIELD(overlay), .help = "draw the boxes on each frame"},
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const check_settings *settings = data;
    rc_check_params params = settings->params;
    params.lut = settings->lut.name;
    params.encodings = settings->lut.encodings;
    params.surroundings = settings->overlay != NULL;
    rc_check check;
    rc_status status = rc_check_run(&check, &params, err);
    if (status == RC_OK && settings->overlay) {
        rc_output output = {0};
        status = rc_comparison_sheet_write(&output, settings->overlay, &check.comparison, NULL, err);
        status = rc_output_close(&output, 1, status, err);
    }
    if (status == RC_OK)
        status = rc_check_report_write(&call->out, &check, err);
    call->exit_code = rc_check_failed(&check);
    rc_check_free(&check);
    return status;
}

const rc_command rc_cmd_check = {
    .name = "check",
    .summary = "Judge a Studio frame against a game frame by the protocol's pass marks",
    .details =
        "Fits the exposure on the forehead, regrades the Studio's patches to it, and judges every mark that\n"
        "the patches allow. Exits with 1 when a mark fails.\n\n"
        "  rigcal check --game game.png --studio creator-all.png --patches patches.json \\\n"
        "      --lut grade.bin --k 0.53",
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const check_settings){.params = {.template_name = "face", .exposure = NAN},
                                        .lut = RC_LUT_CHOICE(NULL)},
    .settings_size = sizeof(check_settings),
    .run = run,
};
