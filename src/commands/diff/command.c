#include "commands/command.h"

#include "commands/diff/output.h"

#define FIELD(name) offsetof(rc_diff_params, name)
static const rc_option options[] = {
    {"session", "SESSION", RC_OPTION_TEXT, FIELD(session),
     .help = "use this capture session's rig, regions and solos"},
    {"rig", "RIG", RC_OPTION_TEXT, FIELD(rig),
     .help = "with no session: female (default), male, or a rig file"},
    {0},
};

static rc_status run(const void *settings, rc_call *call, rc_error *err)
{
    rc_diff_params params = *(const rc_diff_params *)settings;
    params.from = call->operands.items[0];
    params.to = call->operands.items[1];
    rc_diff diff;
    rc_status status = rc_diff_calibrations(&diff, &params, err);
    if (status == RC_OK)
        status = rc_diff_write(&call->out, &diff, err);
    rc_arena_free(&diff.arena);
    return status;
}

const rc_command rc_cmd_diff = {
    .name = "diff",
    .operands = "A B",
    .summary = "Compare two calibrations, and what the change does to each region's light",
    .details = "A and B are none, shipped, or .json or .ts files. With no session, the regions are those of "
               "the\nbuilt-in head on the face page.",
    .least_operands = 2,
    .most_operands = 2,
    .options = options,
    .defaults = &(const rc_diff_params){.rig = "female"},
    .settings_size = sizeof(rc_diff_params),
    .run = run,
};
