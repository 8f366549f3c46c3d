/* The session's folder and its text files. */
#include "synth/plan.h"

#include "base/text.h"
#include "formats/json/calibration_json.h"
#include "formats/json/regions_file.h"
#include "formats/json/session_writer.h"
#include "formats/lut/grade_file.h"
#include "os/folder.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MARKER "synth.json" /* tells a synthetic session from one of real screenshots */
static const char *const own_files[] = {
    "session.json",  "head.obj",      "head.mtl",      "head.landmarks.json",
    "head-skin.png", "head-ears.png", "head-eyes.png", "head-hair.png",
};
static const char *const capture_patterns[] = {
    "game.png",      "game-[0-9]*.png", "before.png",    "regions.json", "studio", "yaw[-0-9]*",
    "creator-*.png", "solo-*.png",      "variant-*.png", "run.json",     NULL,
};

static rc_status check_absent(const char *folder, const char *name, rc_error *err)
{
    rc_path path;
    RC_TRY(rc_path_in(&path, folder, name, err));
    if (rc_path_exists(path.text))
        return rc_fail(err, RC_ERR_USAGE, "%s: is there already, and is not synth's; write to another folder",
                       path.text);
    return RC_OK;
}

static rc_status check_unused(const rc_synth_params *params, rc_error *err)
{
    for (size_t i = 0; i < RC_COUNT(own_files); i++)
        RC_TRY(check_absent(params->folder, own_files[i], err));
    for (int i = 0; i < RC_SYNTH_MAX_CAPTURES; i++)
        RC_TRY(check_absent(params->folder, rc_synth_capture_at(i).name, err));
    return check_absent(params->folder, "truth.json", err);
}

/* A frame left from an earlier run would be read as one of this run's. */
static rc_status clear_earlier_run(const rc_synth_params *params, rc_error *err)
{
    const char *names[RC_COUNT(own_files) + 1] = {0};
    memcpy((void *)names, (const void *)own_files, params->mesh ? sizeof *own_files : sizeof own_files);
    RC_TRY(rc_folder_clear(params->folder, names, err)); /* spares head.obj where it may be the input */
    for (int i = 0; i < RC_SYNTH_MAX_CAPTURES; i++) {
        rc_path folder;
        RC_TRY(rc_path_in(&folder, params->folder, rc_synth_capture_at(i).name, err));
        RC_TRY(rc_folder_clear(folder.text, capture_patterns, err));
    }
    return RC_OK;
}

static void write_truth(FILE *stream, const rc_synth_result *planted)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_calibration(&json, &planted->rig, &planted->truth);
    rc_json_end_object(&json);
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
    rc_json_begin_object(&json, "imperfections");
    for (size_t i = 0; i < RC_FLAW_COUNT; i++)
        rc_json_put_number(&json, rc_flaw_kinds[i].name, planted->flaws[i]);
    rc_json_end_object(&json);
    rc_json_begin_object(&json, "true_turns");
    for (int i = 0; i < params->capture_count; i++)
        rc_json_put_number(&json, rc_synth_capture_at(i).name, planted->true_turns_deg[i]);
    rc_json_end_object(&json);
    rc_json_end_object(&json);
}

rc_status rc_synth_claim_folder(const rc_synth_plan *plan, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    rc_path marker;
    RC_TRY(rc_path_in(&marker, params->folder, MARKER, err));
    const bool earlier = rc_path_exists(marker.text);
    if (earlier && !params->replace)
        return rc_fail(err, RC_ERR_USAGE, "%s: holds a synthetic session already; --force replaces it",
                       params->folder);
    if (!earlier)
        RC_TRY(check_unused(params, err));
    RC_TRY(rc_folder_create(params->folder, err));

    /* Opened first: where one is an input of this run, the refusal comes before anything is lost. */
    rc_path truth;
    RC_TRY(rc_path_in(&truth, params->folder, "truth.json", err));
    rc_output outputs[2] = {0};
    rc_status status = rc_output_open(&outputs[0], marker.text, err);
    if (status == RC_OK)
        status = rc_output_open(&outputs[1], truth.text, err);
    if (status == RC_OK) {
        rc_synth_describe(outputs[0].stream, params, plan->planted);
        write_truth(outputs[1].stream, plan->planted);
        status = earlier ? clear_earlier_run(params, err) : RC_OK;
    }
    return rc_output_close(outputs, 2, status, err);
}

static void write_regions(FILE *stream, const void *regions)
{
    rc_regions_write(stream, regions);
}

rc_status rc_synth_write_regions(const char *folder, const rc_regions *regions, rc_error *err)
{
    return rc_folder_save(folder, "regions.json", write_regions, regions, err);
}

void rc_synth_game_name(char out[RC_NAME_SIZE], const rc_synth_params *params, int burst_index)
{
    snprintf(out, RC_NAME_SIZE, params->burst > 1 ? "game-%d.png" : "game.png", burst_index);
}

/* A built-in name as it is, and a file by its absolute path, so that the session finds it from anywhere. */
static rc_status reachable(const char **out, rc_arena *arena, const char *name, bool built_in, rc_error *err)
{
    *out = name;
    if (!name || built_in)
        return RC_OK;
    rc_path typed, absolute;
    RC_TRY(rc_path_resolve(&typed, NULL, name, err));
    if (!realpath(typed.text, absolute.text))
        return rc_fail(err, RC_ERR_IO, "%s: the session cannot refer to it: %s", name, strerror(errno));
    *out = rc_arena_printf(arena, "%s", absolute.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status capture_path(const char **out, rc_arena *arena, const rc_capture_entry *entry,
                              const char *file, rc_error *err)
{
    *out = rc_arena_printf(arena, "%s/%s", entry->name, file);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status outline_capture(rc_capture_entry *entry, rc_synth_plan *plan, int index, rc_error *err)
{
    const rc_synth_params *params = plan->params;
    const rc_synth_capture capture = rc_synth_capture_at(index);
    const char **game;
    RC_ALLOC(game, &plan->arena, params->burst, err);
    *entry = (rc_capture_entry){
        .name = rc_arena_printf(&plan->arena, "%s", capture.name),
        .game = game,
        .game_count = (size_t)params->burst,
        .page = rc_page_names[capture.page],
        .turn_deg = capture.turn_deg,
        .solo_yaw_deg = plan->planted->rendered_with.yaw_offset_deg - capture.turn_deg,
        .has_solo_yaw = true,
    };
    if (!entry->name)
        return rc_fail_memory(err);
    for (size_t i = 0; i < params->trial_yaw_count; i++)
        entry->has_solo_yaw &= params->trial_yaws_deg[i] != 0; /* else the trial frames show it */
    for (int i = 0; i < params->burst; i++) {
        char file[RC_NAME_SIZE];
        rc_synth_game_name(file, params, i);
        RC_TRY(capture_path(&game[i], &plan->arena, entry, file, err));
    }
    if (params->other_v)
        RC_TRY(capture_path(&entry->before, &plan->arena, entry, "before.png", err));
    if (params->game_lut)
        RC_TRY(reachable(&entry->game_lut, &plan->arena, params->game_lut,
                         rc_grade_is_built_in(params->game_lut), err));
    RC_TRY(capture_path(&entry->studio, &plan->arena, entry, "studio", err));
    return capture_path(&entry->regions, &plan->arena, entry, "regions.json", err);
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
        .capture_count = (size_t)params->capture_count,
    };
    const bool shipped_rig = rc_text_equal(params->rig, "female") || rc_text_equal(params->rig, "male");
    RC_TRY(reachable(&session.rig_name, &plan->arena, params->rig, shipped_rig, err));
    RC_TRY(reachable(&session.lut, &plan->arena, params->lut, rc_grade_is_built_in(params->lut), err));
    for (int i = 0; i < params->capture_count; i++)
        RC_TRY(outline_capture(&captures[i], plan, i, err));
    return rc_folder_save(params->folder, "session.json", write_session, &session, err);
}
