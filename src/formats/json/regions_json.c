#include "formats/json/regions_json.h"

#include <string.h>

/* Far past any frame, and small enough for an int after any map between frames. */
static const double most_px = 1e6;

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

rc_status rc_regions_read_sha256(rc_sha256 *out, rc_json at, rc_error *err)
{
    *out = (rc_sha256){""};
    if (!at.item)
        return RC_OK;
    const char *text = "";
    RC_TRY(rc_json_string(&text, at, err));
    const size_t digits = strspn(text, "0123456789abcdef");
    if (digits + 1 != sizeof out->hex || text[digits])
        return rc_json_fail(at, err, "expected a SHA-256: 64 of the digits 0 to 9 and a to f");
    memcpy(out->hex, text, sizeof out->hex);
    return RC_OK;
}

static rc_status read_stamp(rc_frame_stamp *out, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    const char *name = "";
    RC_TRY(rc_json_object(at, RC_KEYS("name", "width", "height", "sha256"), err));
    RC_TRY(rc_json_string(&name, rc_json_at(at, "name"), err));
    RC_TRY(rc_json_integer(&out->width, rc_json_at(at, "width"), 1, RC_MAX_IMAGE_SIDE, err));
    RC_TRY(rc_json_integer(&out->height, rc_json_at(at, "height"), 1, RC_MAX_IMAGE_SIDE, err));
    RC_TRY(rc_regions_read_sha256(&out->sha256, rc_json_at(at, "sha256"), err));
    out->name = rc_arena_printf(arena, "%s", name);
    return out->name ? RC_OK : rc_fail_memory(err);
}

static rc_status read_game(rc_regions_record *out, rc_arena *arena, rc_json at, rc_error *err)
{
    rc_regions *regions = &out->regions;
    const rc_json mask = rc_json_at(at, "mask");
    RC_TRY(rc_json_object(at, RC_KEYS("frame", "landmarks", "boxes", "mask", "exclude"), err));
    RC_TRY(read_stamp(&out->game, arena, rc_json_at(at, "frame"), err));
    RC_TRY(read_landmarks(&regions->game, arena, rc_json_at(at, "landmarks"), err));
    RC_TRY(read_boxes(regions, arena, rc_json_at(at, "boxes"), err));
    out->auto_mask = cJSON_IsString(mask.item) && strcmp(mask.item->valuestring, "auto") == 0;
    if (!out->auto_mask)
        RC_TRY(read_mask(&regions->mask, arena, mask, err));
    return read_exclusions(regions, arena, rc_json_at(at, "exclude"), err);
}

static rc_status read_studio(rc_regions_record *out, rc_arena *arena, rc_json at, rc_error *err)
{
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_object(at, RC_KEYS("frame", "landmarks"), err));
    RC_TRY(read_stamp(&out->studio, arena, rc_json_at(at, "frame"), err));
    return read_landmarks(&out->regions.studio, arena, rc_json_at(at, "landmarks"), err);
}

rc_status rc_regions_read(rc_regions_record *out, rc_arena *arena, rc_json at, rc_error *err)
{
    *out = (rc_regions_record){0};
    RC_TRY(rc_json_version(at, 1, err));
    if (rc_json_at(at, "units").item)
        return rc_json_fail(at, err, "this is a patch file (it has \"units\"), not a regions file");
    RC_TRY(rc_json_object(at, RC_KEYS("version", "game", "studio"), err));
    RC_TRY(read_game(out, arena, rc_json_at(at, "game"), err));
    RC_TRY(read_studio(out, arena, rc_json_at(at, "studio"), err));
    char *text = cJSON_PrintUnformatted(at.item);
    out->json = text ? rc_arena_printf(arena, "%s", text) : NULL;
    cJSON_free(text);
    return out->json ? RC_OK : rc_fail_memory(err);
}

/* To a hundredth of a pixel, which keeps the file readable. */
static void put_pixels(rc_json_writer *json, const char *key, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = round(values[i] * 100) / 100;
    rc_json_put_numbers(json, key, values, count);
}

void rc_regions_put_landmarks(rc_json_writer *json, const rc_landmarks *landmarks)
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
    rc_regions_put_landmarks(json, &regions->game);
    if (regions->box_count || regions->mask.count || regions->exclusion_count)
        put_areas(json, regions);
    rc_json_end_object(json);
    if (regions->studio.count) {
        rc_json_begin_object(json, "studio");
        rc_regions_put_landmarks(json, &regions->studio);
        rc_json_end_object(json);
    }
    rc_json_end_object(json);
}
