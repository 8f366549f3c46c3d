#include "commands/fit/notes.h"

#include "capture/survey.h"
#include "commands/fit/problem.h"
#include "commands/fit/wording.h"
#include "fit/assumptions.h"

static rc_status note_fit(rc_refit *refit, rc_error *err)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_rig *rig = &refit->session->rig;
    if (fit->disturbances[RC_DISTURBANCE_AMBIENT].evident)
        RC_TRY(rc_refit_note(
            refit, err,
            "The game's frames have an even ambient light of about %.2f, which was set aside. The "
            "table has no field for it, so the Studio's shadows will stay darker.",
            fit->ambient.value));
    const rc_disturbance_fit *ambient = &fit->disturbances[RC_DISTURBANCE_AMBIENT];
    if (!ambient->evident && !refit->params.ambient && ambient->size > RC_LIKELY_SDS * ambient->sd)
        RC_TRY(rc_refit_note(refit, err,
                             "The game's frames may have an even ambient light of about %.2f. The intervals "
                             "allow for it, and --ambient sets it aside.",
                             ambient->size));
    const rc_disturbance_fit *gamma = &fit->disturbances[RC_DISTURBANCE_GAMMA];
    if (!gamma->evident && refit->evidence->albedo_known &&
        fabs(gamma->size) > rc_max(RC_LIKELY_SDS * gamma->sd, RC_LEAST_GAMMA * 3 / 4))
        RC_TRY(rc_refit_note(refit, err,
                             "The game's frames may have %s contrast than the LUT gives. The intervals allow "
                             "for it; check that the game's gamma is 1.00.",
                             gamma->size > 0 ? "more" : "less"));
    if (fit->disturbances[RC_DISTURBANCE_VIGNETTE].evident)
        RC_TRY(rc_refit_note(refit, err,
                             "The game's frames darken toward their corners. That vignette was set aside."));
    for (const rc_confounded *pair = fit->confounded; pair < fit->confounded + fit->confounded_count; pair++)
        RC_TRY(rc_refit_note(
            refit, err,
            "%s and %s are confounded (correlation %.2f): their sum is known better than either. A "
            "capture at another turn would help.",
            rc_light_set_name(rig, pair->a), rc_light_set_name(rig, pair->b), pair->correlation));
    if (fit->anchors)
        RC_TRY(rc_refit_note(
            refit, err,
            "No held light fixes the scale, so a prior does: on average, weighted by their light, "
            "these keep their old gains: %s.",
            rc_refit_list_lights(refit, fit->anchors)));
    if (fit->colour_disagrees)
        RC_TRY(rc_refit_note(
            refit, err,
            "The fits in RGB and in luminance disagree, so the intervals are wider. A light's colour "
            "or the skin's shading differs from the Studio's%s.",
            refit->params.colours ? "" : "; try --colours"));
    return RC_OK;
}

static rc_status note_capture(rc_refit *refit, size_t c, rc_error *err)
{
    const rc_sighting *sighting = &refit->survey->sightings[c];
    const rc_evidence *evidence = &refit->evidence[c];
    const char *name = sighting->capture->name;
    const double yaw_deg = refit->fit.calibration.yaw_offset_deg,
                 rig_deg = 10 * round((yaw_deg - evidence->turn_deg) / 10) + 0.0;
    if (rc_max(evidence->measured_from_deg - yaw_deg, yaw_deg - evidence->measured_to_deg) >
        RC_LEAST_TELLING_YAW_DEG / 4)
        RC_TRY(rc_refit_note(
            refit, err,
            "%s: the rig's yaw, %.0f°, is not between trial frames, so the shadows there come from "
            "the face's shape alone. For a sharper fit, draw the Studio's frames with --yaws %g,%g,%g.",
            name, yaw_deg - evidence->turn_deg, rig_deg - 10, rig_deg, rig_deg + 10));
    if (sighting->faded)
        RC_TRY(rc_refit_note(
            refit, err,
            "%s: %zu of the burst's %zu frames were averaged. %s is brighter or darker than the "
            "rest, as in a fade, and was set aside.",
            name, sighting->frames, sighting->capture->game_count, sighting->faded));
    if (sighting->signs.lossy)
        RC_TRY(rc_refit_note(refit, err, "%s: a frame is JPEG, which is lossy; PNG is safer.", name));
    if (sighting->bounded > RC_BOUNDED_SLACK)
        RC_TRY(rc_refit_note(
            refit, err,
            "%s: %.0f %% of the skin is clipped or on the grade's toe, and only bounds the light.", name,
            100 * sighting->bounded));
    return RC_OK;
}

static rc_status note_faces(rc_refit *refit, rc_error *err)
{
    const rc_survey *survey = refit->survey;
    for (const rc_face_source *source = survey->sources; source < survey->sources + survey->source_count;
         source++)
        if (!source->face.albedo_known)
            RC_TRY(rc_refit_note(
                refit, err,
                "%s stands in for V, so her own shape and skin are not known. For a sharper fit, "
                "draw her in the Studio with " RC_STUDIO_COMMAND ".",
                source->origin == RC_FROM_HEAD ? "The built-in head" : "A mesh with no texture"));
    if (!rc_evidence_has_albedo(refit->evidence, refit->session->capture_count))
        RC_TRY(rc_refit_note(refit, err,
                             "The exposure keeps its old value: with the skin's albedo unknown, a "
                             "brighter exposure and a lighter skin look the same."));
    if (refit->session->bare && !refit->params.session.rig && survey->sources->origin == RC_FROM_HEAD)
        RC_TRY(rc_refit_note(refit, err,
                             "V is taken to be female, which no screenshot alone can confirm. For a male V "
                             "this table is wrong: fit again with --rig male."));
    return RC_OK;
}

rc_status rc_refit_add_notes(rc_refit *refit, rc_error *err)
{
    if (!refit->params.studio_method)
        RC_TRY(note_fit(refit, err));
    RC_TRY(note_faces(refit, err));
    for (size_t i = 0; i < refit->survey->note_count; i++)
        RC_TRY(rc_refit_note(refit, err, "%s", refit->survey->notes[i]));
    for (size_t i = 0; i < refit->session->note_count; i++)
        RC_TRY(rc_refit_note(refit, err, "%s", refit->session->notes[i]));
    for (size_t c = 0; c < refit->session->capture_count; c++)
        RC_TRY(note_capture(refit, c, err));
    return RC_OK;
}
