#include "commands/common/shot_options.h"

#include "commands/rig/output.h"

extern const rc_command rc_rig_import_command;

typedef struct {
    rc_shot_source source;
    bool visibility;
    rc_region_choice regions;
} rig_settings;

#define FIELD(name) offsetof(rig_settings, name)
static const rc_option options[] = {
    RC_RIG_OPTIONS(FIELD(source)),
    {"visibility", NULL, RC_OPTION_FLAG, FIELD(visibility),
     .help = "also the fraction of rays from each region that reach each light; the options below serve it"},
    RC_SCENE_OPTIONS(FIELD(source)),
    {"size", "WxH", RC_OPTION_SIZE, FIELD(source.size),
     .help = "of the picture that rays start from (default 990x648)"},
    {"regions", "FILE", RC_OPTION_TEXT, FIELD(regions.regions),
     .help = "a capture's regions, in place of the template"},
    {"patches", "FILE", RC_OPTION_TEXT, FIELD(regions.patches),
     .help = "boxes in that picture, in place of the template"},
    {0},
};

static rc_status report(const rig_settings *settings, rc_call *call, rc_loaded_shot *loaded, rc_error *err)
{
    rc_shot_source source = settings->source;
    source.rig = call->operands.count ? call->operands.items[0] : "female";
    RC_TRY(settings->visibility ? rc_shot_load(loaded, &source, err)
                                : rc_shot_load_lights(loaded, &source, err));
    rc_region_choice choice = settings->regions;
    choice.template_name = source.page == RC_PAGE_HAIR ? "hair" : "face";
    rc_region_visibility visibility;
    if (settings->visibility)
        RC_TRY(rc_region_visibility_measure(&visibility, &call->arena, &loaded->shot, &choice, err));
    return rc_rig_report_write(&call->out,
                               &(rc_rig_report){&loaded->rig, &loaded->shot.calibration, source.calibration,
                                                source.switches, settings->visibility ? &visibility : NULL},
                               err);
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const rig_settings *settings = data;
    const rc_region_choice *regions = &settings->regions;
    if (regions->regions && regions->patches)
        return rc_fail(err, RC_ERR_USAGE, "give either --regions or --patches, not both");
    if (!settings->visibility && (regions->regions || regions->patches || settings->source.mesh))
        return rc_fail(err, RC_ERR_USAGE, "--mesh, --regions and --patches need --visibility");
    rc_loaded_shot loaded;
    const rc_status status = report(settings, call, &loaded, err);
    rc_loaded_shot_free(&loaded);
    return status;
}

const rc_command rc_cmd_rig = {
    .name = "rig",
    .operands = "[RIG]",
    .summary = "Print each light's illuminance and share at the head",
    .details =
        "RIG is female (default), male, a built-in setup or a file. Illuminance leaves out colour, surface\n"
        "angle and shadows.\n\n  rigcal rig --visibility --yaw 10",
    .most_operands = 1,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const rig_settings){.source = {RC_SHOT_SOURCE_FIELDS, .render = {RC_RENDER_FIELDS}}},
    .settings_size = sizeof(rig_settings),
    .run = run,
    .subcommands = (const rc_command *const[]){&rc_rig_import_command, NULL},
};
