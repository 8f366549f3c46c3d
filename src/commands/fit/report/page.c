/* Fills pages/report.html. The verdict and the table are markup; the rest is data that the page lays out,
 * typed in pages/report_data.js. */
#include <rigcal/report.h>

#include "capture/shares.h"
#include "commands/fit/output.h"
#include "fit/problem.h"
#include "formats/studio/calibration_file.h"
#include "os/stream.h"
#include "output/html.h"
#include <stdlib.h>

enum { JPEG_QUALITY = 92 };

typedef struct {
    const rc_refit *refit;
    const rc_review *review;
    const rc_comparison *comparison;
} fit_page;

static rc_status write_verdict(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    fputs(rc_verdict_names[((const fit_page *)context)->refit->verdict], stream);
    return RC_OK;
}

static rc_status write_summary(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    rc_html_put_text(stream, ((const fit_page *)context)->refit->summary);
    return RC_OK;
}

/* A poor fit's table is not handed out, here or in a file. */
static rc_status write_table(FILE *stream, const void *context, rc_error *err)
{
    const rc_refit *refit = ((const fit_page *)context)->refit;
    if (refit->verdict == RC_VERDICT_POOR)
        return RC_OK;
    rc_memory_stream memory;
    RC_TRY(rc_memory_stream_open(&memory, err));
    rc_calibration_write_ts(memory.stream, &refit->session->rig, &refit->fit.calibration);
    rc_bytes text;
    RC_TRY(rc_memory_stream_close(&text, &memory, RC_OK, err));
    rc_html_put_text(stream, text.data);
    rc_bytes_free(&text);
    return RC_OK;
}

static rc_status write_faces(FILE *stream, const void *context, rc_error *err)
{
    static const char *const names[RC_PORTRAIT_COUNT] = {"game", "before", "after"};
    const rc_review *review = ((const fit_page *)context)->review;
    for (size_t p = 0; p < review->portrait_count; p++)
        for (int face = 0; face < RC_PORTRAIT_COUNT; face++) {
            fprintf(stream, "\n<img id=\"%s-%zu\" alt=\"\" src=\"", names[face],
                    review->portraits[p].capture);
            RC_TRY(rc_html_put_image(stream, &review->portraits[p].faces[face], JPEG_QUALITY, err));
            fputs("\">", stream);
        }
    return RC_OK;
}

static rc_status write_record(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const fit_page *page = context;
    rc_fit_write_json(stream, page->refit, page->comparison, page->review->hashes);
    return RC_OK;
}

/* The figures are only drawn, and there are many. */
static double brief(double value)
{
    return round(value * 1e4) / 1e4;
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
    for (size_t l = 0; l < count; l++)
        shares[l] = brief(shares[l]);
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
        rc_json_put_number(json, "before", brief(expm1(error->before)));
        rc_json_put_number(json, "after", brief(expm1(error->after)));
        rc_json_put_bool(json, "outlier", error->outlier);
        if (named) {
            rc_json_begin_object(json, "shares");
            put_shares(json, "before", refit, capture, i, &refit->problem->start);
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

static void put_captures(rc_json_writer *json, const fit_page *page)
{
    const rc_refit *refit = page->refit;
    rc_json_begin_array(json, "captures");
    for (size_t c = 0; c < refit->session->capture_count; c++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_number(json, "rms", page->review->capture_rms[c]);
        rc_json_put_bool(json, "other_v", refit->session->captures[c].before != NULL);
        put_cells(json, refit, c, true);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
    rc_json_begin_array(json, "portraits");
    for (size_t p = 0; p < page->review->portrait_count; p++)
        put_portrait(json, refit, &page->review->portraits[p]);
    rc_json_end_array(json);
    rc_json_begin_array(json, "outlier_errors");
    for (size_t i = 0; i < refit->outlier_count; i++)
        rc_json_put_number(json, NULL, brief(expm1(refit->outliers[i].error)));
    rc_json_end_array(json);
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

static void put_yaw_profile(rc_json_writer *json, const fit_page *page)
{
    const rc_yaw_profile *profile = &page->review->yaw_profile;
    rc_json_begin_object(json, "yaw");
    rc_json_put_bool(json, "from_trials", false);
    rc_json_put_numbers(json, "measured",
                        (const double[]){profile->measured_from_deg, profile->measured_to_deg}, 2);
    rc_json_begin_array(json, "steps");
    for (const rc_yaw_step *step = profile->steps; step < profile->steps + profile->count; step++)
        if (isfinite(step->rms))
            rc_json_put_numbers(json, NULL, (const double[]){step->yaw_deg, step->rms}, 2);
    rc_json_end_array(json);
    rc_json_end_object(json);
}

static rc_status write_figures(FILE *stream, const void *context, rc_error *err)
{
    (void)err;
    const fit_page *page = context;
    rc_json_writer json = {.stream = stream, .one_line = true};
    rc_json_begin_object(&json, NULL);
    put_lights(&json, page->refit);
    put_yaw_profile(&json, page);
    put_captures(&json, page);
    rc_json_end_object(&json);
    return RC_OK;
}

rc_status rc_fit_write_page(FILE *stream, const rc_refit *refit, const rc_review *review,
                            const rc_comparison *comparison, rc_error *err)
{
    static const rc_html_slot slots[] = {
        {"verdict", write_verdict},
        {"summary", write_summary},
        {"table", write_table},
        {"faces", write_faces},
        {"record", write_record},
        {"figures", write_figures},
        {0},
    };
    return rc_html_write(stream, "report.html", slots, &(fit_page){refit, review, comparison}, err);
}
