#include "formats/json/session_file.h"
#include "formats/studio/calibration_file.h"
#include <stdlib.h>

static rc_status fill(rc_session *session, const char *path, const rc_session_params *params, rc_error *err)
{
    rc_session_params stated = *params;
    stated.studio_source = NULL;
    RC_TRY(rc_session_read(session, &(bool){false}, path, &stated, err));
    if (!params->rendered_with)
        return RC_OK;
    RC_TRY(rc_calibration_load(&session->rendered_with, &session->rig, params->rendered_with, err));
    for (size_t c = 0; c < session->capture_count; c++)
        session->captures[c].rendered_with = session->rendered_with;
    session->rendered_with_source = rc_arena_printf(&session->arena, "%s", params->rendered_with);
    return session->rendered_with_source ? RC_OK : rc_fail_memory(err);
}

rc_status rc_session_open(rc_session **out, const char *path, const rc_session_params *params, rc_error *err)
{
    *out = NULL;
    rc_session *session = calloc(1, sizeof *session);
    if (!session)
        return rc_fail_memory(err);
    const rc_status status = fill(session, path, params, err);
    if (status == RC_OK)
        *out = session;
    else
        rc_session_free(session);
    return status;
}
