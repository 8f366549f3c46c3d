#include "commands/fit/report/handout.h"

#include "commands/fit/expect.h"
#include "commands/fit/verdict.h"
#include "formats/studio/table_lights.h"

/* What --update would make of `target`. One that cannot be read says nothing: a checkout may have been named
 * for its LUT alone. */
static rc_handout handout_for(const char *target, const rc_refit *refit)
{
    rc_handout handout = {RC_OFFER_TABLE, .kept = refit->fit.calibration};
    rc_table_update update;
    rc_arena arena = {0};
    rc_error ignored;
    if (target && rc_table_update_plan(&update, &arena, target, refit, &ignored) == RC_OK) {
        const bool same = rc_calibration_same_values(&update.merged, &refit->fit.calibration);
        handout = (rc_handout){same ? RC_OFFER_TABLE : RC_OFFER_UPDATE, update.path, update.merged};
    }
    rc_arena_free(&arena);
    return handout;
}

rc_handout rc_handout_of(const rc_refit *refit)
{
    const bool poor = refit->verdict == RC_VERDICT_POOR;
    if (!rc_refit_stands(refit))
        return (rc_handout){poor ? RC_OFFER_POOR : RC_OFFER_UNEXPECTED, .kept = refit->fit.calibration};
    const rc_session_params *stated = &refit->params.session;
    if (stated->to_update || stated->studio_source)
        return handout_for(stated->to_update ? stated->to_update : stated->studio_source, refit);
    /* The old table's file may have been tuned since the frames were drawn. It may also be only a copy, so it
     * is not named as the place to paste. */
    const rc_handout old = handout_for(refit->session->rendered_with_source, refit);
    return old.offer == RC_OFFER_UPDATE ? old : handout_for(NULL, refit);
}

static void put_if_lost(rc_json_writer *json, const char *name, double kept, double in_fit)
{
    if (kept != in_fit)
        rc_json_put_numbers(json, name, (const double[]){kept, in_fit}, 2);
}

void rc_handout_put(rc_json_writer *json, const rc_handout *handout, const rc_refit *refit)
{
    static const char *const offers[] = {"table", "poor", "unexpected", "update"};
    const rc_calibration *kept = &handout->kept, *in_fit = &refit->fit.calibration;
    const rc_table_lights lights = rc_table_lights_of(&refit->session->rig);
    rc_json_begin_object(json, "handout");
    rc_json_put_string(json, "offer", offers[handout->offer]);
    rc_json_put_string(json, "source", handout->source.text);
    rc_json_put_bool(json, "updated", refit->params.session.to_update != NULL);
    rc_json_put_string(json, "old_table", refit->session->rendered_with_source);
    rc_json_begin_object(json, "lost");
    for (size_t l = 0; l < lights.count; l++)
        put_if_lost(json, lights.names[l], kept->gains[l], in_fit->gains[l]);
    put_if_lost(json, "exposure", kept->exposure, in_fit->exposure);
    put_if_lost(json, "yawOffset", kept->yaw_offset_deg, in_fit->yaw_offset_deg);
    rc_json_end_object(json);
    rc_json_end_object(json);
}
