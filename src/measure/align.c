#include "measure/align.h"

#include <stdio.h>
#include <string.h>

/* Points narrower than this, across over along, fix nothing across their line. Nose, mouth and chin give up
 * to 0.04 on a turned head; both eyes with any third landmark give over 0.4. */
static const double least_breadth = 0.08;
/* The most that a landmark may miss by, over the landmarks' rms distance from their centre. Heads 25 degrees
 * apart leave the nose tip at about 0.2; nose and mouth exchanged leave 0.7. */
static const double most_miss = 0.33;

rc_affine rc_affine_invert(const rc_affine *map)
{
    const double det = map->xx * map->yy - map->xy * map->yx;
    rc_affine inverse = {map->yy / det, -map->xy / det, 0, -map->yx / det, map->xx / det, 0};
    const rc_vec2 shift = rc_affine_apply(&inverse, (rc_vec2){map->x0, map->y0});
    inverse.x0 = -shift.x;
    inverse.y0 = -shift.y;
    return inverse;
}

rc_affine rc_affine_then(const rc_affine *first, const rc_affine *second)
{
    const rc_vec2 origin = rc_affine_apply(second, (rc_vec2){first->x0, first->y0});
    return (rc_affine){second->xx * first->xx + second->xy * first->yx,
                       second->xx * first->xy + second->xy * first->yy,
                       origin.x,
                       second->yx * first->xx + second->yy * first->yx,
                       second->yx * first->xy + second->yy * first->yy,
                       origin.y};
}

double rc_affine_scale(const rc_affine *map)
{
    return sqrt(fabs(map->xx * map->yy - map->xy * map->yx));
}

rc_box rc_affine_apply_box(const rc_affine *map, rc_box box)
{
    return rc_box_around(rc_affine_apply(map, rc_box_centre(box)),
                         (box.x1 - box.x0) * hypot(map->xx, map->yx),
                         (box.y1 - box.y0) * hypot(map->xy, map->yy));
}

static rc_vec2 centre_of(const rc_vec2 *points, size_t count)
{
    rc_vec2 sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = (rc_vec2){sum.x + points[i].x, sum.y + points[i].y};
    return (rc_vec2){sum.x / (double)count, sum.y / (double)count};
}

/* `xy` is the mean of a.x times b.y, each about its own centre. */
typedef struct {
    double xx, xy, yx, yy;
} covariance;

static covariance covariance_of(const rc_vec2 *a, const rc_vec2 *b, size_t count)
{
    const rc_vec2 a0 = centre_of(a, count), b0 = centre_of(b, count);
    covariance c = {0};
    for (size_t i = 0; i < count; i++) {
        const double ax = (a[i].x - a0.x) / (double)count, ay = (a[i].y - a0.y) / (double)count;
        const double bx = b[i].x - b0.x, by = b[i].y - b0.y;
        c = (covariance){c.xx + ax * bx, c.xy + ax * by, c.yx + ay * bx, c.yy + ay * by};
    }
    return c;
}

/* Adds the shift that carries one centre onto the other. */
static rc_affine centred(rc_affine map, const rc_vec2 *to, const rc_vec2 *from, size_t count)
{
    const rc_vec2 target = centre_of(to, count), moved = rc_affine_apply(&map, centre_of(from, count));
    map.x0 = target.x - moved.x;
    map.y0 = target.y - moved.y;
    return map;
}

rc_affine rc_affine_fit(const rc_vec2 *to, const rc_vec2 *from, size_t count)
{
    const covariance own = covariance_of(from, from, count), cross = covariance_of(to, from, count);
    const rc_affine whiten = rc_affine_invert(&(rc_affine){own.xx, own.xy, 0, own.yx, own.yy, 0});
    return centred(rc_affine_then(&whiten, &(rc_affine){cross.xx, cross.xy, 0, cross.yx, cross.yy, 0}), to,
                   from, count);
}

static rc_affine similarity_fit(const rc_vec2 *to, const rc_vec2 *from, size_t count)
{
    const covariance own = covariance_of(from, from, count), cross = covariance_of(to, from, count);
    const double c = (cross.xx + cross.yy) / (own.xx + own.yy), s = (cross.yx - cross.xy) / (own.xx + own.yy);
    return centred((rc_affine){c, -s, 0, s, c, 0}, to, from, count);
}

static bool is_collinear(const rc_vec2 *points, size_t count)
{
    const covariance c = covariance_of(points, points, count);
    const double mean = (c.xx + c.yy) / 2, half_gap = hypot((c.xx - c.yy) / 2, c.xy);
    return mean - half_gap <= least_breadth * least_breadth * (mean + half_gap) || mean < 1e-12;
}

/* Faces are upright in every frame, so V's right is on the screen's left. This also catches a pair that is
 * swapped in both frames, which any fit would accept. */
static rc_status require_own_sides(const rc_landmarks *landmarks, rc_error *err)
{
    for (size_t i = 0; i < landmarks->count; i++) {
        const rc_landmark *right = &landmarks->items[i];
        const char *word = strstr(right->name, "right");
        if (!word)
            continue;
        char name[2 * RC_NAME_SIZE];
        snprintf(name, sizeof name, "%.*sleft%s", (int)(word - right->name), right->name,
                 word + strlen("right"));
        const rc_landmark *left = rc_landmarks_find(landmarks, name);
        if (left && left->at.x < right->at.x)
            return rc_fail(
                err, RC_ERR_DATA,
                "landmarks \"%s\" (x %g) and \"%s\" (x %g) are swapped: left and right are V's own, "
                "so \"%s\" is the one on the screen's left",
                right->name, right->at.x, left->name, left->at.x, right->name);
    }
    return RC_OK;
}

typedef struct {
    rc_vec2 to[RC_MAX_LANDMARKS], from[RC_MAX_LANDMARKS];
    const char *names[RC_MAX_LANDMARKS];
    size_t count;
} landmark_pairs;

static double miss_px(const landmark_pairs *pairs, size_t i, const rc_affine *map)
{
    const rc_vec2 mapped = rc_affine_apply(map, pairs->from[i]);
    return hypot(mapped.x - pairs->to[i].x, mapped.y - pairs->to[i].y);
}

/* Judged under a similarity, since an affine map bends to fit any three points. */
static rc_status require_one_shape(const landmark_pairs *pairs, const rc_affine *similarity, rc_error *err)
{
    size_t worst = 0;
    for (size_t i = 1; i < pairs->count; i++)
        if (miss_px(pairs, i, similarity) > miss_px(pairs, worst, similarity))
            worst = i;
    const covariance spread = covariance_of(pairs->to, pairs->to, pairs->count);
    const double miss = miss_px(pairs, worst, similarity) / sqrt(spread.xx + spread.yy);
    if (miss > most_miss)
        return rc_fail(
            err, RC_ERR_DATA,
            "the landmarks do not outline the same face: \"%s\" is furthest from where the others put "
            "it, by %.0f %% of their spread; look for a misplaced or swapped one",
            pairs->names[worst], 100 * miss);
    return RC_OK;
}

rc_status rc_align_landmarks(rc_alignment *out, const rc_landmarks *to, const rc_landmarks *from,
                             rc_error *err)
{
    landmark_pairs pairs = {0};
    for (size_t i = 0; i < from->count && pairs.count < RC_MAX_LANDMARKS; i++) {
        const rc_landmark *match = rc_landmarks_find(to, from->items[i].name);
        if (match) {
            pairs.names[pairs.count] = match->name;
            pairs.to[pairs.count] = match->at;
            pairs.from[pairs.count++] = from->items[i].at;
        }
    }
    if (pairs.count < 3)
        return rc_fail(err, RC_ERR_DATA,
                       "too few landmarks: alignment needs at least 3 with the same names on both sides, and "
                       "finds %zu (the usual five are eye_right, eye_left, nose_tip, mouth and chin)",
                       pairs.count);
    if (is_collinear(pairs.to, pairs.count) || is_collinear(pairs.from, pairs.count))
        return rc_fail(err, RC_ERR_DATA,
                       "the landmarks are collinear (on one line); give both eyes and a point below them");
    RC_TRY(require_own_sides(from, err));
    RC_TRY(require_own_sides(to, err));
    const rc_affine affine = rc_affine_fit(pairs.to, pairs.from, pairs.count);
    if (affine.xx * affine.yy - affine.xy * affine.yx <= 0)
        return rc_fail(
            err, RC_ERR_DATA,
            "one set of landmarks mirrors the other: two are swapped (left and right are V's own)");
    const rc_affine similarity = similarity_fit(pairs.to, pairs.from, pairs.count);
    RC_TRY(require_one_shape(&pairs, &similarity, err));

    *out = (rc_alignment){.to_from = affine, .count = pairs.count};
    double squares = 0;
    for (size_t i = 0; i < pairs.count; i++)
        squares += pow(miss_px(&pairs, i, &out->to_from), 2);
    out->rms_px = sqrt(squares / (double)pairs.count);
    return RC_OK;
}
