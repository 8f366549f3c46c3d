/* The picker's template.js places templates live; a browser test holds the two together. */
#include "measure/template.h"

#include "measure/align.h"
#include <string.h>

/* Both in eye distances, the model's unit. Relief below the first says little about the turn. */
static const double faint_relief = 0.05;
static const double landmark_reach = 0.45;
/* For telling what a turn hides: the depth of the head's upright axis, and the nose's half width and its
 * depth between the eyes. */
static const double axis_z = -1.2, nose_half_width = 0.065, bridge_z = 0.12;

/* A point goes through `flat`, slides sideways by its height above the landmarks' plane, and then follows
 * what is left over at the landmarks near it. */
typedef struct {
    rc_affine flat;
    rc_affine plane; /* its x is the depth of the landmarks' plane */
    rc_vec2 slide;   /* pixels for each unit of relief */
    rc_vec3 pins[RC_MAX_LANDMARKS];
    rc_vec2 misses[RC_MAX_LANDMARKS];
    size_t count;
} placement;

static double relief_at(const placement *place, rc_vec3 p)
{
    return p.z - rc_affine_apply(&place->plane, (rc_vec2){p.x, p.y}).x;
}

static rc_vec2 project(const placement *place, rc_vec3 p)
{
    const rc_vec2 flat = rc_affine_apply(&place->flat, (rc_vec2){p.x, p.y});
    const double relief = relief_at(place, p);
    return (rc_vec2){flat.x + place->slide.x * relief, flat.y + place->slide.y * relief};
}

static rc_vec2 place_point(const placement *place, rc_vec3 p)
{
    rc_vec2 pull = {0};
    double total = 1; /* the weight of staying put */
    for (size_t i = 0; i < place->count; i++) {
        const double distance = hypot(p.x - place->pins[i].x, p.y - place->pins[i].y);
        const double weight = pow(landmark_reach / (distance + 1e-6), 4);
        pull = (rc_vec2){pull.x + weight * place->misses[i].x, pull.y + weight * place->misses[i].y};
        total += weight;
    }
    const rc_vec2 at = project(place, p);
    return (rc_vec2){at.x + pull.x / total, at.y + pull.y / total};
}

static void measure_misses(placement *place, const rc_vec2 *seen)
{
    for (size_t i = 0; i < place->count; i++) {
        const rc_vec2 at = project(place, place->pins[i]);
        place->misses[i] = (rc_vec2){seen[i].x - at.x, seen[i].y - at.y};
    }
}

/* Only a miss along the line of the eyes is read as a turn: one up or down is a longer or shorter nose. */
static rc_vec2 fit_slide(const placement *place)
{
    const double length = hypot(place->flat.xx, place->flat.yx);
    const rc_vec2 across = {place->flat.xx / length, place->flat.yx / length};
    double moment = 0, weight = faint_relief * faint_relief;
    for (size_t i = 0; i < place->count; i++) {
        const double relief = relief_at(place, place->pins[i]);
        moment += relief * (place->misses[i].x * across.x + place->misses[i].y * across.y);
        weight += relief * relief;
    }
    return (rc_vec2){across.x * moment / weight, across.y * moment / weight};
}

/* The landmarks must outline the model's face, seen from the front or turned to either side. */
static rc_status require_face(const rc_landmarks *landmarks, rc_landmark *named, const placement *place,
                              rc_error *err)
{
    static const double turns_deg[] = {35, -35, 0}; /* the message is the last one's */
    rc_status status = RC_ERR_DATA;
    for (size_t t = 0; t < RC_COUNT(turns_deg) && status != RC_OK; t++) {
        for (size_t i = 0; i < place->count; i++)
            named[i].at =
                (rc_vec2){rc_vec3_yaw(place->pins[i], rc_rad_from_deg(turns_deg[t])).x, place->pins[i].y};
        rc_alignment unused;
        status = rc_align_landmarks(&unused, landmarks, &(rc_landmarks){named, place->count}, err);
    }
    return status;
}

static rc_status fit_placement(placement *place, const rc_template *model, const rc_landmarks *landmarks,
                               rc_error *err)
{
    rc_landmark named[RC_MAX_LANDMARKS];
    rc_vec2 front[RC_MAX_LANDMARKS], depths[RC_MAX_LANDMARKS], seen[RC_MAX_LANDMARKS];
    for (size_t i = 0; i < model->landmark_count && place->count < RC_MAX_LANDMARKS; i++) {
        const rc_template_item *item = &model->landmarks[i];
        const rc_landmark *match = rc_landmarks_find(landmarks, item->name);
        if (!match)
            continue;
        const size_t n = place->count++;
        place->pins[n] = item->at;
        named[n] = *match;
        front[n] = (rc_vec2){item->at.x, item->at.y};
        depths[n] = (rc_vec2){item->at.z, 0};
        seen[n] = match->at;
    }
    RC_TRY(require_face(landmarks, named, place, err));
    place->flat = rc_affine_fit(seen, front, place->count);
    if (!isfinite(place->flat.xx + place->flat.yy))
        return rc_fail(err, RC_ERR_DATA, "the template's landmarks are on one line when seen from the front");
    place->plane = rc_affine_fit(depths, front, place->count);
    measure_misses(place, seen);
    place->slide = fit_slide(place);
    measure_misses(place, seen);
    return RC_OK;
}

/* Positive to her left. */
static double turn_rad(const placement *place)
{
    const rc_affine flat = place->flat;
    return atan2(place->slide.x * flat.xx + place->slide.y * flat.yx, flat.xx * flat.xx + flat.yx * flat.yx);
}

static rc_box place_box(const placement *place, const rc_template_item *item)
{
    rc_vec3 at = item->at;
    double width = item->width;
    /* A background box does not turn, and leaves room for the back of the head when that swings out. */
    if (rc_region_kind_of(item->name) == RC_REGION_BACKGROUND) {
        const double unturned = 1 / cos(turn_rad(place));
        at.x *= unturned * unturned;
        width *= unturned;
    }
    return rc_box_around(place_point(place, at), width * hypot(place->flat.xx, place->flat.yx),
                         item->height * hypot(place->flat.xy, place->flat.yy));
}

/* An upright box that holds the whole of a tilted one, so that what it hides stays hidden when the head
 * rolls. */
static rc_box place_exclusion(const placement *place, const rc_template_item *item)
{
    const double tilt = fabs(place->flat.yx) * item->width;
    const rc_box box = place_box(place, item);
    const double lean = (box.y1 - box.y0) * fabs(place->flat.yx) / hypot(place->flat.xx, place->flat.yx);
    return (rc_box){box.x0 - lean / 2, box.y0 - tilt / 2, box.x1 + lean / 2, box.y1 + tilt / 2};
}

rc_status rc_template_place(rc_regions *regions, rc_arena *arena, const rc_template *model, rc_error *err)
{
    placement place = {0};
    RC_TRY(fit_placement(&place, model, &regions->game, err));
    RC_ALLOC(regions->boxes, arena, model->box_count, err);
    RC_ALLOC(regions->mask.points, arena, model->mask_count, err);
    RC_ALLOC(regions->exclusions, arena, model->exclusion_count, err);
    regions->box_count = model->box_count;
    regions->mask.count = model->mask_count;
    regions->exclusion_count = model->exclusion_count;
    regions->from_template = true;
    for (size_t i = 0; i < model->box_count; i++) {
        memcpy(regions->boxes[i].name, model->boxes[i].name, RC_NAME_SIZE);
        regions->boxes[i].box = place_box(&place, &model->boxes[i]);
    }
    for (size_t i = 0; i < model->mask_count; i++)
        regions->mask.points[i] = place_point(&place, model->mask[i]);
    for (size_t i = 0; i < model->exclusion_count; i++)
        regions->exclusions[i] = place_exclusion(&place, &model->exclusions[i]);
    return RC_OK;
}

/* The depth and the distance from the midline at which the mask's outline crosses height y, on one side.
 * False above and below the mask. */
static bool outline_at(rc_vec3 *out, const rc_template *model, double y, double side)
{
    *out = (rc_vec3){0};
    for (size_t i = 0; i < model->mask_count; i++) {
        const rc_vec3 a = model->mask[i], b = model->mask[(i + 1) % model->mask_count];
        if ((a.y <= y) == (b.y <= y))
            continue;
        const rc_vec3 p = rc_vec3_add(a, rc_vec3_scale(rc_vec3_sub(b, a), (y - a.y) / (b.y - a.y)));
        if (p.x * side > out->x)
            *out = (rc_vec3){p.x * side, y, p.z};
    }
    return out->x > 0;
}

static bool is_hidden(const rc_template *model, const rc_template_item *box, double turn)
{
    const double side = turn < 0 ? -1 : 1, angle = fabs(turn);
    const rc_vec3 at = {box->at.x * side, box->at.y, box->at.z}; /* as if she had turned to her left */
    if (at.x <= box->width / 2 || rc_region_kind_of(box->name) == RC_REGION_BACKGROUND)
        return false;
    const double middle = rc_vec3_yaw(at, angle).x, core = box->width / 4 * cos(angle);
    for (const rc_template_item *tip = model->landmarks; tip < model->landmarks + model->landmark_count;
         tip++) {
        if (strcmp(tip->name, "nose_tip") != 0 || at.y <= 0 || at.y > tip->at.y)
            continue;
        const rc_vec3 ridge = {nose_half_width, at.y, bridge_z + (tip->at.z - bridge_z) * at.y / tip->at.y};
        if (middle - core < rc_vec3_yaw(ridge, angle).x)
            return true;
    }
    rc_vec3 edge;
    if (outline_at(&edge, model, at.y, side) && at.x < edge.x)
        return middle > rc_vec3_yaw(edge, angle).x;
    return atan2(at.x, at.z - axis_z) + angle > rc_rad_from_deg(75) && angle > rc_rad_from_deg(15);
}

rc_status rc_template_find_hidden(bool *hidden, const rc_template *model, const rc_landmarks *landmarks,
                                  rc_error *err)
{
    placement place = {0};
    RC_TRY(fit_placement(&place, model, landmarks, err));
    for (size_t i = 0; i < model->box_count; i++)
        hidden[i] = is_hidden(model, &model->boxes[i], turn_rad(&place));
    return RC_OK;
}
