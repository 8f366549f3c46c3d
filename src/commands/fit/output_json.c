#include "commands/fit/output.h"

#include "capture/survey.h"
#include "commands/fit/expect.h"
#include "commands/fit/problem.h"
#include "formats/json/calibration_json.h"
#include <rigcal/rigcal.h>

static void put_interval(rc_json_writer *json, const char *key, rc_interval interval)
{
    if (!isnan(interval.low))
        rc_json_put_numbers(json, key, (const double[]){interval.low, interval.high}, 2);
}

static void put_parts(rc_json_writer *json, const char *key, rc_interval interval)
{
    if (isnan(interval.low))
        return;
    rc_json_begin_object(json, key);
    rc_json_put_number(json, "measured", interval.measured);
    rc_json_put_number(json, "assumed", interval.assumed);
    rc_json_end_object(json);
}

static void put_table(rc_json_writer *json, const char *key, const rc_rig *rig, rc_calibration calibration,
                      bool dated)
{
    if (!dated)
        calibration.fitted[0] = '\0';
    rc_json_begin_object(json, key);
    rc_json_put_calibration(json, rig, &calibration);
    rc_json_end_object(json);
}

static void put_lights(rc_json_writer *json, const char *key, const rc_rig *rig, rc_light_set set)
{
    rc_json_begin_array(json, key);
    for (size_t l = 0; l < rig->light_count; l++)
        if (set & rc_light_bit(l))
            rc_json_put_string(json, NULL, rig->lights[l].name);
    rc_json_end_array(json);
}

static void put_names(rc_json_writer *json, const char *key, rc_names names)
{
    rc_json_begin_array(json, key);
    for (size_t i = 0; i < names.count; i++)
        rc_json_put_string(json, NULL, names.names[i]);
    rc_json_end_array(json);
}

static void put_estimate(rc_json_writer *json, const char *key, rc_estimate estimate)
{
    if (isnan(estimate.value))
        return;
    rc_json_begin_object(json, key);
    rc_json_put_number(json, "value", estimate.value);
    put_interval(json, "interval", estimate.interval);
    rc_json_end_object(json);
}

static void put_values(rc_json_writer *json, const rc_refit *refit)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_rig *rig = &refit->session->rig;
    put_table(json, "calibration", rig, fit->calibration, true);
    rc_json_begin_object(json, "intervals");
    for (size_t l = 0; l < rig->light_count; l++)
        put_interval(json, rig->lights[l].name, fit->gains[l]);
    put_interval(json, "exposure", fit->exposure);
    put_interval(json, "yawOffset", fit->yaw_deg);
    rc_json_end_object(json);
    rc_json_begin_object(json, "half_widths");
    for (size_t l = 0; l < rig->light_count; l++)
        put_parts(json, rig->lights[l].name, fit->gains[l]);
    put_parts(json, "exposure", fit->exposure);
    put_parts(json, "yawOffset", fit->yaw_deg);
    put_parts(json, "ambient", fit->ambient.interval);
    for (int i = 0; i < 2 * RC_GROUP_COUNT; i++)
        put_parts(json, rc_colour_row_name(i / 2, i % 2).text, fit->colours[i / 2][i % 2].interval);
    rc_json_end_object(json);
    put_table(json, "old", rig, refit->problem->start, true);
    if (!isnan(fit->in_luminance.exposure))
        put_table(json, "in_luminance", rig, fit->in_luminance, false);
    rc_json_put_bool(json, "colour_disagrees", fit->colour_disagrees);
    put_estimate(json, "ambient", fit->ambient);
    if (refit->problem->colours) {
        rc_json_begin_object(json, "colours");
        for (int g = 0; g < RC_GROUP_COUNT; g++) {
            rc_json_begin_object(json, rc_group_names[g]);
            put_estimate(json, "R/G", fit->colours[g][0]);
            put_estimate(json, "B/G", fit->colours[g][1]);
            rc_json_end_object(json);
        }
        rc_json_end_object(json);
    }
}

static void put_doubts(rc_json_writer *json, const rc_refit *refit)
{
    const rc_fit_result *fit = &refit->fit;
    const rc_rig *rig = &refit->session->rig;
    put_lights(json, "undetermined", rig, fit->undetermined);
    put_lights(json, "held_but_suspect", rig, fit->suspects);
    rc_json_put_bool(json, "yaw_undetermined", fit->yaw_undetermined);
    put_lights(json, "scale_anchors", rig, fit->anchors);
    rc_json_begin_array(json, "confounded");
    for (const rc_confounded *pair = fit->confounded; pair < fit->confounded + fit->confounded_count;
         pair++) {
        rc_json_begin_object(json, NULL);
        put_names(json, "lights",
                  (rc_names){
                      (const char *[]){rc_light_set_name(rig, pair->a), rc_light_set_name(rig, pair->b)}, 2});
        rc_json_put_number(json, "correlation", pair->correlation);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    rc_json_begin_array(json, "outliers");
    for (const rc_outlier *outlier = refit->outliers; outlier < refit->outliers + refit->outlier_count;
         outlier++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "capture", outlier->capture);
        rc_json_put_string(json, "region", outlier->region);
        rc_json_put_number(json, "cells", (double)outlier->cells);
        rc_json_put_number(json, "error", outlier->error);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    rc_json_begin_array(json, "causes");
    for (const rc_cause *cause = refit->causes; cause < refit->causes + refit->cause_count; cause++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "cause", cause->key);
        rc_json_put_string(json, "verdict", rc_verdict_names[cause->verdict]);
        rc_json_put_string(json, "why", cause->why);
        rc_json_put_string(json, "cure", cause->cure);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    put_names(json, "notes", (rc_names){refit->notes, refit->note_count});
}

static void put_errors(rc_json_writer *json, const rc_refit *refit)
{
    rc_json_begin_object(json, "rms");
    rc_json_put_number(json, "before", refit->fit.rms_before);
    rc_json_put_number(json, "after", refit->fit.rms_after);
    rc_json_put_number(json, "with_shading", refit->fit.rms_left);
    rc_json_end_object(json);
    rc_json_begin_object(json, "held_out");
    rc_json_put_number(json, "before", refit->fit.held_out_before);
    rc_json_put_number(json, "after", refit->fit.held_out_after);
    rc_json_end_object(json);
    rc_json_put_number(json, "cells", (double)refit->fit.cell_count);
    rc_json_begin_array(json, "regions");
    for (const rc_region_error *region = refit->regions; region < refit->regions + refit->region_count;
         region++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "capture", region->capture);
        rc_json_put_string(json, "region", region->region);
        rc_json_put_number(json, "before", region->before);
        rc_json_put_number(json, "after", region->after);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static void put_set_aside(rc_json_writer *json, const rc_fit_result *fit)
{
    static const char *const names[RC_DISTURBANCE_COUNT] = {"ambient", "vignette", "gamma"};
    const rc_shading_fit *shading = &fit->shading;
    rc_json_begin_object(json, "shading");
    rc_json_put_numbers(json, "near_scatter", shading->near_scatter, 3);
    rc_json_put_numbers(json, "far_scatter", shading->far_scatter, 3);
    rc_json_put_numbers(json, "gloss",
                        (const double[]){shading->gloss, shading->sharp_gloss, shading->broad_gloss}, 3);
    rc_json_put_number(json, "contrast", shading->contrast);
    rc_json_put_number(json, "casting", shading->casting);
    rc_json_put_number(json, "bounce", shading->bounce);
    rc_json_put_number(json, "bloom", shading->bloom);
    rc_json_end_object(json);
    rc_json_begin_object(json, "disturbances");
    for (int d = 0; d < RC_DISTURBANCE_COUNT; d++) {
        rc_json_begin_object(json, names[d]);
        rc_json_put_number(json, "size", fit->disturbances[d].size);
        rc_json_put_number(json, "sd", fit->disturbances[d].sd);
        rc_json_put_bool(json, "evident", fit->disturbances[d].evident);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
    rc_json_begin_object(json, "solver");
    rc_json_put_number(json, "steps", fit->steps);
    rc_json_put_string(json, "stop", rc_stop_names[fit->stop]);
    rc_json_end_object(json);
}

static void put_pose(rc_json_writer *json, const rc_sighting *sighting)
{
    const rc_stance *stance = &sighting->stance;
    rc_json_begin_object(json, "landmarks");
    for (size_t i = 0; i < sighting->regions.game.count; i++) {
        const rc_landmark *mark = &sighting->regions.game.items[i];
        rc_json_put_numbers(json, mark->name, (const double[]){mark->at.x, mark->at.y}, 2);
    }
    rc_json_end_object(json);
    rc_json_put_number(json, "turn", stance->turn_deg);
    rc_json_put_number(json, "turn_sd", stance->turn_sd_deg);
    rc_json_put_number(json, "pitch", stance->pitch_deg);
    rc_json_put_number(json, "roll", stance->roll_deg);
    rc_json_put_number(json, "solved_turn", stance->turn_deg);
    rc_json_put_number(json, "solved_distance", stance->distance_m);
    rc_json_put_bool(json, "cropped", stance->cropped);
    rc_json_begin_object(json, "alignment");
    rc_json_put_number(json, "moved_mm", sighting->moved_mm);
    rc_json_put_number(json, "match", sighting->match);
    rc_json_end_object(json);
}

static void put_capture(rc_json_writer *json, const rc_refit *refit, size_t c)
{
    const rc_sighting *sighting = &refit->survey->sightings[c];
    const rc_face_source *source = refit->survey->source_of[c];
    const rc_capture_fit *fit = &refit->fit.captures[c];
    rc_json_begin_object(json, NULL);
    rc_json_put_string(json, "name", sighting->capture->name);
    rc_json_put_string(json, "game", sighting->capture->game[0]);
    put_pose(json, sighting);
    rc_json_put_number(json, "level", fit->level);
    rc_json_put_numbers(json, "tint", fit->tint, 3);
    rc_json_put_number(json, "yaw", fit->yaw_deg);
    rc_json_put_string(json, "face", rc_face_origin_names[source->origin]);
    if (source->origin == RC_FROM_SOLOS) {
        rc_json_put_number(json, "solo_yaw", source->studio.home.yaw_deg);
        rc_json_put_number(json, "solo_mismatch", source->findings.mismatch);
        rc_json_put_number(json, "trial_yaws", (double)source->studio.other_count);
    }
    rc_json_put_number(json, "scatter", fit->scatter);
    rc_json_put_number(json, "strands", sighting->covered);
    rc_json_put_number(json, "clipped", sighting->bounded);
    rc_json_put_number(json, "frames", (double)sighting->frames);
    rc_json_put_bool(json, "lossy", sighting->signs.lossy);
    if (refit->fold_count > 0) {
        const rc_fold *fold = &refit->folds[c % refit->fold_count];
        rc_json_begin_object(json, "left_out");
        rc_json_put_number(json, "error", fold->error);
        put_table(json, "calibration", &refit->session->rig, fold->calibration, false);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}

static void put_comparison(rc_json_writer *json, const rc_comparison *comparison)
{
    rc_json_begin_object(json, "compare");
    rc_json_put_string(json, "summary", comparison->summary);
    rc_json_begin_array(json, "models");
    for (const rc_rival *rival = comparison->rivals; rival < comparison->rivals + comparison->count;
         rival++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "model", rival->name);
        rc_json_put_number(json, "error", rival->error);
        rc_json_put_number(json, "behind", rival->behind);
        rc_json_put_number(json, "behind_sd", rival->behind_sd);
        rc_json_put_bool(json, "tied_with_best", rival->tied);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    rc_json_end_object(json);
}

static void put_settings(rc_json_writer *json, const rc_refit *refit)
{
    const rc_refit_params *params = &refit->params;
    const rc_encodings encodings = rc_survey_encodings(refit->session, &params->survey);
    rc_json_begin_object(json, "settings");
    rc_json_put_string(json, "session", refit->session->path);
    rc_json_put_string(json, "game", refit->session->settings);
    rc_json_put_string(json, "rig", refit->session->rig_name);
    put_names(json, "free",
              params->free.count ? params->free : (rc_names){(const char *[]){"key", "fills"}, 2});
    put_names(json, "hold", params->hold);
    rc_json_put_string(json, "mesh", params->survey.mesh);
    rc_json_put_string(json, "lut_in", rc_encoding_names[encodings.in]);
    rc_json_put_string(json, "lut_out", rc_encoding_names[encodings.out]);
    rc_json_put_bool(json, "luminance", params->luminance);
    rc_json_put_bool(json, "boxes", params->survey.boxes);
    rc_json_put_bool(json, "ambient", params->ambient);
    rc_json_put_bool(json, "colours", params->colours);
    rc_json_put_bool(json, "studio_method", params->studio_method);
    rc_json_end_object(json);
}

void rc_fit_write_json(FILE *stream, const rc_refit *refit, const rc_comparison *comparison,
                       const rc_sha256 *hashes)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "version", 1);
    rc_json_put_string(&json, "rigcal", RC_VERSION);
    rc_json_put_string(&json, "verdict", rc_verdict_names[refit->verdict]);
    rc_json_put_string(&json, "summary", refit->summary);
    put_values(&json, refit);
    if (refit->expected)
        rc_expectation_put(&json, refit->expected);
    put_doubts(&json, refit);
    put_errors(&json, refit);
    if (!refit->params.studio_method)
        put_set_aside(&json, &refit->fit);
    rc_json_begin_array(&json, "captures");
    for (size_t c = 0; c < refit->session->capture_count; c++)
        put_capture(&json, refit, c);
    rc_json_end_array(&json);
    if (comparison)
        put_comparison(&json, comparison);
    put_settings(&json, refit);
    if (hashes) {
        rc_json_begin_array(&json, "inputs");
        for (size_t i = 0; i < refit->survey->input_count; i++) {
            rc_json_begin_object(&json, NULL);
            rc_json_put_string(&json, "file", refit->survey->inputs[i]);
            rc_json_put_string(&json, "sha256", hashes[i].hex);
            rc_json_end_object(&json);
        }
        rc_json_end_array(&json);
    }
    rc_json_end_object(&json);
}
