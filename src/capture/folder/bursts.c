#include "capture/folder/bursts.h"

#include "base/text.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "capture/folder/regions.h"
#include "formats/json/session_file.h"
#include <stdio.h>
#include <string.h>

/* Two poses taken for one would be averaged, while one pose taken for two costs only time, so these are
 * tight. On synthetic frames the sway within a burst bends the found landmarks by at most 0.007 and turns
 * them by 2°; a turn of 5° bends them by 0.009 to 0.02. Lengths are parts of the distance from eyes to chin.
 */
static const double MOST_SHIFT = 0.25, MOST_GROWTH = 0.05, MOST_BEND = 0.01, MOST_TURN_DEG = 4;

/* The rms distance between two sets of landmarks, in `a`'s pixels, once `b`'s are moved, scaled and rolled
 * onto it. */
static double bend_px(const rc_vec2 *a, const rc_vec2 *b)
{
    enum { COUNT = RC_FACE_LANDMARK_COUNT };
    rc_vec2 mean_a = {0}, mean_b = {0};
    for (int i = 0; i < COUNT; i++) {
        mean_a = (rc_vec2){mean_a.x + a[i].x / COUNT, mean_a.y + a[i].y / COUNT};
        mean_b = (rc_vec2){mean_b.x + b[i].x / COUNT, mean_b.y + b[i].y / COUNT};
    }
    double aa = 0, bb = 0, dot = 0, cross = 0;
    for (int i = 0; i < COUNT; i++) {
        const rc_vec2 p = {a[i].x - mean_a.x, a[i].y - mean_a.y}, q = {b[i].x - mean_b.x, b[i].y - mean_b.y};
        aa += p.x * p.x + p.y * p.y;
        bb += q.x * q.x + q.y * q.y;
        dot += p.x * q.x + p.y * q.y;
        cross += p.x * q.y - p.y * q.x;
    }
    return sqrt(rc_max(0, aa - (dot * dot + cross * cross) / bb) / COUNT);
}

/* In frames of one shape, at any size. */
static bool same_pose(const rc_shot *a, const rc_shot *b)
{
    const double scale = (double)a->frame.height / b->frame.height;
    if (a->face.found != RC_FOUND_SURE || b->face.found != RC_FOUND_SURE ||
        !rc_name_same_folder(a->path, b->path) ||
        fabs(b->frame.width * scale - a->frame.width) > rc_max(1, scale))
        return false;
    double shift = 0;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec2 p = a->face.landmarks_px[i], q = b->face.landmarks_px[i];
        shift += hypot(p.x - q.x * scale, p.y - q.y * scale) / RC_FACE_LANDMARK_COUNT;
    }
    const double size = rc_face_size_px(&a->face);
    return shift < MOST_SHIFT * size &&
           bend_px(a->face.landmarks_px, b->face.landmarks_px) < MOST_BEND * size &&
           fabs(rc_face_size_px(&b->face) * scale - size) < MOST_GROWTH * size &&
           fabs(a->face.turn_deg - b->face.turn_deg) < MOST_TURN_DEG;
}

/* A shot without ReShade's effects is best, then a lossless one, then a large one. */
static int rank(const rc_shot *shot)
{
    return (2 * (rc_name_variant(shot->path) == RC_SHOT_BEFORE) + !shot->frame.lossy) *
               (RC_MAX_IMAGE_SIDE + 1) +
           shot->frame.height;
}

static bool is_name_taken(const rc_session *session, const rc_capture *capture)
{
    const rc_capture *other = session->captures;
    while (other < capture && !rc_text_equal(other->name, capture->name))
        other++;
    return other < capture;
}

static void name_capture(rc_capture *capture, const rc_session *session, const char *local_path)
{
    char name[RC_NAME_SIZE];
    rc_name_from_picture(name, local_path);
    snprintf(capture->name, sizeof capture->name, "%s", name);
    for (unsigned short number = 2; is_name_taken(session, capture); number++)
        snprintf(capture->name, sizeof capture->name, "%.*s-%d", RC_NAME_SIZE - 8, name, number);
    capture->has_page = rc_name_page(&capture->page, name);
}

/* Of the shots whose pose is `first`'s, those of the best rank, or of `first`'s if it is marked. */
static rc_status add_capture(rc_session *session, rc_shots *shots, const size_t *poses, size_t first,
                             const rc_inventory *inventory, rc_error *err)
{
    rc_shot *best = &shots->items[first];
    size_t count = 0;
    for (size_t i = first; i < shots->count; i++)
        if (poses[i] == first) {
            best = !best->marked && rank(&shots->items[i]) > rank(best) ? &shots->items[i] : best;
            count++;
        }
    rc_capture *capture = &session->captures[session->capture_count++];
    *capture = (rc_capture){.turn_deg = NAN,
                            .turn_uncertainty_deg = NAN,
                            .solo_yaw_deg = NAN,
                            .face = best->face,
                            .frame = best->frame};
    best->frame.samples = NULL;
    name_capture(capture, session, rc_inventory_local(inventory, best->path));
    RC_ALLOC(capture->game, &session->arena, count, err);
    for (size_t i = first; i < shots->count; i++) {
        const rc_shot *shot = &shots->items[i];
        if (poses[i] != first)
            continue;
        if (rank(shot) == rank(best) && shot->frame.width == best->frame.width &&
            capture->game_count < RC_MAX_BURST)
            capture->game[capture->game_count++] = shot->path;
        else
            RC_TRY(rc_session_note(session, err, "Passed over %s: %s shows the same pose.", shot->path,
                                   best->path));
    }
    for (size_t i = 0; i < shots->befores.count; i++)
        if (rc_name_same_folder(shots->befores.items[i], best->path))
            capture->before = shots->befores.items[i];
    if (rc_name_variant(best->path) == RC_SHOT_AFTER)
        return rc_session_note(
            session, err, "%s has ReShade's effects on it, if any were on: its \"Before\" twin is not here.",
            best->path);
    return RC_OK;
}

rc_status rc_captures_from_shots(rc_session *session, rc_shots *shots, const rc_inventory *inventory,
                                 rc_error *err)
{
    size_t *poses; /* for each shot, the first one with its pose */
    RC_ALLOC(poses, &session->arena, shots->count, err);
    RC_ALLOC(session->captures, &session->arena, shots->count, err);
    for (size_t i = 0; i < shots->count; i++) {
        shots->items[i].marked = rc_picture_is_marked(inventory, shots->items[i].path);
        poses[i] = i;
        for (size_t first = 0; first < i && poses[i] == i && !shots->items[i].marked; first++)
            if (poses[first] == first && same_pose(&shots->items[first], &shots->items[i]))
                poses[i] = first;
    }
    for (size_t i = 0; i < shots->count; i++)
        if (poses[i] == i)
            RC_TRY(add_capture(session, shots, poses, i, inventory, err));
    return RC_OK;
}
