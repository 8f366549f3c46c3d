#include "commands/fit/update.h"

#include "formats/studio/checkout.h"
#include <string.h>

static double merge(double old, double fitted, rc_interval interval)
{
    return isnan(interval.low) ? old : fitted;
}

rc_status rc_table_update_plan(rc_table_update *out, rc_arena *arena, const char *target,
                               const rc_refit *refit, rc_error *err)
{
    const rc_rig *rig = &refit->session->rig;
    const rc_fit_result *fit = &refit->fit;
    RC_TRY(rc_checkout_table(&out->path, target, err));
    RC_TRY(rc_calibration_load(&out->old, rig, out->path.text, err));
    rc_calibration *merged = &out->merged;
    *merged = out->old;
    memcpy(merged->fitted, fit->calibration.fitted, sizeof merged->fitted);
    for (size_t l = 0; l < rig->light_count; l++)
        merged->gains[l] = merge(merged->gains[l], fit->calibration.gains[l], fit->gains[l]);
    merged->exposure = merge(merged->exposure, fit->calibration.exposure, fit->exposure);
    merged->yaw_offset_deg = merge(merged->yaw_offset_deg, fit->calibration.yaw_offset_deg, fit->yaw_deg);
    return rc_calibration_stale_comments(&out->comments, &out->comment_count, arena, out->path.text, rig,
                                         merged, err);
}

static void write_value(const rc_sink *sink, const char *name, double old, double merged, double in_fit)
{
    if (merged != old)
        rc_sink_print(sink, RC_TONE_PLAIN, "  %-16s %g -> %g\n", name, old, merged);
    else if (merged != in_fit)
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "  %-16s %g, kept as it was not fitted; the fit took it to be %g\n", name, old, in_fit);
}

void rc_table_update_write(const rc_sink *sink, const rc_table_update *update, const rc_refit *refit)
{
    const rc_rig *rig = &refit->session->rig;
    const rc_calibration *old = &update->old, *merged = &update->merged, *in_fit = &refit->fit.calibration;
    rc_sink_print(sink, RC_TONE_PLAIN, "Updated %s\n", update->path.text);
    for (size_t l = 0; l < rig->light_count; l++)
        write_value(sink, rig->lights[l].name, old->gains[l], merged->gains[l], in_fit->gains[l]);
    write_value(sink, "exposure", old->exposure, merged->exposure, in_fit->exposure);
    write_value(sink, "yawOffset", old->yaw_offset_deg, merged->yaw_offset_deg, in_fit->yaw_offset_deg);
    if (strcmp(old->fitted, merged->fitted) != 0)
        rc_sink_print(sink, RC_TONE_PLAIN, "  %-16s \"%s\" -> today's date and captures\n", "fitted",
                      old->fitted);
    for (const rc_stale_comment *comment = update->comments;
         comment < update->comments + update->comment_count; comment++)
        rc_sink_print(sink, RC_TONE_PLAIN, "  A comment quotes %g, the old %s: %s\n", comment->value,
                      comment->name, comment->text);
}
