#include "formats/json/classes_file.h"

#include "formats/json/json.h"
#include "formats/json/regions_file.h"

static const double most_px = 1e6;

typedef struct {
    rc_class_layout *layout;
    rc_arena *arena;
} classes_reading;

static rc_status read_polygon(rc_pixel_class *item, rc_arena *arena, rc_json at, rc_error *err)
{
    RC_ALLOC(item->polygons, arena, item->polygon_count = 1, err);
    RC_TRY(rc_json_array(&item->polygons->count, at, 3, RC_MAX_MASK_POINTS, err));
    RC_ALLOC(item->polygons->points, arena, item->polygons->count, err);
    rc_vec2 *point = item->polygons->points;
    RC_JSON_EACH (member, at) {
        double v[2] = {0};
        RC_TRY(rc_json_numbers(v, 2, member, -most_px, most_px, err));
        *point++ = (rc_vec2){v[0], v[1]};
    }
    return RC_OK;
}

static rc_status read_seed(rc_pixel_class *item, rc_json at, rc_error *err)
{
    const rc_json colour = rc_json_at(at, "seed"), box = rc_json_at(at, "seed_box");
    if (!colour.item == !box.item)
        return rc_json_fail(
            at, err,
            "expected either \"seed\": [r, g, b] or \"seed_box\": [centre x, centre y, width, height]");
    double v[4] = {0};
    item->seed_from_box = box.item != NULL;
    if (colour.item) {
        RC_TRY(rc_json_numbers(v, 3, colour, 0, 255, err));
        item->seed = (rc_srgb){v[0] / 255, v[1] / 255, v[2] / 255};
        return RC_OK;
    }
    RC_TRY(rc_json_numbers(v, 4, box, 1, most_px, err));
    item->seed_box = rc_box_around((rc_vec2){v[0], v[1]}, v[2], v[3]);
    return RC_OK;
}

static rc_status read_class(rc_pixel_class *item, rc_arena *arena, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_name(item->name, at.key, at, err));
    RC_TRY(rc_json_object(at, RC_KEYS("polygon", "seed", "seed_box", "tolerance", "stops"), err));
    RC_TRY(read_polygon(item, arena, rc_json_at(at, "polygon"), err));
    RC_TRY(rc_json_optional_number(&item->tolerance, at, "tolerance", 0.001, 2, err));
    RC_TRY(rc_json_optional_number(&item->stops, at, "stops", 0.1, 30, err));
    return read_seed(item, at, err);
}

static rc_status read_studio(rc_class_layout *layout, rc_arena *arena, rc_json at, rc_error *err)
{
    const char *names[RC_MAX_CLASSES + 1] = {0};
    for (size_t c = 0; c < layout->game.count; c++)
        names[c] = layout->game.items[c].name;
    RC_TRY(rc_json_object(at, names, err));
    for (size_t c = 0; c < layout->game.count; c++)
        RC_TRY(read_class(&layout->studio.items[c], arena, rc_json_at(at, names[c]), err));
    layout->studio_placed = true;
    return RC_OK;
}

static rc_status read_classes(void *out, rc_json root, rc_error *err)
{
    const classes_reading *reading = out;
    rc_class_layout *layout = reading->layout;
    const rc_json game = rc_json_at(root, "game"), studio = rc_json_at(root, "studio");
    RC_TRY(rc_json_version(root, 1, err));
    if (rc_json_at(game, "landmarks").item || rc_json_at(game, "boxes").item)
        return rc_json_fail(root, err, "this is a regions file, not a classes file; give it as --regions");
    RC_TRY(rc_json_object(root, RC_KEYS("version", "game", "studio"), err));
    RC_TRY(rc_json_map(&layout->game.count, game, RC_MAX_CLASSES, err));
    if (layout->game.count == 0)
        return rc_json_fail(game, err, "expected at least one class");
    rc_pixel_class *item = layout->game.items;
    RC_JSON_EACH (member, game) {
        *item = rc_pixel_class_defaults();
        RC_TRY(read_class(item++, reading->arena, member, err));
    }
    layout->studio = layout->game;
    return studio.item ? read_studio(layout, reading->arena, studio, err) : RC_OK;
}

rc_status rc_classes_load(rc_class_layout *out, rc_arena *arena, const char *path, rc_error *err)
{
    *out = (rc_class_layout){0};
    return rc_json_read_file(&(classes_reading){out, arena}, read_classes, path, err);
}

rc_status rc_classes_load_regions(rc_class_layout *out, rc_arena *arena, const char *path, bool studio,
                                  rc_error *err)
{
    *out = (rc_class_layout){0};
    rc_regions regions;
    RC_TRY(rc_regions_load(&regions, arena, path, "face", err));
    rc_alignment alignment = {.to_from = RC_AFFINE_IDENTITY};
    RC_TRY(rc_classes_from_regions(&out->game, arena, &regions, &alignment.to_from, err));
    if (out->game.count == 0)
        return rc_fail(err, RC_ERR_DATA, "%s: has no skin box and no hair_* box to take a seed from", path);
    out->studio_placed = studio && regions.studio.count > 0;
    if (out->studio_placed && rc_align_landmarks(&alignment, &regions.studio, &regions.game, err) != RC_OK) {
        rc_error_prefix(err, "%s", path);
        return RC_ERR_DATA;
    }
    return rc_classes_from_regions(&out->studio, arena, &regions, &alignment.to_from, err);
}
