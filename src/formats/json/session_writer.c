#include "formats/json/session_writer.h"

#include "formats/json/calibration_json.h"

static void put_optional(rc_json_writer *json, const char *key, const char *text)
{
    if (text)
        rc_json_put_string(json, key, text);
}

static void put_rendered_with(rc_json_writer *json, const rc_rig *rig, const rc_calibration *table)
{
    if (!table)
        return;
    rc_calibration values = *table;
    values.fitted[0] = '\0';
    rc_json_begin_object(json, "rendered_with");
    rc_json_put_calibration(json, rig, &values);
    rc_json_end_object(json);
}

static void put_capture(rc_json_writer *json, const rc_rig *rig, const rc_capture_entry *capture)
{
    rc_json_begin_object(json, NULL);
    rc_json_put_string(json, "name", capture->name);
    if (capture->game_count == 1) {
        rc_json_put_string(json, "game", capture->game[0]);
    } else {
        rc_json_begin_array(json, "game");
        for (size_t i = 0; i < capture->game_count; i++)
            rc_json_put_string(json, NULL, capture->game[i]);
        rc_json_end_array(json);
    }
    put_optional(json, "studio", capture->studio);
    put_optional(json, "regions", capture->regions);
    put_optional(json, "page", capture->page);
    if (!isnan(capture->turn_deg))
        rc_json_put_number(json, "turn", capture->turn_deg);
    if (capture->has_solo_yaw)
        rc_json_put_number(json, "solo_yaw", capture->solo_yaw_deg);
    put_optional(json, "before", capture->before);
    put_optional(json, "game_lut", capture->game_lut);
    put_rendered_with(json, rig, capture->rendered_with);
    rc_json_end_object(json);
}

void rc_session_write(FILE *stream, const rc_session_outline *session)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "version", 1);
    put_optional(&json, "rig", session->rig_name);
    put_optional(&json, "lut", session->lut);
    put_optional(&json, "lut_in", session->lut_in);
    put_optional(&json, "lut_out", session->lut_out);
    put_optional(&json, "mesh", session->mesh);
    put_optional(&json, "settings", session->settings);
    put_rendered_with(&json, session->rig, session->rendered_with);
    rc_json_begin_array(&json, "captures");
    for (size_t i = 0; i < session->capture_count; i++)
        put_capture(&json, session->rig, &session->captures[i]);
    rc_json_end_array(&json);
    rc_json_end_object(&json);
}
