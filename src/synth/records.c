/* A session's text files. */
#include "synth/plan.h"

#include "base/text.h"
#include "formats/json/calibration_json.h"
#include "formats/json/regions_file.h"
#include "formats/json/session_writer.h"
#include "formats/json/template_file.h"
#include "formats/lut/grade_file.h"
#include "os/folder.h"
#include <stdlib.h>
#include <string.h>

void rc_synth_write_truth(FILE *stream, const rc_synth_result *planted)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_calibration(&json, &planted->rig, &planted->truth);
    rc_json_end_object(&json);
}

static void put_capture(rc_json_writer *json, const rc_synth_capture *capture)
{
    const rc_camera *camera = &capture->camera;
    rc_json_begin_object(json, capture->name);
    rc_json_put_string(json, "page", rc_page_names[capture->page]);
    rc_json_put_number(json, "body_turn", capture->body_turn_deg);
    rc_json_put_number(json, "head_turn", capture->body_turn_deg + capture->idle.turn);
    rc_json_put_number(json, "pitch", capture->idle.pitch);
    rc_json_put_number(json, "roll", capture->idle.roll);
    rc_json_put_bool(json, "blink", capture->blink);
    rc_json_put_numbers(json, "size", (const double[]){camera->width, camera->height}, 2);
    rc_json_put_numbers(json, "centre", (const double[]){camera->centre_px.x, camera->centre_px.y}, 2);
    rc_json_begin_object(json, "landmarks");
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        rc_json_put_numbers(json, rc_face_landmark_names[i],
                            (const double[]){capture->landmarks[i].x, capture->landmarks[i].y}, 2);
    rc_json_end_object(json);
    rc_json_end_object(json);
}

void rc_synth_describe(FILE *stream, const rc_synth_params *params, const rc_synth_result *planted)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "seed", (double)params->seed);
    rc_json_begin_object(&json, "calibration");
    rc_json_put_calibration(&json, &planted->rig, &planted->truth);
    rc_json_end_object(&json);
    rc_json_put_number(&json, "ambient", params->ambient);
    rc_json_put_string(&json, "quality", rc_quality_names[params->quality]);
    rc_json_put_string(&json, "intensity", rc_intensity_names[params->switches.intensity]);
    rc_json_put_string(&json, "cone", rc_cone_names[params->switches.cone]);
    rc_json_put_number(&json, "skin", planted->skin_tone);
    rc_json_put_number(&json, "gamma", params->gamma);
    rc_json_put_number(&json, "fade", params->fade);
    rc_json_put_bool(&json, "limited_range", params->limited_range);
    rc_json_begin_object(&json, "imperfections");
    for (size_t i = 0; i < RC_FLAW_COUNT; i++)
        rc_json_put_number(&json, rc_flaw_kinds[i].name, planted->flaws[i]);
    rc_json_end_object(&json);
    rc_json_begin_object(&json, "captures");
    for (int i = 0; i < planted->capture_count; i++)
        put_capture(&json, &planted->captures[i]);
    rc_json_end_object(&json);
    rc_json_begin_array(&json, "notes");
    for (size_t i = 0; i < planted->mesh_note_count; i++)
        rc_json_put_string(&json, NULL, planted->mesh_notes[i]);
    rc_json_end_array(&json);
    rc_json_end_object(&json);
}

static rc_landmarks named(rc_landmark items[RC_FACE_LANDMARK_COUNT],
                          const rc_vec2 places[RC_FACE_LANDMARK_COUNT])
{
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        snprintf(items[i].name, sizeof items[i].name, "%s", rc_face_landmark_names[i]);
        items[i].at = places[i];
    }
    return (rc_landmarks){items, RC_FACE_LANDMARK_COUNT};
}

static void slip(rc_landmarks *landmarks, const rc_synth_plan *plan, int stream)
{
    rc_random random = rc_synth_random(plan->params->seed, RC_DRAW_SLIPS, stream);
    const double each_way_px = plan->planted->flaws[RC_FLAW_SLIP] * sqrt(0.5);
    for (rc_landmark *mark = landmarks->items; mark < landmarks->items + landmarks->count; mark++) {
        mark->at.x += each_way_px * rc_random_normal(&random);
        mark->at.y += each_way_px * rc_random_normal(&random);
    }
}

static void write_regions(FILE *stream, const void *regions)
{
    rc_regions_write(stream, regions);
}

rc_status rc_synth_write_regions(rc_synth_plan *plan, int index, const rc_camera *studio_camera,
                                 rc_error *err)
{
    const rc_synth_params *params = plan->params;
    const rc_synth_capture *capture = &plan->planted->captures[index];
    rc_vec2 in_studio[RC_FACE_LANDMARK_COUNT];
    rc_synth_project_landmarks(in_studio, params->other_v ? &plan->other_v : &plan->game_v, studio_camera);
    rc_landmark items[2][RC_FACE_LANDMARK_COUNT];
    rc_regions regions = {.game = named(items[0], capture->landmarks), .studio = named(items[1], in_studio)};
    if (params->boxes) {
        rc_template model;
        RC_TRY(rc_template_load(&model, &plan->arena, rc_page_names[capture->page], err));
        RC_TRY(rc_template_place(&regions, &plan->arena, &model, err));
    }
    slip(&regions.game, plan, 2 * index);
    slip(&regions.studio, plan, 2 * index + 1);
    return rc_folder_save(params->folder, rc_synth_own_name(plan, index, "regions.json").text, write_regions,
                          &regions, err);
}

/* A built-in name as it is, and a file by its absolute path, so that the session finds it from anywhere. */
static rc_status reachable(const char **out, rc_arena *arena, const char *name, bool built_in, rc_error *err)
{
    *out = name;
    if (!name || built_in)
        return RC_OK;
    rc_path typed, absolute;
    RC_TRY(rc_path_resolve(&typed, NULL, name, err));
    RC_TRY(rc_path_absolute(&absolute, typed.text, err));
    *out = rc_arena_printf(arena, "%s", absolute.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status keep(const char **out, rc_arena *arena, rc_path name, rc_error *err)
{
    *out = rc_arena_printf(arena, "%s", name.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

/* A trial frame at that yaw shows it, and with no stated turn it is the table's own. */
static bool needs_solo_yaw(const rc_synth_plan *plan, int index, bool turn_stated)
{
    double yaws_deg[RC_SYNTH_MAX_YAWS];
    for (size_t i = rc_synth_trial_yaws(yaws_deg, plan, index); i > 0; i--)
        if (yaws_deg[i - 1] == rc_synth_solo_yaw(plan, index))
            return false;
    return turn_stated;
}

static rc_status outline_capture(rc_capture_entry *entry, rc_synth_plan *plan, int index, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    const rc_synth_capture *capture = &plan->planted->captures[index];
    const bool turn_stated = params->state_turns || params->orbited;
    const char **game;
    RC_ALLOC(game, &plan->arena, params->burst, err);
    *entry = (rc_capture_entry){
        .name = capture->name,
        .game = game,
        .game_count = (size_t)params->burst,
        .page = rc_page_names[capture->page],
        .turn_deg = turn_stated ? capture->asked_turn_deg : NAN,
        .solo_yaw_deg = rc_synth_solo_yaw(plan, index),
        .has_solo_yaw = needs_solo_yaw(plan, index, turn_stated),
    };
    for (int i = 0; i < params->burst; i++)
        RC_TRY(keep(&game[i], &plan->arena, rc_synth_game_name(plan, index, i), err));
    if (params->other_v)
        RC_TRY(keep(&entry->before, &plan->arena, rc_synth_own_name(plan, index, "before.png"), err));
    if (params->game_lut)
        RC_TRY(reachable(&entry->game_lut, &plan->arena, params->game_lut,
                         rc_grade_is_built_in(params->game_lut), err));
    RC_TRY(keep(&entry->studio, &plan->arena, rc_synth_studio_name(plan, index), err));
    return keep(&entry->regions, &plan->arena, rc_synth_own_name(plan, index, "regions.json"), err);
}

static const char *encoding_name(rc_encoding encoding)
{
    return encoding == RC_ENCODING_UNSTATED ? NULL : rc_encoding_names[encoding];
}

static void write_session(FILE *stream, const void *session)
{
    rc_session_write(stream, session);
}

rc_status rc_synth_write_session(rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    rc_capture_entry captures[RC_SYNTH_MAX_CAPTURES];
    rc_session_outline session = {
        .rig = &plan->planted->rig,
        .lut_in = encoding_name(params->encodings.in),
        .lut_out = encoding_name(params->encodings.out),
        .settings = "Synthetic frames from rigcal synth; truth.json holds the planted calibration",
        .rendered_with = &plan->planted->rendered_with,
        .captures = captures,
        .capture_count = (size_t)plan->planted->capture_count,
    };
    const bool shipped_rig = rc_text_equal(params->rig, "female") || rc_text_equal(params->rig, "male");
    RC_TRY(reachable(&session.rig_name, &plan->arena, params->rig, shipped_rig, err));
    RC_TRY(reachable(&session.lut, &plan->arena, params->lut, rc_grade_is_built_in(params->lut), err));
    for (int i = 0; i < plan->planted->capture_count; i++)
        RC_TRY(outline_capture(&captures[i], plan, i, err));
    return rc_folder_save(params->folder, "session.json", write_session, &session, err);
}
