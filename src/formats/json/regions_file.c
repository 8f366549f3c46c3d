#include "formats/json/regions_file.h"

#include "formats/json/json.h"
#include "formats/json/regions_json.h"
#include "formats/json/template_file.h"

/* Far past any frame, and small enough for an int after any map between frames. */
static const double most_px = 1e6;

typedef struct {
    rc_regions *regions;
    rc_arena *arena;
} regions_reading;

static rc_status read_point(rc_vec2 *out, rc_json at, rc_error *err)
{
    double v[2] = {0};
    RC_TRY(rc_json_numbers(v, 2, at, -most_px, most_px, err));
    *out = (rc_vec2){v[0], v[1]};
    return RC_OK;
}

static rc_status read_landmarks(rc_landmarks *out, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_map(&out->count, at, RC_MAX_LANDMARKS, err));
    RC_ALLOC(out->items, arena, out->count, err);
    rc_landmark *landmark = out->items;
    RC_JSON_EACH (member, at) {
        RC_TRY(rc_json_name(landmark->name, member.key, member, err));
        RC_TRY(read_point(&landmark++->at, member, err));
    }
    return RC_OK;
}

static rc_status read_boxes(rc_regions *regions, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_map(&regions->box_count, at, RC_MAX_BOXES, err));
    RC_ALLOC(regions->boxes, arena, regions->box_count, err);
    rc_region *region = regions->boxes;
    RC_JSON_EACH (member, at) {
        double v[4] = {0};
        RC_TRY(rc_json_name(region->name, member.key, member, err));
        RC_TRY(rc_json_numbers(v, 4, member, -most_px, most_px, err));
        if (v[2] <= 0 || v[3] <= 0)
            return rc_json_fail(
                member, err, "expected [centre x, centre y, width, height] with a width and height above 0");
        region++->box = rc_box_around((rc_vec2){v[0], v[1]}, v[2], v[3]);
    }
    return RC_OK;
}

static rc_status read_mask(rc_polygon *mask, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_array(&mask->count, at, 0, RC_MAX_MASK_POINTS, err));
    if (mask->count == 1 || mask->count == 2)
        return rc_json_fail(at, err, "a polygon needs at least 3 points");
    RC_ALLOC(mask->points, arena, mask->count, err);
    rc_vec2 *point = mask->points;
    RC_JSON_EACH (member, at)
        RC_TRY(read_point(point++, member, err));
    return RC_OK;
}

static rc_status read_exclusions(rc_regions *regions, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_array(&regions->exclusion_count, at, 0, RC_MAX_BOXES, err));
    RC_ALLOC(regions->exclusions, arena, regions->exclusion_count, err);
    rc_box *box = regions->exclusions;
    RC_JSON_EACH (member, at) {
        double v[4] = {0};
        RC_TRY(rc_json_numbers(v, 4, member, -most_px, most_px, err));
        if (v[2] < v[0] || v[3] < v[1])
            return rc_json_fail(member, err,
                                "expected [x0, y0, x1, y1]: the top-left corner, then the bottom-right");
        *box++ = (rc_box){v[0], v[1], v[2], v[3]};
    }
    return RC_OK;
}

static rc_status read_regions(void *out, rc_json root, rc_error *err)
{
    const regions_reading *reading = out;
    rc_regions *regions = reading->regions;
    const rc_json game = rc_json_at(root, "game"), studio = rc_json_at(root, "studio");
    RC_TRY(rc_json_version(root, 1, err));
    if (rc_json_at(root, "units").item)
        return rc_json_fail(root, err, "this is a patch file (it has \"units\"), not a regions file");
    RC_TRY(rc_json_object(root, RC_KEYS("version", "game", "studio"), err));
    RC_TRY(rc_json_object(game, RC_KEYS("landmarks", "boxes", "mask", "exclude"), err));
    if (studio.item)
        RC_TRY(rc_json_object(studio, RC_KEYS("landmarks"), err));
    RC_TRY(read_landmarks(&regions->game, reading->arena, rc_json_at(game, "landmarks"), err));
    RC_TRY(read_landmarks(&regions->studio, reading->arena, rc_json_at(studio, "landmarks"), err));
    RC_TRY(read_boxes(regions, reading->arena, rc_json_at(game, "boxes"), err));
    RC_TRY(read_mask(&regions->mask, reading->arena, rc_json_at(game, "mask"), err));
    return read_exclusions(regions, reading->arena, rc_json_at(game, "exclude"), err);
}

/* Exclusions that the user gave stay, after the template's. */
static rc_status fill_from_template(rc_regions *regions, rc_arena *arena, const char *path,
                                    const char *template_name, rc_error *err)
{
    const rc_regions given = *regions;
    rc_template model;
    RC_TRY(rc_template_load(&model, arena, template_name, err));
    const rc_status status = rc_template_place(regions, arena, &model, err);
    if (status != RC_OK) {
        rc_error_prefix(err, "%s: placing the \"%s\" template on game.landmarks", path, template_name);
        return status;
    }
    const rc_box *placed = regions->exclusions;
    regions->exclusion_count += given.exclusion_count;
    RC_ALLOC(regions->exclusions, arena, regions->exclusion_count, err);
    for (size_t i = 0; i < regions->exclusion_count; i++)
        regions->exclusions[i] =
            i < model.exclusion_count ? placed[i] : given.exclusions[i - model.exclusion_count];
    return RC_OK;
}

rc_status rc_regions_load(rc_regions *out, rc_arena *arena, const char *path, const char *template_name,
                          rc_error *err)
{
    *out = (rc_regions){0};
    RC_TRY(rc_json_read_file(&(regions_reading){out, arena}, read_regions, path, err));
    const bool landmarks_alone = out->game.count > 0 && out->box_count == 0 && out->mask.count == 0;
    return template_name && landmarks_alone ? fill_from_template(out, arena, path, template_name, err)
                                            : RC_OK;
}

/* To a hundredth of a pixel, which keeps the file readable. */
static void put_pixels(rc_json_writer *json, const char *key, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = round(values[i] * 100) / 100;
    rc_json_put_numbers(json, key, values, count);
}

static void put_landmarks(rc_json_writer *json, const rc_landmarks *landmarks)
{
    rc_json_begin_object(json, "landmarks");
    for (size_t i = 0; i < landmarks->count; i++) {
        const rc_landmark *landmark = &landmarks->items[i];
        put_pixels(json, landmark->name, (double[]){landmark->at.x, landmark->at.y}, 2);
    }
    rc_json_end_object(json);
}

static void put_areas(rc_json_writer *json, const rc_regions *regions)
{
    rc_json_begin_object(json, "boxes");
    for (size_t i = 0; i < regions->box_count; i++) {
        const rc_box box = regions->boxes[i].box;
        const rc_vec2 centre = rc_box_centre(box);
        put_pixels(json, regions->boxes[i].name,
                   (double[]){centre.x, centre.y, box.x1 - box.x0, box.y1 - box.y0}, 4);
    }
    rc_json_end_object(json);
    rc_json_begin_array(json, "mask");
    for (size_t i = 0; i < regions->mask.count; i++)
        put_pixels(json, NULL, (double[]){regions->mask.points[i].x, regions->mask.points[i].y}, 2);
    rc_json_end_array(json);
    rc_json_begin_array(json, "exclude");
    for (size_t i = 0; i < regions->exclusion_count; i++) {
        const rc_box box = regions->exclusions[i];
        put_pixels(json, NULL, (double[]){box.x0, box.y0, box.x1, box.y1}, 4);
    }
    rc_json_end_array(json);
}

void rc_regions_put(rc_json_writer *json, const char *key, const rc_regions *regions)
{
    rc_json_begin_object(json, key);
    rc_json_begin_object(json, "game");
    put_landmarks(json, &regions->game);
    if (regions->box_count || regions->mask.count || regions->exclusion_count)
        put_areas(json, regions);
    rc_json_end_object(json);
    if (regions->studio.count) {
        rc_json_begin_object(json, "studio");
        put_landmarks(json, &regions->studio);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}

void rc_regions_write(FILE *stream, const rc_regions *regions)
{
    rc_regions_put(&(rc_json_writer){.stream = stream}, NULL, regions);
}
