#include "commands/fit/report/figures.h"

#include "capture/shares.h"
#include "fit/problem.h"

/* Places are only drawn, and there are many. A figure that is printed is left for the page to round. */
static double brief(double px)
{
    return round(px * 100) / 100;
}

static void put_box(rc_json_writer *json, const char *key, rc_box box)
{
    rc_json_put_numbers(json, key,
                        (const double[]){brief(box.x0), brief(box.y0), brief(box.x1), brief(box.y1)}, 4);
}

static void put_shares(rc_json_writer *json, const char *key, const rc_refit *refit, size_t capture,
                       size_t cell, const rc_calibration *calibration)
{
    double shares[RC_MAX_LIGHTS];
    rc_linear_rgb linear[RC_MAX_LIGHTS];
    const size_t count = refit->session->rig.light_count;
    rc_region_light(linear, refit->survey, refit->evidence, capture, cell);
    rc_light_shares(shares, linear, calibration->gains, count);
    rc_json_put_numbers(json, key, shares, count);
}

/* The named boxes, with their shares, or else the cells that were fitted. */
static void put_cells(rc_json_writer *json, const rc_refit *refit, size_t capture, bool named)
{
    const rc_footprints *cells = &refit->survey->sightings[capture].footprints;
    const size_t end = named ? cells->region_count : cells->count;
    rc_json_begin_array(json, named ? "regions" : "cells");
    for (size_t i = named ? 0 : cells->region_count; i < end; i++) {
        const rc_cell_error *error = &refit->fit.captures[capture].errors[i];
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", cells->items[i].region);
        put_box(json, "box", cells->items[i].box);
        rc_json_put_number(json, "before", error->before);
        rc_json_put_number(json, "after", error->after);
        rc_json_put_bool(json, "outlier", error->outlier);
        if (named && cells->items[i].count > 0) {
            rc_json_begin_object(json, "shares");
            put_shares(json, "before", refit, capture, i, &refit->session->captures[capture].rendered_with);
            put_shares(json, "after", refit, capture, i, &refit->fit.calibration);
            rc_json_end_object(json);
        }
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static void put_portrait(rc_json_writer *json, const rc_refit *refit, const rc_portrait *portrait)
{
    const rc_regions *regions = &refit->survey->sightings[portrait->capture].regions;
    rc_json_begin_object(json, NULL);
    rc_json_put_number(json, "capture", (double)portrait->capture);
    put_box(json, "window", portrait->window);
    put_cells(json, refit, portrait->capture, false);
    rc_json_begin_array(json, "mask");
    for (const rc_vec2 *at = regions->mask.points; at < regions->mask.points + regions->mask.count; at++)
        rc_json_put_numbers(json, NULL, (const double[]){brief(at->x), brief(at->y)}, 2);
    rc_json_end_array(json);
    rc_json_end_object(json);
}

static void put_captures(rc_json_writer *json, const rc_refit *refit, const rc_review *review)
{
    rc_json_begin_array(json, "captures");
    for (size_t c = 0; c < refit->session->capture_count; c++) {
        const rc_sighting *sighting = &refit->survey->sightings[c];
        rc_json_begin_object(json, NULL);
        rc_json_put_number(json, "rms", review->capture_rms[c]);
        rc_json_put_bool(json, "other_v", sighting->capture->before != NULL);
        rc_json_put_bool(json, "own_skin", sighting->face->albedo_known);
        rc_json_put_number(json, "cell_count",
                           (double)(sighting->footprints.count - sighting->footprints.region_count));
        put_cells(json, refit, c, true);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    rc_json_begin_array(json, "portraits");
    for (size_t p = 0; p < review->portrait_count; p++)
        put_portrait(json, refit, &review->portraits[p]);
    rc_json_end_array(json);
    rc_json_put_number(json, "kept_pictures", RC_KEPT_PICTURES);
}

static void put_light_state(rc_json_writer *json, const char *key, const rc_lighting *lighting, size_t l)
{
    rc_json_begin_object(json, key);
    rc_json_put_vec3(json, "from_head", rc_vec3_sub(lighting->lights[l].position_m, lighting->focus_m));
    rc_json_put_number(json, "lux", rc_light_illuminance(&lighting->lights[l], lighting->focus_m));
    rc_json_end_object(json);
}

static void put_lights(rc_json_writer *json, const rc_refit *refit)
{
    const rc_rig *rig = &refit->session->rig;
    rc_lighting before, after;
    rc_lighting_from_rig(&before, rig, &refit->problem->start, (rc_switches){0}, NULL);
    rc_lighting_from_rig(&after, rig, &refit->fit.calibration, (rc_switches){0}, NULL);
    rc_json_begin_array(json, "lights");
    for (size_t l = 0; l < rig->light_count; l++) {
        const char *group = rc_group_names[rc_light_group(rig->lights[l].name)];
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", rig->lights[l].name);
        rc_json_put_string(json, "group", group ? group : "others");
        rc_json_put_numbers(json, "gains",
                            (const double[]){refit->problem->start.gains[l], refit->fit.calibration.gains[l]},
                            2);
        put_light_state(json, "before", &before, l);
        put_light_state(json, "after", &after, l);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static void put_yaw_profile(rc_json_writer *json, const rc_yaw_profile *profile)
{
    rc_json_begin_object(json, "yaw");
    rc_json_put_numbers(json, "measured",
                        (const double[]){profile->measured_from_deg, profile->measured_to_deg}, 2);
    rc_json_begin_array(json, "steps");
    for (const rc_yaw_step *step = profile->steps; step < profile->steps + profile->count; step++)
        if (isfinite(step->rms))
            rc_json_put_numbers(json, NULL, (const double[]){step->yaw_deg, step->rms}, 2);
    rc_json_end_array(json);
    rc_json_end_object(json);
}

void rc_review_put_figures(rc_json_writer *json, const rc_refit *refit, const rc_review *review)
{
    put_lights(json, refit);
    put_yaw_profile(json, &review->yaw_profile);
    put_captures(json, refit, review);
}
