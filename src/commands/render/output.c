#include "commands/render/output.h"

#include "formats/json/calibration_json.h"
#include "os/file.h"
#include <rigcal/rigcal.h>

static void put_run(rc_json_writer *json, const rc_render_report *report)
{
    const rc_shot *shot = report->shot;
    rc_json_put_string(json, "renderer", "rigcal " RC_VERSION);
    rc_json_put_string(json, "rig", shot->rig->name);
    rc_json_put_string(json, "mesh", report->mesh);
    rc_json_put_number(json, "triangles", (double)shot->mesh->triangle_count);
    rc_json_put_string(json, "page", report->page);
    rc_json_put_number(json, "orbit", report->orbit_deg);
    rc_json_put_numbers(json, "size", (const double[]){shot->camera.width, shot->camera.height}, 2);
    rc_json_put_string(json, "calibration", report->calibration);
    rc_json_begin_object(json, "rendered_with");
    rc_json_put_calibration(json, shot->rig, &shot->calibration);
    rc_json_end_object(json);
    rc_json_put_number(json, "yaw", shot->calibration.yaw_offset_deg);
    rc_json_put_string(json, "intensity", rc_intensity_names[shot->switches.intensity]);
    rc_json_put_string(json, "cone", rc_cone_names[shot->switches.cone]);
    rc_json_put_number(json, "ambient", shot->ambient);
    rc_json_put_string(json, "lut", report->lut);
    rc_json_put_string(json, "material", rc_material_names[shot->render.material]);
    rc_json_put_bool(json, "shadows", shot->render.shadows);
    rc_json_put_number(json, "samples", shot->render.samples);
    rc_json_put_string(json, "quality", rc_quality_names[shot->render.quality]);
    const rc_environment *environment = &shot->rig->environment;
    if (environment->prelit)
        rc_json_put_number(json, "shadow_strength",
                           environment->has_shadow_strength ? environment->shadow_strength : NAN);
    rc_json_begin_array(json, "frames");
    for (size_t i = 0; i < report->frames.count; i++)
        rc_json_put_string(json, NULL, report->frames.names[i]);
    rc_json_end_array(json);
    rc_json_put_string(json, "contact_sheet", report->contact_sheet);
    rc_json_begin_array(json, "notes");
    for (size_t i = 0; i < shot->mesh->note_count; i++)
        rc_json_put_string(json, NULL, shot->mesh->notes[i]);
    rc_json_end_array(json);
}

static void write_text(const rc_sink *sink, const rc_render_report *report)
{
    const rc_shot *shot = report->shot;
    rc_sink_print(sink, RC_TONE_PLAIN, "Rig %s, calibration %s, yaw %g°, intensity %s, cone %s, ambient %g\n",
                  shot->rig->name, report->calibration, shot->calibration.yaw_offset_deg,
                  rc_intensity_names[shot->switches.intensity], rc_cone_names[shot->switches.cone],
                  shot->ambient);
    rc_sink_print(sink, RC_TONE_PLAIN, "Mesh %s (%zu triangles), camera %s, orbit %g°, %d x %d, LUT %s\n",
                  report->mesh, shot->mesh->triangle_count, report->page ? report->page : "of the setup",
                  report->orbit_deg, shot->camera.width, shot->camera.height, report->lut);
    rc_sink_print(sink, RC_TONE_PLAIN, "Quality %s, %s material, shadows %s, %s\n",
                  rc_quality_names[shot->render.quality], rc_material_names[shot->render.material],
                  shot->render.shadows ? "on" : "off", shot->render.samples == 1 ? "1 sample" : "4 samples");
    if (shot->rig->environment.has_shadow_strength)
        rc_sink_print(sink, RC_TONE_PLAIN, "Prelit, shadow strength %g\n",
                      shot->rig->environment.shadow_strength);
    else if (shot->rig->environment.prelit)
        rc_sink_print(sink, RC_TONE_PLAIN, "Prelit, shadow strength from the sun's share of the light\n");
    for (size_t i = 0; i < shot->mesh->note_count; i++)
        rc_sink_print(sink, RC_TONE_PLAIN, "Note: %s\n", shot->mesh->notes[i]);
    rc_sink_print(sink, RC_TONE_GOOD, "Wrote %zu frames%s%s and run.json in %s\n", report->frames.count,
                  report->contact_sheet ? ", " : "", report->contact_sheet ? report->contact_sheet : "",
                  report->folder);
    if (report->time)
        rc_sink_print(sink, RC_TONE_PLAIN, "frame_ms %.2f (the first frame took %.2f)\n",
                      report->time->median_ms, report->time->first_ms);
}

void rc_render_report_write(const rc_sink *sink, const rc_render_report *report)
{
    if (sink->format == RC_FORMAT_TABLE) {
        write_text(sink, report);
        return;
    }
    rc_json_writer json = {.stream = sink->stream};
    rc_json_begin_object(&json, NULL);
    put_run(&json, report);
    rc_json_put_string(&json, "folder", report->folder);
    if (report->time) {
        rc_json_put_number(&json, "frame_ms", report->time->median_ms);
        rc_json_put_number(&json, "first_frame_ms", report->time->first_ms);
    }
    rc_json_end_object(&json);
}

rc_status rc_render_report_save(const rc_render_report *report, rc_error *err)
{
    char path[2 * RC_PATH_SIZE];
    snprintf(path, sizeof path, "%s/run.json", report->folder);
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    rc_json_writer json = {.stream = output.stream};
    rc_json_begin_object(&json, NULL);
    put_run(&json, report);
    rc_json_end_object(&json);
    return rc_output_close(&output, 1, RC_OK, err);
}
