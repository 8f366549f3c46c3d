#include "commands/init/init.h"

#include "base/text.h"
#include "formats/embedded.h"
#include "formats/json/regions_file.h"
#include "formats/lut/grade_file.h"
#include "formats/studio/table_lights.h"
#include "os/path.h"
#include <string.h>

bool rc_capture_needs_marking(const rc_capture *capture)
{
    return !capture->regions && capture->face.found != RC_FOUND_SURE;
}

/* A path as the session file must spell it. NULL stays NULL. */
static rc_status from_session(const char **out, rc_session *found, const char *path, rc_error *err)
{
    const size_t length = strlen(found->path);
    *out = path;
    if (!path)
        return RC_OK;
    if (strncmp(path, found->path, length) == 0 && (path[length] == '/' || !path[length])) {
        *out = path[length] ? path + length + 1 : ".";
        return RC_OK;
    }
    rc_path resolved, relative;
    RC_TRY(rc_path_resolve(&resolved, NULL, path, err));
    RC_TRY(rc_path_between(&relative, found->path, resolved.text, err));
    *out = rc_arena_printf(&found->arena, "%s", relative.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static bool gets_regions_file(const rc_capture *capture)
{
    return !capture->regions && capture->face.found == RC_FOUND_SURE;
}

static rc_status outline_capture(rc_capture_entry *out, rc_session *found, const rc_capture *capture,
                                 const rc_calibration *sessions_table, rc_error *err)
{
    const char **game;
    RC_ALLOC(game, &found->arena, capture->game_count, err);
    *out = (rc_capture_entry){.name = capture->name,
                              .game = game,
                              .game_count = capture->game_count,
                              .page = capture->has_page ? rc_page_names[capture->page] : NULL,
                              .turn_deg = NAN};
    if (sessions_table && capture->studio &&
        !rc_calibration_same_values(sessions_table, &capture->rendered_with))
        out->rendered_with = &capture->rendered_with;
    for (size_t i = 0; i < capture->game_count; i++)
        RC_TRY(from_session(&game[i], found, capture->game[i], err));
    if (gets_regions_file(capture) || rc_path_exists(capture->regions_home))
        RC_TRY(from_session(&out->regions, found, capture->regions_home, err));
    RC_TRY(from_session(&out->studio, found, capture->studio, err));
    return from_session(&out->before, found, capture->before, err);
}

/* Sets the turn, or else the solos' yaw, of each capture named. */
static rc_status apply_angles(rc_capture_entry *captures, size_t count, rc_capture_angles angles,
                              bool is_turn, rc_error *err)
{
    const char *names[RC_MAX_CAPTURES + 1] = {0};
    for (size_t c = 0; c < count; c++)
        names[c] = captures[c].name;
    for (size_t i = 0; i < angles.count; i++) {
        const char *text = angles.items[i], *equals = strrchr(text, '=');
        double degrees;
        if (!equals || !rc_text_number(&degrees, equals + 1) || fabs(degrees) > 180)
            return rc_fail(err, RC_ERR_USAGE,
                           "--%s %s: expected CAPTURE=DEGREES, such as %s=25, within 180 either way",
                           is_turn ? "turn" : "solo-yaw", text, names[0]);
        char name[RC_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
        int index;
        RC_TRY(rc_text_choose(&index, name, names, "capture", err));
        *(is_turn ? &captures[index].turn_deg : &captures[index].solo_yaw_deg) = degrees;
        captures[index].has_solo_yaw |= !is_turn;
    }
    return RC_OK;
}

static rc_status outline_lut(rc_session_outline *out, rc_session *found, rc_encodings encodings,
                             rc_error *err)
{
    out->lut = found->captures[0].lut;
    out->lut_in = rc_encoding_names[encodings.in];
    out->lut_out = rc_encoding_names[encodings.out];
    if (!out->lut)
        return RC_OK;
    rc_grade *grade;
    RC_TRY(rc_grade_load(&grade, out->lut, encodings, err));
    rc_grade_free(grade);
    return rc_grade_is_built_in(out->lut) ? RC_OK : from_session(&out->lut, found, out->lut, err);
}

static rc_status outline_session(rc_session_outline *out, rc_session *found, const rc_init_params *params,
                                 rc_error *err)
{
    rc_capture_entry *captures;
    RC_ALLOC(captures, &found->arena, found->capture_count, err);
    *out = (rc_session_outline){.rig_name = found->rig_name,
                                .rig = &found->rig,
                                .settings = params->settings,
                                .rendered_with = found->rendered_with_source ? &found->rendered_with : NULL,
                                .captures = captures,
                                .capture_count = found->capture_count};
    char built_in[RC_PATH_SIZE];
    snprintf(built_in, sizeof built_in, "rigs/%s.json", found->rig_name);
    if (!rc_embedded_find(built_in))
        RC_TRY(from_session(&out->rig_name, found, found->rig_name, err));
    RC_TRY(outline_lut(out, found, params->encodings, err));
    RC_TRY(from_session(&out->mesh, found, found->mesh, err));
    for (size_t c = 0; c < found->capture_count; c++)
        RC_TRY(outline_capture(&captures[c], found, &found->captures[c], out->rendered_with, err));
    RC_TRY(apply_angles(captures, found->capture_count, params->turns, true, err));
    return apply_angles(captures, found->capture_count, params->solo_yaws, false, err);
}

static rc_status write_landmarks(rc_output *output, const rc_capture *capture, rc_error *err)
{
    rc_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        snprintf(landmarks[i].name, RC_NAME_SIZE, "%s", rc_face_landmark_names[i]);
        landmarks[i].at = capture->face.landmarks_px[i];
    }
    RC_TRY(rc_output_open(output, capture->regions_home, err));
    rc_regions_write(output->stream, &(rc_regions){.game = {landmarks, RC_FACE_LANDMARK_COUNT}});
    return rc_output_finish(output, RC_OK, err);
}

/* One output for each capture, then the session's. */
static rc_status write_files(rc_output *outputs, const rc_init *init, rc_error *err)
{
    const rc_session *found = init->found;
    for (size_t c = 0; c < found->capture_count; c++)
        if (gets_regions_file(&found->captures[c]))
            RC_TRY(write_landmarks(&outputs[c], &found->captures[c], err));
    RC_TRY(rc_output_open(&outputs[found->capture_count], init->path, err));
    rc_session_write(outputs[found->capture_count].stream, &init->outline);
    return RC_OK;
}

rc_status rc_init_run(rc_init *out, const rc_init_params *params, rc_error *err)
{
    *out = (rc_init){0};
    rc_path folder, path;
    RC_TRY(rc_path_resolve(&folder, NULL, params->folder, err));
    if (!rc_path_is_folder(folder.text))
        return rc_fail(err, RC_ERR_USAGE, "%s: not a folder", params->folder);
    RC_TRY(rc_path_resolve(&path, folder.text, "session.json", err));
    if (rc_path_exists(path.text))
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: exists already, and init never overwrites; delete it to start again", path.text);
    rc_session_params stated = params->session;
    stated.keep_doubtful = true;
    RC_TRY(rc_session_open(&out->found, folder.text, &stated, err));
    rc_session *found = out->found;
    if (!(out->path = rc_arena_printf(&found->arena, "%s", path.text)))
        return rc_fail_memory(err);
    RC_TRY(outline_session(&out->outline, found, params, err));
    rc_output *outputs;
    RC_ALLOC(outputs, &found->arena, found->capture_count + 1, err);
    return rc_output_close(outputs, found->capture_count + 1, write_files(outputs, out, err), err);
}
