#include "commands/command.h"

#include "commands/rig/import_output.h"
#include "formats/json/sector_fields.h"
#include "os/file.h"
#include <rigcal/rig.h>
#include <string.h>

typedef struct {
    const char *output, *name, *spawner;
    double head_height_m;
    rc_words ignore;
} import_settings;

#define FIELD(name) offsetof(import_settings, name)
static const rc_option options[] = {
    {"output", "RIG.json", RC_OPTION_TEXT, FIELD(output), "the rig file to write", .letter = 'o',
     .required = true},
    {"name", "NAME", RC_OPTION_TEXT, FIELD(name), .help = "the rig's name (default imported)"},
    {"head-height", "METRES", RC_OPTION_NUMBER, FIELD(head_height_m),
     "of the head slot: 1.62 for a female V (default), 1.67 for a male", .low = 0.5, .high = 3},
    {"spawner", "NODE", RC_OPTION_TEXT, FIELD(spawner),
     .help = "the debug name or NodeIndex of V's spawner, where there are several"},
    {"ignore", "FIELDS", RC_OPTION_LIST, FIELD(ignore),
     .help = "import lights without these fields, such as temperature or EV, which a rig cannot hold"},
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const import_settings *settings = data;
    if (!settings->name[0] || strlen(settings->name) >= RC_NAME_SIZE || strpbrk(settings->name, "\t\r\n"))
        return rc_fail(err, RC_ERR_USAGE, "--name takes 1 to %d bytes on one line", RC_NAME_SIZE - 1);
    rc_sector_choices choices = {.spawner = settings->spawner};
    for (size_t i = 0; i < settings->ignore.count; i++)
        RC_TRY(rc_sector_ignore(&choices.ignored, settings->ignore.items[i], err));
    rc_sector sector;
    RC_TRY(rc_sector_load(&sector, &call->arena, call->operands.items[0], choices, err));
    snprintf(sector.rig.name, sizeof sector.rig.name, "%s", settings->name);
    sector.rig.head_slot_m = (rc_vec3){0, settings->head_height_m, 0};

    rc_output output;
    RC_TRY(rc_output_open(&output, settings->output, err));
    rc_rig_write(output.stream, &sector.rig);
    RC_TRY(rc_output_close(&output, 1, RC_OK, err));
    rc_sector_report_write(&call->out, &sector, settings->output);
    return RC_OK;
}

const rc_command rc_rig_import_command = {
    .name = "import",
    .operands = "SECTOR",
    .summary = "Make a rig file from the spot lights of a WolvenKit sector",
    .details =
        "SECTOR is a .streamingsector.json that holds V's spawner. Each light left out is listed with the\n"
        "reason.\n\n"
        "  rigcal rig import creator.streamingsector.json -o modded.json",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .defaults = &(const import_settings){.name = "imported", .head_height_m = 1.62},
    .settings_size = sizeof(import_settings),
    .run = run,
};
