#include "commands/rig/output.h"

#include "formats/json/json_writer.h"
#include <rigcal/scene.h>

static const char *group_name(const rc_spot *spot)
{
    return rc_group_names[rc_light_group(spot->name)];
}

static void put_visibility(rc_json_writer *json, const rc_rig *rig, const rc_region_visibility *visibility)
{
    rc_json_begin_array(json, "regions");
    for (size_t region = 0; region < visibility->count; region++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", visibility->names[region]);
        rc_json_put_number(json, "pixels", (double)visibility->items[region].pixels);
        rc_json_begin_object(json, "visibility");
        for (size_t i = 0; i < rig->light_count; i++)
            rc_json_put_number(json, rig->lights[i].name, visibility->items[region].reaching[i]);
        rc_json_end_object(json);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

static rc_status write_visibility_rows(const rc_sink *sink, const rc_rig *rig,
                                       const rc_region_visibility *visibility, rc_error *err)
{
    static const rc_column columns[] = {
        {.name = "region"}, {.name = "light"}, {"visibility", .type = RC_COLUMN_NUMBER}};
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t region = 0; region < visibility->count; region++)
        for (size_t i = 0; i < rig->light_count; i++)
            rc_rows_add(rows, (const rc_value[]){{.text = visibility->names[region]},
                                                 {.text = rig->lights[i].name},
                                                 {.numbers = {visibility->items[region].reaching[i]}}});
    rc_rows_close(rows);
    return RC_OK;
}

/* The lights' names would not fit across a terminal, so each column has its light's number. */
static rc_status write_visibility_table(const rc_sink *sink, const rc_rig *rig,
                                        const rc_region_visibility *visibility, rc_error *err)
{
    char numbers[RC_MAX_LIGHTS][4];
    rc_column columns[1 + RC_MAX_LIGHTS] = {{.name = "region"}};
    rc_sink_print(sink, RC_TONE_PLAIN, "\nThe fraction of rays that reach each light, whatever its cone\n");
    for (size_t i = 0; i < rig->light_count; i++) {
        snprintf(numbers[i], sizeof numbers[i], "%u", (unsigned)(uint8_t)(i + 1));
        columns[1 + i] = (rc_column){numbers[i], RC_COLUMN_NUMBER, .decimals = 2};
        rc_sink_print(sink, RC_TONE_DIM, "%s %s%s", numbers[i], rig->lights[i].name,
                      i + 1 == rig->light_count ? "\n\n"
                      : i % 5 == 4              ? ",\n"
                                                : ", ");
    }
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, 1 + rig->light_count, false, err));
    for (size_t region = 0; region < visibility->count; region++) {
        rc_value values[1 + RC_MAX_LIGHTS] = {{.text = visibility->names[region]}};
        for (size_t i = 0; i < rig->light_count; i++)
            values[1 + i].numbers[0] = visibility->items[region].reaching[i];
        rc_rows_add(rows, values);
    }
    rc_rows_close(rows);
    return RC_OK;
}

static void write_json(FILE *stream, const rc_rig_report *report, const rc_lighting *lighting,
                       const double *lux, double total)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_string(&json, "rig", report->rig->name);
    rc_json_put_string(&json, "calibration", report->calibration_name);
    rc_json_put_number(&json, "yaw", report->calibration->yaw_offset_deg);
    rc_json_put_string(&json, "intensity", rc_intensity_names[report->switches.intensity]);
    rc_json_put_string(&json, "cone", rc_cone_names[report->switches.cone]);
    rc_json_put_vec3(&json, "head_slot", report->rig->head_slot_m);
    rc_json_begin_array(&json, "lights");
    for (size_t i = 0; i < lighting->light_count; i++) {
        const rc_light *light = &lighting->lights[i];
        rc_json_begin_object(&json, NULL);
        rc_json_put_string(&json, "name", report->rig->lights[i].name);
        rc_json_put_string(&json, "group", group_name(&report->rig->lights[i]));
        rc_json_put_number(&json, "gain", report->calibration->gains[i]);
        rc_json_put_number(&json, "candela", light->candela);
        rc_json_put_number(&json, "illuminance", lux[i]);
        rc_json_put_number(&json, "share", lux[i] / total);
        rc_json_put_bool(&json, "casts", light->casts);
        rc_json_put_vec3(&json, "position", light->position_m);
        rc_json_put_vec3(&json, "axis", light->axis);
        rc_json_end_object(&json);
    }
    rc_json_end_array(&json);
    if (report->visibility)
        put_visibility(&json, report->rig, report->visibility);
    rc_json_end_object(&json);
}

rc_status rc_rig_report_write(const rc_sink *sink, const rc_rig_report *report, rc_error *err)
{
    const rc_rig *rig = report->rig;
    rc_lighting lighting;
    rc_lighting_from_rig(&lighting, rig, report->calibration, report->switches, NULL);
    double lux[RC_MAX_LIGHTS] = {0}, total = 0;
    for (size_t i = 0; i < rig->light_count; i++) {
        lux[i] = rc_light_illuminance(&lighting.lights[i], rig->head_slot_m);
        total += lux[i];
    }
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, report, &lighting, lux, total);
        return RC_OK;
    }
    if (report->visibility && sink->format != RC_FORMAT_TABLE)
        return write_visibility_rows(sink, rig, report->visibility, err);
    if (sink->format == RC_FORMAT_TABLE)
        rc_sink_print(sink, RC_TONE_PLAIN,
                      "Rig %s, calibration %s, yaw %g°, intensity %s, cone %s; lux at the head slot\n\n",
                      rig->name, report->calibration_name, report->calibration->yaw_offset_deg,
                      rc_intensity_names[report->switches.intensity], rc_cone_names[report->switches.cone]);
    static const rc_column columns[] = {
        {.name = "name"},
        {.name = "group"},
        {"gain", RC_COLUMN_NUMBER, .decimals = 3},
        {"candela", RC_COLUMN_NUMBER, .decimals = 2},
        {"illuminance", RC_COLUMN_NUMBER, .decimals = 3},
        {"share", RC_COLUMN_NUMBER, .decimals = 3},
        {"casts", .type = RC_COLUMN_BOOL},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (size_t i = 0; i < rig->light_count; i++)
        rc_rows_add(rows, (const rc_value[]){
                              {.text = rig->lights[i].name},
                              {.text = group_name(&rig->lights[i])},
                              {.numbers = {report->calibration->gains[i]}},
                              {.numbers = {lighting.lights[i].candela}},
                              {.numbers = {lux[i]}},
                              {.numbers = {lux[i] / total}},
                              {.numbers = {lighting.lights[i].casts}},
                          });
    rc_rows_close(rows);
    return report->visibility ? write_visibility_table(sink, rig, report->visibility, err) : RC_OK;
}
