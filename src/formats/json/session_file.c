#include "formats/json/session_file.h"

#include "base/text.h"
#include "formats/embedded.h"
#include "formats/json/calibration_json.h"
#include "formats/lut/grade_file.h"
#include "os/path.h"
#include <rigcal/rig.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rc_session *session;
    const rc_session_params *params;
    bool has_table;
} reading;

static rc_status copy_text(const char **out, rc_arena *arena, rc_json at, rc_error *err)
{
    const char *text;
    RC_TRY(rc_json_string(&text, at, err));
    *out = rc_arena_printf(arena, "%s", text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status optional_path(const char **out, rc_arena *arena, rc_json at, rc_error *err)
{
    return at.item ? rc_json_path(out, arena, at, err) : RC_OK;
}

static rc_status optional_number(double *out, rc_json at, double low, double high, rc_error *err)
{
    *out = NAN;
    return at.item ? rc_json_number(out, at, low, high, err) : RC_OK;
}

/* Leaves *out alone when the key is absent. */
static rc_status optional_lut(const char **out, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(copy_text(out, arena, at, err));
    return rc_grade_is_built_in(*out) ? RC_OK : rc_json_path(out, arena, at, err);
}

static rc_status optional_encoding(rc_encoding *out, rc_json at, rc_error *err)
{
    int encoding = RC_ENCODING_UNSTATED;
    if (at.item)
        RC_TRY(rc_json_choice(&encoding, at, rc_encoding_names, err));
    *out = (rc_encoding)encoding;
    return RC_OK;
}

static rc_status read_mesh(rc_session *session, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(copy_text(&session->mesh, &session->arena, at, err));
    return strcmp(session->mesh, "head") == 0 ? RC_OK
                                              : rc_json_path(&session->mesh, &session->arena, at, err);
}

static rc_status read_rig(rc_session *session, const char *stated, rc_json at, rc_error *err)
{
    if (stated) {
        session->rig_name = rc_arena_printf(&session->arena, "%s", stated);
        return session->rig_name ? rc_rig_load(&session->rig, stated, err) : rc_fail_memory(err);
    }
    session->rig_name = "female";
    if (at.item) {
        RC_TRY(copy_text(&session->rig_name, &session->arena, at, err));
        char built_in[RC_NAME_SIZE];
        snprintf(built_in, sizeof built_in, "rigs/%s.json", session->rig_name);
        if (!rc_embedded_find(built_in))
            RC_TRY(rc_json_path(&session->rig_name, &session->arena, at, err));
    }
    return rc_rig_load(&session->rig, session->rig_name, err) == RC_OK
               ? RC_OK
               : rc_json_fail(at, err, "%s", err->message);
}

static rc_status read_game_frames(rc_capture *capture, rc_arena *arena, rc_json at, rc_error *err)
{
    capture->game_count = 1;
    if (cJSON_IsArray(at.item))
        RC_TRY(rc_json_array(&capture->game_count, at, 1, RC_MAX_BURST, err));
    RC_ALLOC(capture->game, arena, capture->game_count, err);
    if (!cJSON_IsArray(at.item))
        return rc_json_path(capture->game, arena, at, err);
    const char **next = capture->game;
    RC_JSON_EACH (frame, at)
        RC_TRY(rc_json_path(next++, arena, frame, err));
    return RC_OK;
}

static rc_status read_ignored(rc_capture *capture, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_array(&capture->ignore_count, at, 0, RC_MAX_BOXES, err));
    RC_ALLOC(capture->ignore, arena, capture->ignore_count, err);
    const char **next = capture->ignore;
    RC_JSON_EACH (name, at)
        RC_TRY(copy_text(next++, arena, name, err));
    return RC_OK;
}

static rc_status read_view(rc_capture *capture, rc_json at, rc_error *err)
{
    int page = RC_PAGE_FACE;
    capture->has_page = rc_json_at(at, "page").item != NULL;
    if (capture->has_page)
        RC_TRY(rc_json_choice(&page, rc_json_at(at, "page"), rc_page_names, err));
    capture->page = (rc_page)page;
    RC_TRY(optional_number(&capture->turn_deg, rc_json_at(at, "turn"), -180, 180, err));
    RC_TRY(optional_number(&capture->turn_uncertainty_deg, rc_json_at(at, "turn_uncertainty"), 0, 90, err));
    return optional_number(&capture->solo_yaw_deg, rc_json_at(at, "solo_yaw"), -360, 360, err);
}

static rc_status read_rendered_with(reading *r, rc_capture *capture, rc_json at, rc_json root, rc_error *err)
{
    const rc_json own = rc_json_at(at, "rendered_with"),
                  given = own.item ? own : rc_json_at(root, "rendered_with");
    capture->rendered_with = rc_calibration_none();
    if (!given.item && capture->studio)
        r->has_table = false;
    if (!r->has_table && !r->params->rendered_with && !r->params->studio_source && !r->params->keep_doubtful)
        return rc_json_fail(
            given, err,
            "missing; give the gains, exposure and yawOffset that the Studio had on when it drew its frames");
    if (cJSON_IsString(given.item))
        return rc_json_fail(
            given, err,
            "expected literal values, so that a later refit cannot change them; rigcal init copies them in");
    return given.item ? rc_json_calibration(&capture->rendered_with, given, &r->session->rig, err) : RC_OK;
}

static rc_status read_luts(reading *r, rc_capture *capture, rc_json at, rc_json root, rc_error *err)
{
    rc_arena *arena = &r->session->arena;
    RC_TRY(optional_lut(&capture->lut, arena, rc_json_at(root, "lut"), err));
    RC_TRY(optional_lut(&capture->lut, arena, rc_json_at(at, "lut"), err));
    if (r->params->lut && !(capture->lut = rc_arena_printf(arena, "%s", r->params->lut)))
        return rc_fail_memory(err);
    if (!capture->lut && !r->params->studio_source && !r->params->keep_doubtful)
        return rc_json_fail(rc_json_at(root, "lut"), err,
                            "missing; name the grade's LUT file, or \"neutral\" if there was none");
    capture->game_lut = capture->lut;
    RC_TRY(optional_lut(&capture->game_lut, arena, rc_json_at(root, "game_lut"), err));
    return optional_lut(&capture->game_lut, arena, rc_json_at(at, "game_lut"), err);
}

static rc_status read_capture(reading *r, rc_capture *capture, rc_json at, rc_json root, rc_error *err)
{
    rc_session *session = r->session;
    rc_arena *arena = &session->arena;
    RC_TRY(rc_json_object(at,
                          RC_KEYS("name", "game", "studio", "regions", "page", "turn", "turn_uncertainty",
                                  "solo_yaw", "lut", "game_lut", "rendered_with", "before", "ignore"),
                          err));
    const rc_json name = rc_json_at(at, "name");
    snprintf(capture->name, sizeof capture->name, "capture-%td", capture - session->captures + 1);
    if (name.item) {
        const char *text;
        RC_TRY(rc_json_string(&text, name, err));
        RC_TRY(rc_json_name(capture->name, text, name, err));
    }
    for (const rc_capture *earlier = session->captures; earlier < capture; earlier++)
        if (strcmp(earlier->name, capture->name) == 0)
            return rc_json_fail(at, err, "a second capture named \"%s\"", capture->name);
    RC_TRY(read_game_frames(capture, arena, rc_json_at(at, "game"), err));
    RC_TRY(optional_path(&capture->regions, arena, rc_json_at(at, "regions"), err));
    capture->regions_home = capture->regions;
    RC_TRY(optional_path(&capture->studio, arena, rc_json_at(at, "studio"), err));
    RC_TRY(optional_path(&capture->before, arena, rc_json_at(at, "before"), err));
    RC_TRY(read_luts(r, capture, at, root, err));
    RC_TRY(read_rendered_with(r, capture, at, root, err));
    RC_TRY(read_view(capture, at, err));
    return read_ignored(capture, arena, rc_json_at(at, "ignore"), err);
}

static rc_status read_session(void *out, rc_json root, rc_error *err)
{
    reading *r = out;
    rc_session *session = r->session;
    r->has_table = true;
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root,
                          RC_KEYS("version", "rig", "lut", "game_lut", "lut_in", "lut_out", "rendered_with",
                                  "mesh", "settings", "captures"),
                          err));
    session->path = rc_arena_printf(&session->arena, "%s", root.file);
    if (!session->path)
        return rc_fail_memory(err);
    RC_TRY(read_rig(session, r->params->rig, rc_json_at(root, "rig"), err));
    RC_TRY(optional_encoding(&session->encodings.in, rc_json_at(root, "lut_in"), err));
    RC_TRY(optional_encoding(&session->encodings.out, rc_json_at(root, "lut_out"), err));
    RC_TRY(read_mesh(session, rc_json_at(root, "mesh"), err));
    if (rc_json_at(root, "settings").item)
        RC_TRY(copy_text(&session->settings, &session->arena, rc_json_at(root, "settings"), err));

    RC_TRY(rc_json_array(&session->capture_count, rc_json_at(root, "captures"), 1, RC_MAX_CAPTURES, err));
    RC_ALLOC(session->captures, &session->arena, session->capture_count, err);
    rc_capture *next = session->captures;
    RC_JSON_EACH (capture, rc_json_at(root, "captures"))
        RC_TRY(read_capture(r, next++, capture, root, err));
    session->rendered_with = session->captures[0].rendered_with;
    const rc_json own = rc_json_at(root, "rendered_with");
    return own.item ? rc_json_calibration(&session->rendered_with, own, &session->rig, err) : RC_OK;
}

rc_status rc_session_read(rc_session *session, bool *has_table, const char *path,
                          const rc_session_params *params, rc_error *err)
{
    rc_path given, within;
    RC_TRY(rc_path_resolve(&given, NULL, path, err));
    RC_TRY(rc_path_resolve(&within, given.text, "session.json", err));
    reading r = {.session = session, .params = params};
    RC_TRY(
        rc_json_read_file(&r, read_session, rc_path_is_folder(given.text) ? within.text : given.text, err));
    *has_table = r.has_table;
    return RC_OK;
}

rc_status rc_session_load(rc_session **out, const char *path, rc_error *err)
{
    *out = NULL;
    rc_session *session = calloc(1, sizeof *session);
    if (!session)
        return rc_fail_memory(err);
    const rc_status status = rc_session_read(session, &(bool){false}, path, &(rc_session_params){0}, err);
    if (status == RC_OK)
        *out = session;
    else
        rc_session_free(session);
    return status;
}

void rc_session_free(rc_session *session)
{
    if (!session)
        return;
    for (size_t c = 0; session->captures && c < session->capture_count; c++)
        rc_frame_free(&session->captures[c].frame);
    rc_arena_free(&session->arena);
    free(session);
}
