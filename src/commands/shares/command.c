#include "commands/common/lut_options.h"

#include "commands/shares/output.h"

static const rc_option options[] = {
    RC_ENCODING_OPTIONS(0),
    {0},
};

static rc_status write_shares(const rc_session *session, const rc_encodings *encodings, rc_call *call,
                              rc_error *err)
{
    rc_survey_params params = RC_SURVEY_DEFAULTS;
    params.encodings = *encodings;
    params.shares_only = true;
    params.progress = call->progress;
    rc_survey survey;
    RC_TRY(rc_survey_session(&survey, session, &params, err));
    const rc_status status = rc_shares_write(&call->out, &survey, &session->rig, err);
    rc_survey_free(&survey);
    return status;
}

static rc_status run(const void *settings, rc_call *call, rc_error *err)
{
    rc_session *session;
    RC_TRY(rc_session_load(&session, call->operands.items[0], err));
    const rc_status status = write_shares(session, settings, call, err);
    rc_session_free(session);
    return status;
}

const rc_command rc_cmd_shares = {
    .name = "shares",
    .operands = "SESSION",
    .summary = "Split each region's light into per-light shares, from the Studio's solos",
    .details = "linear is scene-linear RGB per unit gain and exposure. share is the light's part of the "
               "region's\nluminance under the calibration that the Studio drew with.",
    .least_operands = 1,
    .most_operands = 1,
    .prints = RC_PRINTS_ROWS,
    .options = options,
    .defaults = &(const rc_encodings)RC_ENCODINGS_UNSTATED,
    .settings_size = sizeof(rc_encodings),
    .run = run,
};
