#include "commands/fit/verdict.h"

#include "capture/survey.h"
#include "commands/fit/contradictions.h"
#include "commands/fit/expect.h"
#include "commands/fit/problem.h"
#include "commands/fit/wording.h"
#include "fit/assumptions.h"

const char *const rc_verdict_names[] = {"good", "rough", "poor", NULL};

static rc_status rough(rc_refit *refit, const char *key, const char *why, const char *cure, rc_error *err)
{
    return rc_refit_add_cause(refit, (rc_cause){key, RC_VERDICT_ROUGH, why, cure}, err);
}

/* What narrows the intervals most, of what this session lacks (docs/accuracy.md). */
static const char *what_would_narrow(rc_refit *refit)
{
    double least_deg = INFINITY, most_deg = -INFINITY;
    bool generic = false, beyond = false;
    for (const rc_evidence *one = refit->evidence; one < refit->evidence + refit->session->capture_count;
         one++) {
        const double yaw_deg = refit->fit.yaw_tried_deg;
        least_deg = rc_min(least_deg, one->turn_deg);
        most_deg = rc_max(most_deg, one->turn_deg);
        generic = generic || !one->shape_known;
        beyond = beyond || rc_max(one->measured_from_deg - yaw_deg, yaw_deg - one->measured_to_deg) >
                               RC_LEAST_TELLING_YAW_DEG;
    }
    return generic ? "Draw this V in the Studio, with " RC_STUDIO_COMMAND
                     ", and put that folder beside the screenshots."
           : beyond ? "Draw the Studio's frames again with the trial yaws that the notes name."
           : most_deg - least_deg < 3 * RC_ALIKE_TURN_DEG
               ? "Add screenshots with V turned other ways: above all, one in which she faces the camera."
               : "Add screenshots at further turns, on the face page, with hair that leaves the face free.";
}

static rc_status judge_lights(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_fit_params *problem = refit->problem;
    if (fit->suspects)
        RC_TRY(
            rough(refit, "held_lights",
                  WORDS("These held lights seem to differ from their old gains: %s. The free ones were bent "
                        "to make up for that, so the intervals are wide.",
                        rc_refit_list_lights(refit, fit->suspects)),
                  "Fit again with --free all.", err));
    if (fit->undetermined)
        RC_TRY(rough(refit, "undetermined",
                     WORDS("Undetermined, and left at the old gain: %s. They give the face too little light "
                           "of their own.",
                           rc_refit_list_lights(refit, fit->undetermined)),
                     fit->undetermined & (rc_rig_group(problem->rig, RC_GROUP_KEY) |
                                          rc_rig_group(problem->rig, RC_GROUP_FILLS))
                         ? what_would_narrow(refit)
                         : "Leave them out of --free, or add a screenshot with V turned toward them.",
                     err));
    for (size_t set = 0; set < problem->free_count; set++)
        for (size_t l = 0; l < problem->rig->light_count; l++) {
            const double gain = fit->calibration.gains[l];
            if ((problem->free[set] & rc_light_bit(l)) &&
                fit->gains[l].high - gain > RC_ROUGH_GAIN * rc_max(gain, RC_WEAK_GAIN))
                RC_TRY(rough(refit, "wide_gain",
                             WORDS("The gain of %s is known only from %.2f to %.2f.",
                                   rc_light_set_name(problem->rig, problem->free[set]), fit->gains[l].low,
                                   fit->gains[l].high),
                             what_would_narrow(refit), err));
        }
    return RC_OK;
}

static rc_status judge_precision(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    RC_TRY(judge_lights(refit, err));
    if (fit->yaw_undetermined)
        RC_TRY(rough(
            refit, "yaw_undetermined",
            WORDS("The captures do not determine the yaw (the fit went to %.0f°), so it keeps its old value.",
                  fit->yaw_tried_deg),
            what_would_narrow(refit), err));
    if (fit->yaw_deg.high - fit->yaw_deg.low > 2 * RC_ROUGH_YAW_DEG)
        RC_TRY(rough(refit, "wide_yaw",
                     WORDS("The yaw is known only from %.0f° to %.0f°.", fit->yaw_deg.low, fit->yaw_deg.high),
                     what_would_narrow(refit), err));
    if (fit->yaw_contradicted)
        RC_TRY(rough(
            refit, "held_yaw",
            WORDS("The yaw is held at %g°, and the captures ask for about %.0f°. The gains were bent to make "
                  "up for that, so their intervals are wide.",
                  fit->calibration.yaw_offset_deg, fit->yaw_tried_deg),
            "Fit again without --hold yaw.", err));
    if (fit->rms_left > RC_ROUGH_RMS)
        RC_TRY(rough(refit, "much_left",
                     WORDS("%.0f %% of error remains, even with the differences in shading set aside.",
                           100 * fit->rms_left),
                     refit->evidence->shape_known
                         ? "Check that the Studio's V is the game's; --compare ranks other causes."
                         : what_would_narrow(refit),
                     err));
    if (fit->stop != RC_STOP_SETTLED)
        RC_TRY(rough(refit, "unsettled", WORDS("The solver was still moving after %d steps.", fit->steps),
                     "Free fewer lights, or add screenshots at other turns.", err));
    return RC_OK;
}

rc_status rc_refit_judge(rc_refit *refit, rc_error *err)
{
    static const char *const leads[] = {
        "The captures determine the table well",
        "The captures determine the table only roughly",
        "Do not use this table",
    };
    if (refit->params.studio_method) {
        RC_TRY(rc_refit_add_cause(
            refit,
            (rc_cause){"studio_method", RC_VERDICT_POOR,
                       "This is the Studio's own method, for comparing with its records. It "
                       "can miss the fills by three quarters.",
                       "For a table, fit again without --studio-method."},
            err));
    } else {
        RC_TRY(rc_refit_find_contradictions(refit, err));
        if (refit->verdict != RC_VERDICT_POOR)
            RC_TRY(judge_precision(refit, err));
    }
    refit->summary = WORDS("%s: the typical error in the face's light goes from %.1f %% to %.1f %%.",
                           leads[refit->verdict], 100 * refit->fit.rms_before, 100 * refit->fit.rms_after);
    return refit->summary ? RC_OK : rc_fail_memory(err);
}

bool rc_refit_stands(const rc_refit *refit)
{
    return refit->verdict != RC_VERDICT_POOR && !(refit->expected && refit->expected->missed > 0);
}
