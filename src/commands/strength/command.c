#include "commands/common/shot_options.h"

#include "commands/strength/output.h"
#include "formats/image/frame_file.h"
#include "formats/json/strength_file.h"

typedef struct {
    rc_shot_source source;
    const char *table;
} strength_settings;

#define FIELD(name) offsetof(strength_settings, name)
static const rc_option options[] = {
    {"rig", "SETUP", RC_OPTION_TEXT, FIELD(source.rig), "a prelit setup: street or a file", .required = true},
    RC_SCENE_OPTIONS(FIELD(source)),
    RC_PICTURE_OPTIONS(FIELD(source)),
    {"quality", NULL, RC_OPTION_CHOICE, FIELD(source.render.quality),
     "the level that the picture is nearest to (default enhanced)", .choices = rc_quality_names},
    {"update", "TABLE", RC_OPTION_TEXT, FIELD(table), .help = "store the result in this table of strengths"},
    {0},
};

static rc_status fit_and_store(const strength_settings *settings, rc_call *call, rc_loaded_shot *loaded,
                               const rc_frame *reference, rc_error *err)
{
    rc_shot_source source = settings->source;
    source.size[0] = reference->width;
    source.size[1] = reference->height;
    RC_TRY(rc_shot_load(loaded, &source, err));
    rc_strength_fit fit;
    RC_TRY(rc_strength_fit_to(&fit, &loaded->shot, reference, call->operands.items[0], err));
    if (settings->table && fit.consistent)
        RC_TRY(rc_strength_store(settings->table, loaded->rig.name, round(fit.strength * 1000) / 1000, err));
    else if (settings->table)
        rc_cli_note("%s was left as it is", settings->table);
    rc_strength_report_write(&call->out, &loaded->shot, &fit);
    call->exit_code = !fit.consistent;
    return RC_OK;
}

static rc_status run(const void *settings, rc_call *call, rc_error *err)
{
    rc_frame reference;
    RC_TRY(rc_frame_load(&reference, call->operands.items[0], NULL, err));
    rc_loaded_shot loaded;
    const rc_status status = fit_and_store(settings, call, &loaded, &reference, err);
    rc_loaded_shot_free(&loaded);
    rc_frame_free(&reference);
    return status;
}

const rc_command rc_cmd_strength = {
    .name = "strength",
    .operands = "REFERENCE",
    .summary = "Fit a prelit scene's shadow strength to a reference picture",
    .details = "REFERENCE shows the setup's own view, with the sun's shadows as dark as they should be. "
               "Exits 1 when\n"
               "no one strength suits it.\n\n"
               "  rigcal strength --rig street reference.png --update strengths.json\n"
               "  rigcal render --rig street --quality enhanced --strengths strengths.json -o street",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .defaults =
        &(const strength_settings){
            .source = {RC_SHOT_SOURCE_FIELDS, .render = {RC_RENDER_FIELDS, .quality = RC_QUALITY_ENHANCED}}},
    .settings_size = sizeof(strength_settings),
    .run = run,
};
