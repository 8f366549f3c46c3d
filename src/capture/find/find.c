/* The spotter proposes faces, one size at a time; the marker looks at each until it settles. */
#include "capture/find/find.h"

#include "capture/find/glance.h"
#include "capture/find/votes.h"

/* A face's size is from the eyes to the chin. V's is 0.2 of the frame's height on the hair page and 0.35 on
 * the face page, and a crop only makes that more. The menu's portraits are 0.05, or 55 pixels at 1080p. */
#define SMALLEST_SHARE 0.11
#define SMALLEST_PX 64.0
#define SIZE_STEP 1.45 /* between scans: within what the spotter learned */
#define SHRUNK_HEIGHT 270

#define PROPOSED_LOG_ODDS (-2.0)
#define UNSURE_CONFIDENCE 0.3
#define SURE_CONFIDENCE 0.7
#define SURE_TURN_DEG 55.0 /* the lessons end at 60, so a greater turn also reads as about that */
/* In face sizes: the error at which the marker's confidence is halved. */
#define DOUBTFUL_ERROR 0.07
enum { PROPOSALS_TO_A_SIZE = 3, FINAL_LOOKS = 4 };

typedef struct {
    rc_arena arena;
    rc_net spotter, marker;
    rc_image shrunk, half; /* the frame, and that halved again for the spotter */
    int factor;            /* frame pixels to one of `shrunk` */
    double smallest_px;
    rc_image taken; /* the marker's picture, and its maps */
    rc_net_maps maps;
} search;

/* All places below are in the pixels of `shrunk`. */

static rc_sighting carried(rc_sighting face, const rc_glance *glance, bool mirrored)
{
    const rc_sighting seen = face;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        face.landmarks_px[mirrored && i <= RC_FACE_EYE_LEFT ? RC_FACE_EYE_LEFT - i : i] =
            rc_picture_from_glance(glance, seen.landmarks_px[i]);
    face.turn_deg = mirrored ? -seen.turn_deg : seen.turn_deg;
    return face;
}

/* Runs the marker on an upright picture of the face. Its votes stay in the last of s->maps. */
static rc_glance run_marker(search *s, const rc_vec2 *landmarks_px, double zoom, bool mirrored)
{
    const rc_vec2 right = landmarks_px[RC_FACE_EYE_RIGHT], left = landmarks_px[RC_FACE_EYE_LEFT];
    const double roll_rad = rc_clamp(atan2(left.y - right.y, left.x - right.x), -0.5, 0.5);
    const double size_px =
        rc_clamp(rc_face_size(landmarks_px), 1, rc_min_int(s->shrunk.width, s->shrunk.height));
    const rc_glance glance = rc_glance_around(rc_face_middle(landmarks_px), rc_marker.side_px,
                                              size_px / rc_marker.face_px / zoom, roll_rad, mirrored);
    rc_glance_take(&s->taken, &s->shrunk, &glance);
    rc_glance_normalise(&s->maps.maps[0], &s->taken);
    rc_net_run(&s->maps, &s->marker);
    return glance;
}

static rc_sighting look(search *s, const rc_sighting *guess, double zoom, bool mirrored)
{
    const rc_glance glance = run_marker(s, guess->landmarks_px, zoom, mirrored);
    const rc_vec2 middle = {rc_marker.side_px / 2.0, rc_marker.side_px / 2.0};
    return carried(rc_votes_count(&s->maps.maps[rc_marker.layer_count], &rc_marker, middle), &glance,
                   mirrored);
}

/* The mean of several looks. Where they disagree, that adds to its error. */
static rc_sighting settle(search *s, const rc_sighting *guess)
{
    rc_sighting looks[FINAL_LOOKS], mean = {0};
    for (int n = 0; n < FINAL_LOOKS; n++) {
        looks[n] = look(s, guess, 0.94 + 0.04 * n, n % 2);
        for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
            mean.landmarks_px[i].x += looks[n].landmarks_px[i].x / FINAL_LOOKS;
            mean.landmarks_px[i].y += looks[n].landmarks_px[i].y / FINAL_LOOKS;
        }
        mean.turn_deg += looks[n].turn_deg / FINAL_LOOKS;
        mean.log_odds += looks[n].log_odds / FINAL_LOOKS;
        mean.error += looks[n].error / FINAL_LOOKS;
    }
    const double size_px = rc_max(rc_face_size(mean.landmarks_px), 1);
    for (int n = 0; n < FINAL_LOOKS; n++)
        for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
            mean.error += rc_distance_px(looks[n].landmarks_px[i], mean.landmarks_px[i]) / size_px /
                          (FINAL_LOOKS * RC_FACE_LANDMARK_COUNT);
    return mean;
}

static rc_found_face judge(search *s, rc_sighting face)
{
    face = look(s, &face, 1, false);
    if (face.log_odds < PROPOSED_LOG_ODDS)
        return (rc_found_face){0};
    face = look(s, &face, 1, true);
    face = settle(s, &face);
    rc_found_face found = {.turn_deg = face.turn_deg};
    found.confidence = rc_chance_from_log_odds(face.log_odds) / (1 + pow(face.error / DOUBTFUL_ERROR, 6));
    if (found.confidence < UNSURE_CONFIDENCE || rc_face_size(face.landmarks_px) < s->smallest_px)
        return (rc_found_face){0};
    found.found = found.confidence < SURE_CONFIDENCE || fabs(face.turn_deg) > SURE_TURN_DEG ? RC_FOUND_UNSURE
                                                                                            : RC_FOUND_SURE;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec2 at = face.landmarks_px[i];
        found.landmarks_px[i] = (rc_vec2){at.x * s->factor, at.y * s->factor};
        if (!(at.x >= 0 && at.y >= 0 && at.x < s->shrunk.width && at.y < s->shrunk.height))
            found.found = RC_FOUND_UNSURE;
    }
    return found;
}

/* Takes the likeliest face out of the spotter's votes. False when none is left. */
static bool next_proposal(rc_sighting *out, const rc_image *votes)
{
    rc_vec2 peak = {0};
    float best = PROPOSED_LOG_ODDS;
    for (int row = 0; row < votes->height - 2; row++)
        for (int column = 0; column < votes->width - 2; column++)
            if (rc_vote_at(votes, column, row)->face > best) {
                best = rc_vote_at(votes, column, row)->face;
                peak = rc_cell_centre(column, row);
            }
    if (best <= PROPOSED_LOG_ODDS)
        return false;
    *out = rc_votes_count(votes, &rc_spotter, peak);
    for (int row = 0; row < votes->height - 2; row++)
        for (int column = 0; column < votes->width - 2; column++)
            if (rc_distance_px(rc_cell_centre(column, row), peak) < rc_spotter.face_px)
                rc_vote_at(votes, column, row)->face = PROPOSED_LOG_ODDS;
    return true;
}

static int whole_cells(double pixels)
{
    return RC_NET_CELL_PX * (int)ceil(pixels / RC_NET_CELL_PX);
}

/* Improves on `best` with the faces of about this size. */
static rc_status scan(rc_found_face *best, search *s, double size_px, rc_error *err)
{
    const double step = size_px / rc_spotter.face_px;
    rc_image taken = {whole_cells(s->shrunk.width / step), whole_cells(s->shrunk.height / step), 4, NULL};
    RC_ALLOC(taken.values, &s->arena, 4 * rc_image_pixels(&taken), err);
    rc_net_maps maps;
    RC_TRY(rc_net_maps_create(&maps, &rc_spotter, taken.width, taken.height, &s->arena, err));
    rc_glance_take(&taken, &s->half, &(rc_glance){.across = {step / 2, 0}, .down = {0, step / 2}});
    rc_glance_normalise(&maps.maps[0], &taken);
    const rc_image *votes = rc_net_run(&maps, &s->spotter);
    const rc_glance glance = {.across = {step, 0}, .down = {0, step}};
    rc_sighting proposal;
    for (int i = 0;
         i < PROPOSALS_TO_A_SIZE && best->found != RC_FOUND_SURE && next_proposal(&proposal, votes); i++) {
        const rc_found_face found = judge(s, carried(proposal, &glance, false));
        if (found.found == RC_FOUND_SURE || found.confidence > best->confidence)
            *best = found;
    }
    return RC_OK;
}

static rc_status prepare(search *s, const rc_frame *frame, rc_error *err)
{
    s->factor = rc_max_int(rc_min_int(frame->height, frame->width) / SHRUNK_HEIGHT, 1);
    s->smallest_px = rc_max(SMALLEST_SHARE * frame->height, SMALLEST_PX) / s->factor;
    RC_TRY(rc_net_load(&s->spotter, &rc_spotter, &s->arena, err));
    RC_TRY(rc_net_load(&s->marker, &rc_marker, &s->arena, err));
    RC_TRY(rc_frame_shrink(&s->shrunk, frame, s->factor, &s->arena, err));
    s->half = (rc_image){s->shrunk.width / 2, s->shrunk.height / 2, 4, NULL};
    RC_ALLOC(s->half.values, &s->arena, 4 * rc_image_pixels(&s->half), err);
    rc_glance_take(&s->half, &s->shrunk, &(rc_glance){.across = {2, 0}, .down = {0, 2}});
    s->taken = (rc_image){rc_marker.side_px, rc_marker.side_px, 4, NULL};
    RC_ALLOC(s->taken.values, &s->arena, 4 * rc_image_pixels(&s->taken), err);
    return rc_net_maps_create(&s->maps, &rc_marker, rc_marker.side_px, rc_marker.side_px, &s->arena, err);
}

static void map_skin(rc_skin_map *out, search *s, const rc_found_face *face)
{
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT];
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        landmarks_px[i] = (rc_vec2){face->landmarks_px[i].x / s->factor, face->landmarks_px[i].y / s->factor};
    const rc_glance glance = run_marker(s, landmarks_px, 1, false);
    const double sample_px = s->factor * (double)RC_NET_CELL_PX / RC_SKIN_SAMPLES;
    out->place = (rc_glance){{glance.corner.x * s->factor, glance.corner.y * s->factor},
                             {glance.across.x * sample_px, glance.across.y * sample_px},
                             {glance.down.x * sample_px, glance.down.y * sample_px}};
    const rc_image *votes = &s->maps.maps[rc_marker.layer_count];
    for (int y = 0; y < RC_SKIN_MAP_SIDE; y++)
        for (int x = 0; x < RC_SKIN_MAP_SIDE; x++)
            out->chances[y][x] =
                (float)rc_chance_from_log_odds(rc_vote_at(votes, x / RC_SKIN_SAMPLES, y / RC_SKIN_SAMPLES)
                                                   ->skin[y % RC_SKIN_SAMPLES][x % RC_SKIN_SAMPLES]);
}

double rc_skin_chance(const rc_skin_map *skin, rc_vec2 point_px)
{
    const rc_vec2 at = rc_glance_from_picture(&skin->place, point_px);
    if (!(at.x >= 0 && at.y >= 0 && at.x < RC_SKIN_MAP_SIDE && at.y < RC_SKIN_MAP_SIDE))
        return NAN;
    return skin->chances[(int)at.y][(int)at.x];
}

rc_status rc_face_find_with_skin(rc_found_face *out, rc_skin_map *skin, const rc_frame *frame, rc_error *err)
{
    *out = (rc_found_face){0};
    if (rc_rect_width(frame->window) != frame->width || rc_rect_height(frame->window) != frame->height)
        return rc_fail(err, RC_ERR_USAGE, "finding a face needs the whole frame");
    if (rc_min_int(frame->width, frame->height) < SMALLEST_PX)
        return RC_OK;
    search s = {0};
    rc_status status = prepare(&s, frame, err);
    /* The pages' own sizes come first, so that a usual frame ends early. */
    static const int order[] = {2, 1, 3, 4, 0};
    for (size_t i = 0; status == RC_OK && out->found != RC_FOUND_SURE && i < RC_COUNT(order); i++) {
        const double size_px = 1.3 * SMALLEST_SHARE * pow(SIZE_STEP, order[i]) * s.shrunk.height;
        if (size_px * SIZE_STEP > s.smallest_px && size_px < s.shrunk.width)
            status = scan(out, &s, size_px, err);
    }
    if (status == RC_OK && skin && out->found != RC_FOUND_NOTHING)
        map_skin(skin, &s, out);
    rc_arena_free(&s.arena);
    return status;
}

rc_status rc_face_find(rc_found_face *out, const rc_frame *frame, rc_error *err)
{
    return rc_face_find_with_skin(out, NULL, frame, err);
}
