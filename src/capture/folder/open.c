#include "base/text.h"
#include "capture/folder/bursts.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "capture/folder/pairing.h"
#include "capture/folder/regions.h"
#include "capture/folder/settings.h"
#include "capture/folder/stamp.h"
#include "formats/json/session_file.h"
#include "formats/studio/checkout.h"
#include "os/path.h"
#include <stdlib.h>
#include <string.h>

static bool is_usable(const rc_capture *capture)
{
    return capture->regions || capture->face.found == RC_FOUND_SURE;
}

/* For a person to mark: a doubted face, and a picture with none that is named as a screenshot or is all there
 * is. */
static bool is_worth_marking(const rc_capture *capture, bool any_face)
{
    return capture->face.found == RC_FOUND_UNSURE || !any_face || rc_name_is_screenshot(capture->game[0]);
}

static rc_status drop_faceless(rc_session *session, const rc_session_params *params, rc_error *err)
{
    bool any_face = false;
    for (size_t c = 0; c < session->capture_count; c++)
        any_face = any_face || is_usable(&session->captures[c]) ||
                   session->captures[c].face.found == RC_FOUND_UNSURE;
    rc_status status = RC_OK;
    size_t kept = 0;
    for (size_t c = 0; c < session->capture_count; c++) {
        rc_capture *capture = &session->captures[c];
        if (is_usable(capture) || (params->keep_doubtful && is_worth_marking(capture, any_face))) {
            session->captures[kept++] = *capture;
            continue;
        }
        rc_frame_free(&capture->frame);
        if (status == RC_OK)
            status = rc_session_note(
                session, err, "Passed over %s: %s.", capture->game[0],
                capture->face.found == RC_FOUND_UNSURE
                    ? "V's face was not found with certainty; \"rigcal pick\" lets you mark it"
                    : "no V was found in it");
    }
    session->capture_count = kept;
    return status;
}

static rc_status fail_without_captures(const rc_session *session, const rc_inventory *inventory,
                                       rc_error *err)
{
    enum { MOST_LISTED = 6 };
    rc_error_set(err,
                 "%s: %s. Put screenshots of the character creator's face or hair page in it, as PNG or JPEG",
                 session->path,
                 inventory->pictures.count ? "no screenshot in this folder shows V's face clearly"
                                           : "this folder has no screenshots and no session.json");
    for (size_t i = 0, listed = 0; i < session->note_count && listed < MOST_LISTED; i++)
        if (rc_note_passes_over(session->notes[i])) {
            rc_error_set(err, "%s\n  %s", err->message, session->notes[i]);
            listed++;
        }
    return RC_ERR_DATA;
}

static rc_status find_captures(rc_session *session, const rc_inventory *inventory,
                               const rc_session_params *params, rc_error *err)
{
    rc_shots shots;
    rc_status status = rc_shots_search(&shots, session, inventory, params, err);
    if (status == RC_OK)
        status = rc_captures_from_shots(session, &shots, inventory, err);
    rc_shots_free(&shots);
    RC_TRY(status);
    RC_TRY(rc_regions_attach(session, inventory, err));
    RC_TRY(drop_faceless(session, params, err));
    if (session->capture_count > RC_MAX_CAPTURES)
        return rc_fail(err, RC_ERR_LIMIT, "%s: %zu poses, and the limit is %d", session->path,
                       session->capture_count, RC_MAX_CAPTURES);
    return session->capture_count > 0 ? RC_OK : fail_without_captures(session, inventory, err);
}

static rc_status open_folder(rc_session *session, const char *folder, const rc_session_params *params,
                             rc_error *err)
{
    session->encodings = (rc_encodings)RC_ENCODINGS_UNSTATED;
    session->bare = true;
    RC_TRY(rc_session_keep(&session->path, session, folder, err));
    rc_inventory inventory;
    RC_TRY(rc_inventory_take(&inventory, session, err));
    if (inventory.pictures.count == 0)
        return fail_without_captures(session, &inventory, err);
    const char *lut = NULL;
    RC_TRY(rc_session_excuse(session, params, rc_settle_lut(&lut, session, &inventory, params, err), err));
    RC_TRY(rc_settle_rig(session, &inventory, params, err));
    RC_TRY(find_captures(session, &inventory, params, err));
    for (size_t c = 0; c < session->capture_count; c++)
        session->captures[c].lut = session->captures[c].game_lut = lut;
    if (!params->has_own_mesh) {
        RC_TRY(rc_studios_pair(session, &inventory, params, err));
        RC_TRY(rc_settle_mesh(session, &inventory, err));
    }
    const rc_status status = rc_settle_table(session, &inventory, params, err);
    if (status == RC_OK || params->rendered_with || params->studio_source)
        return status;
    session->rendered_with_source = NULL;
    return rc_session_excuse(session, params, status, err);
}

static rc_status open_file(rc_session *session, const char *path, const rc_session_params *params,
                           rc_error *err)
{
    bool has_table;
    RC_TRY(rc_session_read(session, &has_table, path, params, err));
    const rc_path folder = rc_path_folder(session->path);
    const rc_inventory nothing = {
        .folder = folder.text}; /* of the folder's files, a session takes only those it names */
    RC_TRY(rc_regions_attach(session, &nothing, err));
    const char *lut = NULL;
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        if (!capture->lut && !lut && params->studio_source)
            RC_TRY(rc_settle_lut(&lut, session, &nothing, params, err));
        capture->lut = capture->lut ? capture->lut : lut;
        capture->game_lut = capture->game_lut ? capture->game_lut : lut;
    }
    if (params->rendered_with || (params->studio_source && !has_table))
        return rc_settle_table(session, &nothing, params, err);
    return rc_session_excuse(session, params, rc_session_undo_refit(session, err), err);
}

static rc_status open_any(rc_session *session, const char *path, const rc_session_params *params,
                          rc_error *err)
{
    rc_path given, file;
    if (params->studio_source) {
        RC_TRY(rc_checkout_table(&file, params->studio_source, err));
        if (!rc_path_exists(file.text))
            return rc_fail(err, RC_ERR_IO, "%s: no such file or folder", params->studio_source);
    }
    RC_TRY(rc_path_resolve(&given, NULL, path, err));
    for (size_t end = strlen(given.text);
         end > 1 && given.text[end - 1] == '/' && given.text[end - 2] != ':';)
        given.text[--end] = '\0';
    RC_TRY(rc_path_resolve(&file, given.text, "session.json", err));
    if (rc_path_is_folder(given.text) && !rc_path_exists(file.text))
        return open_folder(session, given.text, params, err);
    if (rc_text_ends_with(path, ".png") || rc_text_ends_with(path, ".jpg"))
        return rc_fail(err, RC_ERR_USAGE, "%s: a picture; give the folder that holds the screenshots", path);
    return open_file(session, path, params, err);
}

rc_status rc_session_open(rc_session **out, const char *path, const rc_session_params *params, rc_error *err)
{
    *out = NULL;
    rc_session *session = calloc(1, sizeof *session);
    if (!session)
        return rc_fail_memory(err);
    const rc_status status = open_any(session, path, params, err);
    if (status == RC_OK)
        *out = session;
    else
        rc_session_free(session);
    return status;
}
