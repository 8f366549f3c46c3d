#include "commands/fit/contradictions.h"

#include "capture/survey.h"
#include "commands/fit/wording.h"
#include "fit/assumptions.h"
#include "fit/problem.h"

static const char GRADE_CURE[] =
    "Set the game's gamma to 1.00, turn HDR and any ReShade effects off, check that the LUT is the one that "
    "the game has on (--compare --luts ranks candidates), and take the screenshots again, not from a video.";

static rc_status poor(rc_refit *refit, const char *key, const char *why, const char *cure, rc_error *err)
{
    return rc_refit_add_cause(refit, (rc_cause){key, RC_VERDICT_POOR, why, cure}, err);
}

static rc_status check_capture(rc_refit *refit, size_t c, rc_error *err)
{
    const rc_sighting *sighting = &refit->survey->sightings[c];
    const rc_capture *capture = sighting->capture;
    const rc_stance *stance = &sighting->stance;
    if (sighting->limited_range)
        RC_TRY(poor(refit, "limited_range",
                    WORDS("%s has no code under 16 or over 235, as a video's frame has, though the grade "
                          "reaches black.",
                          capture->game[0]),
                    "Take the screenshot with ReShade or Steam, and not from a recording or a capture card.",
                    err));
    if (stance->turn_contradicted)
        RC_TRY(poor(
            refit, "turn",
            WORDS("Capture \"%s\" states a turn of %g°, and its picture shows about %.0f°.", capture->name,
                  capture->turn_deg, stance->turn_deg),
            "Correct \"turn\", which is positive to V's left, or take it out: it is solved from the picture.",
            err));
    const rc_pose *pose = &sighting->pose;
    if (sighting->face->shape != RC_SHAPE_GENERIC &&
        fabs(pose->widening) > rc_max(RC_MOST_WIDENING, RC_SDS_AT_95 * pose->widening_sd))
        RC_TRY(poor(refit, "stretched",
                    WORDS("V's face in %s is too %s for the face that it is compared with, so the picture is "
                          "stretched or shows another V.",
                          capture->game[0], pose->widening > 0 ? "wide" : "narrow"),
                    "Use the screenshot as it was saved, at a resolution of the screen's own shape, and draw "
                    "the same V in the Studio.",
                    err));
    if (fabs(stance->misplaced_m) > RC_MOST_MISPLACED_M)
        RC_TRY(poor(refit, "height",
                    WORDS("The mesh's face stands %.0f cm %s than %s shows V's in the %s rig.",
                          100 * fabs(stance->misplaced_m), stance->misplaced_m > 0 ? "higher" : "lower",
                          capture->game[0], refit->session->rig.name),
                    "A male V needs --rig male, and a female V --rig female. If the rig is right, pose the "
                    "mesh as the creator does.",
                    err));
    const double *tint = refit->fit.captures[c].tint;
    if (sighting->face->albedo_known &&
        rc_max(fabs(log(tint[0] / tint[1])), fabs(log(tint[2] / tint[1]))) > RC_MOST_TINT)
        RC_TRY(poor(
            refit, "tint",
            WORDS(
                "V's skin in %s has another colour than the face that it is compared with (%.2f, %.2f, %.2f "
                "times), more than two renderers differ by.",
                capture->game[0], tint[0], tint[1], tint[2]),
            "Check that the LUT is the one that the game has on, and that both show the same skin tone.",
            err));
    return RC_OK;
}

static rc_status check_levels(rc_refit *refit, rc_error *err)
{
    const rc_capture_fit *fits = refit->fit.captures, *dimmest = NULL, *brightest = NULL;
    for (size_t c = 0; c < refit->session->capture_count; c++)
        if (refit->evidence[c].albedo_known) {
            dimmest = dimmest && dimmest->level < fits[c].level ? dimmest : &fits[c];
            brightest = brightest && brightest->level > fits[c].level ? brightest : &fits[c];
        }
    if (!dimmest || brightest->level < RC_MOST_LEVEL_SPREAD * dimmest->level)
        return RC_OK;
    const rc_capture *captures = refit->session->captures;
    return poor(
        refit, "levels",
        WORDS("V's skin is %.0f %% brighter in \"%s\" than in \"%s\" under the same light, so no one "
              "exposure suits both.",
              100 * (brightest->level / dimmest->level - 1), captures[brightest - fits].name,
              captures[dimmest - fits].name),
        "Take out a screenshot that caught a fade, shows another V or had other settings; or correct its "
        "LUT or \"rendered_with\".",
        err);
}

rc_status rc_refit_find_contradictions(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    for (size_t c = 0; c < refit->session->capture_count; c++)
        RC_TRY(check_capture(refit, c, err));
    RC_TRY(check_levels(refit, err));
    const rc_disturbance_fit *gamma = &fit->disturbances[RC_DISTURBANCE_GAMMA];
    if (gamma->evident)
        RC_TRY(poor(refit, "gamma",
                    WORDS("The game's frames have %s contrast than the LUT gives, as if their codes were "
                          "raised to the power %.2f.",
                          gamma->size > 0 ? "more" : "less", 1 + gamma->size),
                    GRADE_CURE, err));
    if (fit->other_grade && !gamma->evident)
        RC_TRY(poor(refit, "grade",
                    WORDS("The tones of the game's frames do not follow the LUT (%s), so the game had "
                          "another grade on.",
                          refit->session->captures->game_lut),
                    GRADE_CURE, err));
    if (!(fit->calibration.exposure >= RC_MIN_EXPOSURE && fit->calibration.exposure <= RC_MAX_EXPOSURE))
        RC_TRY(poor(refit, "exposure",
                    WORDS("The captures ask for an exposure of %.3g, outside the Studio's %g to %g.",
                          fit->calibration.exposure, RC_MIN_EXPOSURE, RC_MAX_EXPOSURE),
                    "Check \"rendered_with\" and the LUT.", err));
    if (fit->worse)
        RC_TRY(poor(
            refit, "worse",
            WORDS("On patches of the face that were held out, the new table leaves %.1f %% of error, and the "
                  "old one %.1f %%.",
                  100 * fit->held_out_after, 100 * fit->held_out_before),
            "Keep the old table. Freeing fewer lights, or screenshots at other turns, may give a better one.",
            err));
    if (!(fit->rms_left < RC_POOR_RMS))
        RC_TRY(poor(
            refit, "unexplained",
            WORDS("The rig's lights do not explain these captures: %.0f %% of error remains.",
                  100 * fit->rms_left),
            "Check that the screenshots are from the character creator, that the LUT and the rig are the "
            "game's, and where the landmarks are (rigcal pick).",
            err));
    return RC_OK;
}
