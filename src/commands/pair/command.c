#include "commands/command.h"

#include "commands/common/comparison_sheet.h"
#include "commands/common/lut_options.h"
#include "commands/pair/output.h"

typedef struct {
    const char *game, *regions, *template_name, *overlay, *json;
    rc_words studio;
    rc_lut_choice lut;
} pair_settings;

#define FIELD(name) offsetof(pair_settings, name)
static const rc_option options[] = {
    {"game", "FRAME", RC_OPTION_TEXT, FIELD(game), "the game's screenshot", .required = true},
    {"studio", "FRAME...", RC_OPTION_TEXTS, FIELD(studio), "one or more Studio frames from one camera",
     .required = true},
    RC_LUT_OPTIONS(FIELD(lut), "the grade of all the frames", true),
    {"regions", "FILE", RC_OPTION_TEXT, FIELD(regions),
     "landmarks, boxes and mask, as rigcal pick saves them", .required = true},
    {"template", "T", RC_OPTION_TEXT, FIELD(template_name),
     .help = "for a file with landmarks alone: face (default), hair or a file"},
    {"overlay", "PNG", RC_OPTION_TEXT, FIELD(overlay),
     .help = "draw the regions and the pixel classes on each frame"},
    {"json", "FILE", RC_OPTION_TEXT, FIELD(json), .help = "also write the results there as JSON"},
    {0},
};

static rc_status write_files(const pair_settings *settings, const rc_pair *pair, rc_error *err)
{
    rc_output outputs[2] = {0};
    rc_status status = RC_OK;
    if (settings->json)
        status = rc_output_open(&outputs[0], settings->json, err);
    if (settings->json && status == RC_OK)
        status = rc_pair_report_write(&(rc_sink){outputs[0].stream, RC_FORMAT_JSON, false}, pair, err);
    if (settings->overlay && status == RC_OK)
        status =
            rc_comparison_sheet_write(&outputs[1], settings->overlay, &pair->comparison, pair->frames, err);
    return rc_output_close(outputs, RC_COUNT(outputs), status, err);
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const pair_settings *settings = data;
    const rc_pair_params params = {
        .game = settings->game,
        .studio = settings->studio.items,
        .studio_count = settings->studio.count,
        .regions = settings->regions,
        .template_name = settings->template_name,
        .lut = settings->lut.name,
        .encodings = settings->lut.encodings,
        .surroundings = settings->overlay != NULL,
    };
    rc_pair pair;
    rc_status status = rc_pair_run(&pair, &params, err);
    if (status == RC_OK)
        status = write_files(settings, &pair, err);
    if (status == RC_OK)
        status = rc_pair_report_write(&call->out, &pair, err);
    rc_pair_free(&pair);
    return status;
}

const rc_command rc_cmd_pair = {
    .name = "pair",
    .summary = "Compare a game frame with Studio frames in scene-linear light",
    .details =
        "Gives each box's luminance over the forehead's, the rms error of the Studio's ratios, and how the\n"
        "mask divides into lit, band and shadow. Exposure cancels out of every ratio.\n\n"
        "  rigcal pair --game game.png --studio studio/creator-yaw*.png --lut grade.bin \\\n"
        "      --regions regions.json --overlay pair.png",
    .prints = RC_PRINTS_REPORT,
    .options = options,
    .defaults = &(const pair_settings){.template_name = "face", .lut = RC_LUT_CHOICE(NULL)},
    .settings_size = sizeof(pair_settings),
    .run = run,
};
