#include "cli/command.h"

#include <rigcal/formats/calibration_file.h>
#include <rigcal/formats/rig_file.h>
#include <rigcal/report/rig_report.h>

extern const rc_command rc_rig_import_command;

typedef struct {
    const char *calibration;
    double yaw_deg; /* NaN: the calibration's */
    rc_switches switches;
} rig_settings;

#define FIELD(name) offsetof(rig_settings, name)
static const rc_option options[] = {
    {"calibration", "C", RC_OPTION_TEXT, FIELD(calibration),
     .help = "none (default), shipped, or a .json or .ts file"},
    {"yaw", "DEGREES", RC_OPTION_NUMBER, FIELD(yaw_deg),
     "the rig's absolute yaw, in place of the calibration's", .low = -360, .high = 360},
    {"intensity", NULL, RC_OPTION_CHOICE, FIELD(switches.intensity),
     "how lumens become candela (default isotropic)", .choices = rc_intensity_names},
    {"cone", NULL, RC_OPTION_CHOICE, FIELD(switches.cone),
     "whether stored angles are full or half angles (default full)", .choices = rc_cone_names},
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const rig_settings *settings = data;
    rc_rig rig;
    RC_TRY(rc_rig_load(&rig, call->operands.count ? call->operands.items[0] : "female", err));
    rc_calibration calibration;
    RC_TRY(rc_calibration_load(&calibration, &rig, settings->calibration, err));
    if (!isnan(settings->yaw_deg))
        calibration.yaw_offset_deg = settings->yaw_deg;
    return rc_rig_report_write(
        &call->out, &(rc_rig_report){&rig, &calibration, settings->calibration, settings->switches}, err);
}

const rc_command rc_cmd_rig = {
    .name = "rig",
    .operands = "[RIG]",
    .summary = "Print each light's illuminance and share at the head",
    .details = "RIG is female (default), male, or a rig file. Illuminance leaves out colour, surface angle "
               "and shadows.",
    .most_operands = 1,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const rig_settings){.calibration = "none", .yaw_deg = NAN},
    .settings_size = sizeof(rig_settings),
    .run = run,
    .subcommands = (const rc_command *const[]){&rc_rig_import_command, NULL},
};
