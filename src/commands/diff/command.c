#include "commands/command.h"

#include "commands/common/session_options.h"
#include "commands/diff/output.h"

typedef struct {
    const char *path;
    rc_session_params session;
} diff_settings;

static const rc_option options[] = {
    {"session", "FOLDER", RC_OPTION_TEXT, offsetof(diff_settings, path),
     .help = "use the rig, regions and solos of this folder of screenshots, or session"},
    RC_SESSION_OPTIONS(offsetof(diff_settings, session)),
    {0},
};

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const diff_settings *settings = data;
    const rc_session_params stated = rc_session_params_for(settings->session, call);
    rc_session *session = NULL;
    if (settings->path) {
        RC_TRY(rc_session_open(&session, settings->path, &stated, err));
        rc_session_show_notes(session);
    } else if (stated.lut || stated.rendered_with || stated.studio_source) {
        return rc_fail(err, RC_ERR_USAGE, "--lut, --rendered-with and --studio-source go with --session");
    }
    const rc_diff_params params = {.from = call->operands.items[0],
                                   .to = call->operands.items[1],
                                   .session = session,
                                   .rig = stated.rig ? stated.rig : "female"};
    rc_diff diff;
    rc_status status = rc_diff_calibrations(&diff, &params, err);
    if (status == RC_OK)
        status = rc_diff_write(&call->out, &diff, err);
    rc_arena_free(&diff.arena);
    rc_session_free(session);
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
    .defaults = &(const diff_settings){0},
    .settings_size = sizeof(diff_settings),
    .run = run,
};
