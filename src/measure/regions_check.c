#include "measure/regions_check.h"

#include "base/text.h"
#include <stdio.h>
#include <string.h>

/* An average face in eye distances: x to the screen's right, y down, z toward the camera. */
enum { EYE_COUNT = 2, KNOWN_COUNT = 5 };
static const struct {
    const char *name;
    rc_vec3 at;
} average_face[KNOWN_COUNT] = {{"eye_right", {-0.5, 0, 0}},
                               {"eye_left", {0.5, 0, 0}},
                               {"nose_tip", {0, 0.58, 0.48}},
                               {"mouth", {0, 1.1, 0.22}},
                               {"chin", {0, 1.72, 0.08}}};

enum { MOST_TURN_DEG = 45, MOST_NOD_DEG = 10, POSE_STEP_DEG = 5, MOST_ROLL_DEG = 45 };
static const double one_spot_px = 2;
static const double least_breadth = 0.08;   /* of the landmarks across their line, over their length */
static const double least_eyes_px = 24;     /* the fit needs 21, for cells that are three pixels wide */
static const double most_miss = 0.2;        /* eye distances; faces miss by up to 0.08, exchanges by 0.5 */
static const double least_mask_area = 0.25; /* square eye distances: a cheek */

/* The landmarks that the average face has. */
typedef struct {
    size_t which[KNOWN_COUNT];
    rc_vec2 seen[KNOWN_COUNT];
    size_t count;
} known_landmarks;

/* The average face in one pose, laid over landmarks. */
typedef struct {
    double eyes_px, roll_deg;
    double miss; /* the largest, in eye distances */
    size_t worst;
} face_match;

static known_landmarks known_of(const rc_landmarks *landmarks)
{
    known_landmarks known = {0};
    for (size_t which = 0; which < KNOWN_COUNT; which++) {
        const rc_landmark *landmark = rc_landmarks_find(landmarks, average_face[which].name);
        if (landmark) {
            known.which[known.count] = which;
            known.seen[known.count++] = landmark->at;
        }
    }
    return known;
}

static void centre(rc_vec2 *out, const rc_vec2 *points, size_t count)
{
    rc_vec2 sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = (rc_vec2){sum.x + points[i].x, sum.y + points[i].y};
    for (size_t i = 0; i < count; i++)
        out[i] = (rc_vec2){points[i].x - sum.x / (double)count, points[i].y - sum.y / (double)count};
}

static bool on_one_line(const rc_vec2 *points, size_t count)
{
    rc_vec2 centred[RC_MAX_LANDMARKS];
    centre(centred, points, count);
    double xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        xx += centred[i].x * centred[i].x;
        xy += centred[i].x * centred[i].y;
        yy += centred[i].y * centred[i].y;
    }
    return xx * yy - xy * xy <= pow(least_breadth * (xx + yy), 2);
}

/* Least squares over size, roll and place. */
static face_match match_pose(const known_landmarks *known, double turn_rad, double nod_rad)
{
    rc_vec2 model[KNOWN_COUNT] = {0}, seen[KNOWN_COUNT];
    for (size_t i = 0; i < known->count; i++) {
        const rc_vec3 p = rc_vec3_yaw(average_face[known->which[i]].at, turn_rad);
        model[i] = (rc_vec2){p.x, p.y * cos(nod_rad) + p.z * sin(nod_rad)};
    }
    centre(model, model, known->count);
    centre(seen, known->seen, known->count);
    double along = 0, across = 0, spread = 0;
    for (size_t i = 0; i < known->count; i++) {
        along += model[i].x * seen[i].x + model[i].y * seen[i].y;
        across += model[i].x * seen[i].y - model[i].y * seen[i].x;
        spread += model[i].x * model[i].x + model[i].y * model[i].y;
    }
    const double a = along / spread, b = across / spread;
    face_match match = {.eyes_px = hypot(a, b), .roll_deg = rc_deg_from_rad(atan2(b, a))};
    for (size_t i = 0; i < known->count; i++) {
        const double miss =
            hypot(a * model[i].x - b * model[i].y - seen[i].x, b * model[i].x + a * model[i].y - seen[i].y) /
            match.eyes_px;
        if (miss > match.miss) {
            match.miss = miss;
            match.worst = known->which[i];
        }
    }
    return match;
}

static face_match match_face(const known_landmarks *known)
{
    face_match best = {.miss = INFINITY};
    for (int turn = -MOST_TURN_DEG; turn <= MOST_TURN_DEG; turn += POSE_STEP_DEG)
        for (int nod = -MOST_NOD_DEG; nod <= MOST_NOD_DEG; nod += POSE_STEP_DEG) {
            const face_match match = match_pose(known, rc_rad_from_deg(turn), rc_rad_from_deg(nod));
            best = match.miss < best.miss ? match : best;
        }
    return best;
}

/* `b` is `a` with "left" for its "right". */
static bool are_twins(const char *a, const char *b)
{
    const char *word = strstr(a, "right");
    char twin[RC_NAME_SIZE];
    if (word)
        snprintf(twin, sizeof twin, "%.*sleft%s", (int)(word - a), a, word + strlen("right"));
    return word && strcmp(twin, b) == 0;
}

static rc_status check_pairs(const rc_landmarks *landmarks, rc_error *err)
{
    const rc_landmark *end = landmarks->items + landmarks->count;
    for (const rc_landmark *a = landmarks->items; a < end; a++)
        for (const rc_landmark *b = landmarks->items; b < end; b++) {
            if (a < b && hypot(a->at.x - b->at.x, a->at.y - b->at.y) < one_spot_px)
                return rc_fail(err, RC_ERR_DATA, "\"%s\" and \"%s\" are on one spot", a->name, b->name);
            if (a->at.x > b->at.x && are_twins(a->name, b->name))
                return rc_fail(err, RC_ERR_DATA,
                               "\"%s\" and \"%s\" are exchanged: V's right is on the left of the screen",
                               a->name, b->name);
        }
    return RC_OK;
}

/* Where three or more have the usual names, those are judged as a face, and *eyes_px becomes its size. */
static rc_status check_shape(double *eyes_px, const rc_landmarks *landmarks, rc_error *err)
{
    const known_landmarks known = known_of(landmarks);
    const bool named = known.count >= 3;
    rc_vec2 all[RC_MAX_LANDMARKS];
    for (size_t i = 0; i < landmarks->count; i++)
        all[i] = landmarks->items[i].at;
    /* With no eye, only the turn of the head takes the rest off one line. */
    if (named ? known.which[0] >= EYE_COUNT || on_one_line(known.seen, known.count)
              : on_one_line(all, landmarks->count))
        return rc_fail(err, RC_ERR_DATA, "the landmarks are on one line");
    if (!named)
        return RC_OK;
    const face_match match = match_face(&known);
    *eyes_px = match.eyes_px;
    if (match.miss > most_miss)
        return rc_fail(err, RC_ERR_DATA,
                       "the landmarks do not make a face: \"%s\" is furthest from its place",
                       average_face[match.worst].name);
    if (fabs(match.roll_deg) > MOST_ROLL_DEG)
        return rc_fail(err, RC_ERR_DATA, "the landmarks do not make an upright face");
    if (match.eyes_px < least_eyes_px)
        return rc_fail(err, RC_ERR_DATA, "the landmarks make a face that is too small to measure");
    return RC_OK;
}

static rc_status check_landmarks(double *eyes_px, const rc_landmarks *landmarks, const rc_frame *frame,
                                 rc_error *err)
{
    RC_TRY(rc_landmarks_require_inside(landmarks, frame->width, frame->height, err));
    RC_TRY(check_pairs(landmarks, err));
    if (landmarks->count < 3)
        return rc_fail(err, RC_ERR_DATA, "too few landmarks: at least three are needed");
    return check_shape(eyes_px, landmarks, err);
}

static rc_status check_areas(const rc_regions *regions, const rc_frame *frame, double eyes_px, rc_error *err)
{
    for (size_t i = 0; i < regions->box_count && !regions->from_template; i++)
        if (!rc_box_is_inside(regions->boxes[i].box, frame->width, frame->height))
            return rc_fail(err, RC_ERR_DATA, "game.boxes: \"%s\" is off the %d x %d image",
                           regions->boxes[i].name, frame->width, frame->height);
    if (!regions->mask.count)
        return RC_OK;
    const rc_box face = rc_box_grown(rc_landmarks_bounds(&regions->game), 0.5);
    const rc_box mask = rc_polygon_bounds(&regions->mask);
    const double width = rc_min(face.x1, mask.x1) - rc_max(face.x0, mask.x0);
    const double height = rc_min(face.y1, mask.y1) - rc_max(face.y0, mask.y0);
    if (width <= 0 || width * height <= least_mask_area * eyes_px * eyes_px)
        return rc_fail(err, RC_ERR_DATA, "game.mask: it holds too little of the face");
    return RC_OK;
}

rc_status rc_regions_check(const rc_regions *regions, const rc_frame *game, const rc_frame *studio,
                           rc_error *err)
{
    double eyes_px = 0;
    RC_TRY(rc_error_at("game.landmarks", check_landmarks(&eyes_px, &regions->game, game, err), err));
    if (studio && regions->studio.count)
        RC_TRY(rc_error_at("studio.landmarks", check_landmarks(&(double){0}, &regions->studio, studio, err),
                           err));
    return check_areas(regions, game, eyes_px, err);
}
