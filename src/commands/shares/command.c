#include "commands/common/lut_options.h"

#include "capture/gather.h"
#include "commands/common/session_options.h"
#include "commands/shares/output.h"

typedef struct {
    rc_session_params session;
    rc_encodings encodings;
} shares_settings;

static const rc_option options[] = {
    RC_SESSION_OPTIONS(offsetof(shares_settings, session)),
    RC_ENCODING_OPTIONS(offsetof(shares_settings, encodings)),
    {0},
};

static rc_status write_shares(const rc_session *session, const rc_encodings *encodings, rc_call *call,
                              rc_error *err)
{
    rc_survey_params params = RC_SURVEY_DEFAULTS;
    params.encodings = *encodings;
    params.progress = call->progress;
    rc_survey survey;
    RC_TRY(rc_survey_session(&survey, session, &params, err));
    rc_evidence *evidence;
    rc_status status = rc_gather_evidence(
        &evidence, &call->arena, &survey,
        &(rc_gather_params){.yaws_deg = &session->rendered_with.yaw_offset_deg, .yaw_count = 1}, err);
    if (status == RC_OK)
        status = rc_shares_write(&call->out, &survey, evidence, err);
    rc_survey_free(&survey);
    return status;
}

static rc_status run(const void *data, rc_call *call, rc_error *err)
{
    const shares_settings *settings = data;
    const rc_session_params params = rc_session_params_for(settings->session, call);
    rc_session *session;
    RC_TRY(rc_session_open(&session, call->operands.items[0], &params, err));
    rc_session_show_notes(session);
    const rc_status status = write_shares(session, &settings->encodings, call, err);
    rc_session_free(session);
    return status;
}

const rc_command rc_cmd_shares = {
    .name = "shares",
    .operands = "FOLDER",
    .summary = "Split each region's light into per-light shares, from the Studio's solos",
    .details = "FOLDER is as for rigcal fit: screenshots and Studio folders, or a session.\n\n"
               "linear is scene-linear RGB per unit gain and exposure. share is the light's part of the "
               "region's\nluminance under the calibration that the Studio drew with.",
    .least_operands = 1,
    .most_operands = 1,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const shares_settings){.encodings = RC_ENCODINGS_UNSTATED},
    .settings_size = sizeof(shares_settings),
    .run = run,
};
