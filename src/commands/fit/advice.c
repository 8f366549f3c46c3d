/* What a fit means, in words. */
#include "commands/fit/steps.h"

#include <stdarg.h>

const char *const rc_verdict_names[] = {"good", "rough", "poor", NULL};

/* An interval this wide is a rough answer: relative to the gain, or to 0.5 if that is more; and in degrees.
 */
static const double ROUGH_GAIN = 0.25, ROUGH_YAW_DEG = 4;
/* With an rms error above these, the lights explain the face only roughly, or not at all. Two renderers
 * differ by 0.04, and real frames under the Studio's best table by 0.15. */
static const double ROUGH_RMS = 0.08, POOR_RMS = 0.25;
/* Captures of two Vs have differed by 14 % in level. */
static const double MOST_LEVEL_SPREAD = 1.3;

__attribute__((format(printf, 3, 4))) static rc_status note(rc_refit *refit, rc_error *err,
                                                            const char *format, ...)
{
    if (refit->note_count == RC_MAX_NOTES)
        return RC_OK;
    rc_error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    refit->notes[refit->note_count] = rc_arena_printf(&refit->arena, "%s", text.message);
    return refit->notes[refit->note_count++] ? RC_OK : rc_fail_memory(err);
}

static rc_error list_lights(const rc_rig *rig, rc_light_set set)
{
    rc_error list = {""};
    for (size_t l = 0; l < rig->light_count; l++)
        if (set & rc_light_bit(l))
            rc_error_set(&list, "%s%s%s", list.message, list.message[0] ? ", " : "", rig->lights[l].name);
    return list;
}

static rc_status advise_on_lights(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_rig *rig = &refit->session->rig;
    if (fit->rms_after > ROUGH_RMS)
        RC_TRY(note(refit, err,
                    "Much of the error remains. Something held may be wrong, or the game's grade or shading "
                    "differs from the Studio's; --compare ranks the likely causes."));
    if (fit->suspects)
        RC_TRY(note(refit, err,
                    "These held lights seem to differ from their old gains: %s. The free ones were bent to "
                    "make up for that, so the intervals are wide; fit again with --free all.",
                    list_lights(rig, fit->suspects).message));
    if (fit->undetermined)
        RC_TRY(note(
            refit, err,
            "Undetermined, and left at the old gain: %s. They give the measured regions too little light of "
            "their own; a capture with V turned toward them, or boxes where they fall, would help.",
            list_lights(rig, fit->undetermined).message));
    for (const rc_confounded *pair = fit->confounded; pair < fit->confounded + fit->confounded_count; pair++)
        RC_TRY(note(refit, err,
                    "%s and %s are confounded (correlation %.2f): their sum is known better than either. A "
                    "capture at another turn would help.",
                    rc_light_set_name(rig, refit->problem.free[pair->a]),
                    rc_light_set_name(rig, refit->problem.free[pair->b]), pair->correlation));
    if (fit->anchors)
        RC_TRY(note(refit, err,
                    "No held light fixes the scale, so a prior does: on average, weighted by their light, "
                    "these keep their old gains: %s.",
                    list_lights(rig, fit->anchors).message));
    if (fit->colour_disagrees)
        RC_TRY(note(refit, err,
                    "The fits in RGB and in luminance disagree, so the intervals are wider. A light's colour "
                    "or the skin's shading differs from the Studio's; try --colours."));
    return RC_OK;
}

static rc_status advise_on_yaw(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    if (fit->yaw_undetermined)
        RC_TRY(note(refit, err, "The yaw is held: the captures do not determine it (the fit went to %.0f°).",
                    fit->yaw_tried_deg));
    for (size_t c = 0; !(refit->problem.hold_yaw && refit->problem.yaw_choice_count == 0) &&
                       c < refit->survey.capture_count;
         c++) {
        const rc_evidence *evidence = &refit->survey.evidence[c];
        const double yaw_deg = fit->yaw_tried_deg - evidence->turn_deg,
                     middle_deg = 5 * round(rc_clamp(yaw_deg, -180, 180) / 5) + 0.0;
        if (!(yaw_deg > evidence->measured_from_deg && yaw_deg < evidence->measured_to_deg))
            RC_TRY(note(refit, err,
                        "%s: the rig's yaw, %.0f°, is not between trial frames, so shadows were taken not to "
                        "move. For a sharper fit, render the Studio with --yaws %g,%g,%g.",
                        refit->session->captures[c].name, yaw_deg, middle_deg - 10, middle_deg,
                        middle_deg + 10));
    }
    return RC_OK;
}

static rc_status advise_on_captures(rc_refit *refit, rc_error *err)
{
    double dimmest = INFINITY, brightest = 0;
    bool any_unturned = false;
    for (size_t c = 0; c < refit->survey.capture_count; c++) {
        const rc_capture_survey *capture = &refit->survey.surveys[c];
        const char *name = capture->capture->name;
        dimmest = rc_min(dimmest, refit->fit.captures[c].level);
        brightest = rc_max(brightest, refit->fit.captures[c].level);
        any_unturned |= refit->survey.evidence[c].turn_sd_deg < 2;
        if (refit->survey.evidence[c].share_sd > 0)
            RC_TRY(note(refit, err,
                        "%s: the solos' strengths do not match \"rendered_with\" (%.0f %% apart), so the "
                        "gains' intervals are wide. Check that it is the table that the Studio had on, and "
                        "that the Studio's switches were at their defaults.",
                        name, 100 * capture->solo_mismatch));
        if (capture->lossy)
            RC_TRY(note(refit, err, "%s: a frame is JPEG, which is lossy; PNG is safer.", name));
        if (capture->flagged_fraction > 0.25)
            RC_TRY(note(refit, err,
                        "%s: %.0f %% of the skin is clipped or outside the grade's range, and was left out.",
                        name, 100 * capture->flagged_fraction));
        if (capture->refinement.match_before < 0.4 && !capture->refinement.kept)
            RC_TRY(note(refit, err,
                        "%s: the two frames share little detail, so the alignment rests on the landmarks "
                        "alone; check them.",
                        name));
    }
    if (brightest > MOST_LEVEL_SPREAD * dimmest)
        RC_TRY(note(refit, err,
                    "The captures' skin levels differ by %.0f %%, and the exposure is their geometric mean; "
                    "check each one's V, LUT and \"rendered_with\".",
                    100 * (brightest / dimmest - 1)));
    if (!any_unturned && !refit->problem.hold_yaw)
        RC_TRY(note(refit, err,
                    "The yaw is known no better than V's turn. A capture in the default pose, V not rotated, "
                    "would help."));
    if (refit->survey.capture_count == 1)
        RC_TRY(note(refit, err,
                    "With one capture, the exposure includes any difference in skin between the game's V and "
                    "the Studio's. A second capture would check it."));
    return RC_OK;
}

static bool is_rough(const rc_refit *refit)
{
    const rc_fit_result *fit = &refit->fit;
    bool rough = fit->suspects || fit->rms_after > ROUGH_RMS || refit->problem.plain ||
                 fit->yaw_undetermined || fit->undetermined ||
                 fit->yaw_deg.high - fit->yaw_deg.low > 2 * ROUGH_YAW_DEG;
    for (size_t l = 0; l < refit->session->rig.light_count; l++)
        rough = rough || fit->gains[l].high - fit->calibration.gains[l] >
                             ROUGH_GAIN * rc_max(fit->calibration.gains[l], 0.5);
    return rough;
}

rc_status rc_refit_advise(rc_refit *refit, rc_error *err)
{
    static const char *const leads[] = {
        "The captures determine the table well",
        "The captures determine the table only in part, so read the intervals and notes",
        "The lights do not explain these captures, so do not use this table",
    };
    const rc_fit_result *fit = &refit->fit;
    refit->verdict = fit->rms_after > POOR_RMS ? RC_VERDICT_POOR
                     : is_rough(refit)         ? RC_VERDICT_ROUGH
                                               : RC_VERDICT_GOOD;
    refit->summary = rc_arena_printf(
        &refit->arena, "%s: the typical error in the face's light goes from %.1f %% to %.1f %%.",
        leads[refit->verdict], 100 * fit->rms_before, 100 * fit->rms_after);
    if (!refit->summary)
        return rc_fail_memory(err);
    if (refit->problem.plain)
        RC_TRY(note(refit, err,
                    "This is the Studio's own method, for comparing with its records. It can miss the fills "
                    "by more than its intervals say."));
    RC_TRY(advise_on_lights(refit, err));
    RC_TRY(advise_on_yaw(refit, err));
    return advise_on_captures(refit, err);
}
