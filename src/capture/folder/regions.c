#include "capture/folder/regions.h"

#include "base/text.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "capture/folder/shots.h"
#include "formats/json/regions_download.h"
#include "formats/json/regions_file.h"
#include "os/path.h"
#include <string.h>

/* Of the distance from eyes to chin: twice the finder's worst error. */
static const double MOST_SHIFT = 0.16;

static const char *file_of_picture(const rc_paths *files, const char *picture)
{
    const size_t stem = rc_name_stem_length(picture);
    for (size_t i = 0; i < files->count; i++)
        if (strlen(files->items[i]) == stem + strlen("-regions.json") &&
            strncmp(files->items[i], picture, stem) == 0 && strchr("-._ ", files->items[i][stem]))
            return files->items[i];
    return NULL;
}

bool rc_picture_is_marked(const rc_inventory *inventory, const char *picture)
{
    rc_arena arena = {0};
    rc_regions_download download;
    const bool marked = file_of_picture(&inventory->regions, picture) ||
                        (rc_regions_download_find(&download, &arena, inventory->folder, picture, NULL,
                                                  &(rc_error){0}) == RC_OK &&
                         download.path);
    rc_arena_free(&arena);
    return marked;
}

static rc_status attach_named(rc_session *session, const char *folder, rc_error *err)
{
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        if (capture->regions)
            continue;
        char name[RC_NAME_SIZE + 16];
        snprintf(name, sizeof name, "%s-regions.json", capture->name);
        rc_path path;
        RC_TRY(rc_path_resolve(&path, folder, name, err));
        RC_TRY(rc_session_keep(&capture->regions_home, session, path.text, err));
        capture->regions = rc_path_exists(path.text) ? capture->regions_home : NULL;
    }
    return RC_OK;
}

/* As a part of the face's size; infinite where they cannot be compared. */
static double shift_from(const rc_found_face *face, const rc_landmarks *marked)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT && face->found != RC_FOUND_NOTHING; i++) {
        const rc_landmark *landmark = rc_landmarks_find(marked, rc_face_landmark_names[i]);
        if (landmark) {
            sum += hypot(landmark->at.x - face->landmarks_px[i].x, landmark->at.y - face->landmarks_px[i].y);
            count++;
        }
    }
    return count ? sum / count / rc_face_size_px(face) : INFINITY;
}

static rc_status attach_by_place(rc_session *session, const char *file, rc_error *err)
{
    rc_capture *beside = NULL, *nearest = NULL;
    size_t neighbours = 0;
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        if (capture->regions && strcmp(capture->regions, file) == 0)
            return RC_OK;
        if (rc_name_same_folder(file, capture->game[0])) {
            beside = capture;
            neighbours++;
        }
    }
    if (neighbours == 1 && !beside->regions && rc_text_equal(rc_path_name(file), "regions.json")) {
        beside->regions = file;
        return RC_OK;
    }
    rc_regions regions;
    if (rc_regions_load(&regions, &session->arena, file, NULL, err) != RC_OK)
        return rc_session_note(session, err, "Passed over %s.", err->message);
    double least = MOST_SHIFT;
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        const double shift = shift_from(&capture->face, &regions.game);
        if (rc_name_same_folder(file, capture->game[0]) && shift < least) {
            least = shift;
            nearest = capture;
        }
    }
    if (!nearest || nearest->regions)
        return rc_session_note(
            session, err,
            "Passed over %s: to use it, name it after its picture, as face-regions.json for face.png.", file);
    nearest->regions = file;
    return RC_OK;
}

rc_status rc_regions_attach(rc_session *session, const rc_inventory *inventory, rc_error *err)
{
    RC_TRY(attach_named(session, inventory->folder, err));
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++)
        if (!capture->regions)
            capture->regions = file_of_picture(&inventory->regions, capture->game[0]);
    for (size_t i = 0; i < inventory->regions.count; i++)
        RC_TRY(attach_by_place(session, inventory->regions.items[i], err));
    for (rc_capture *capture = session->captures; capture < session->captures + session->capture_count;
         capture++) {
        if (capture->regions)
            capture->regions_home = capture->regions;
        rc_regions_download download;
        RC_TRY(rc_regions_download_find(&download, &session->arena, inventory->folder, capture->game[0],
                                        capture->regions, err));
        if (download.path)
            capture->regions = download.path;
        if (download.note)
            RC_TRY(rc_session_add_note(session, download.note, err));
    }
    return RC_OK;
}
