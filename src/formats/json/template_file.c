#include "formats/json/template_file.h"

#include "formats/json/json.h"

typedef struct {
    rc_template *model;
    rc_arena *arena;
} template_reading;

/* A map of names to [x, y, z], or to [x, y, z, width, height] when `sized`. */
static rc_status read_items(rc_template_item **items, size_t *count, rc_arena *arena, rc_json at, bool sized,
                            rc_error *err)
{
    RC_TRY(rc_json_map(count, at, sized ? RC_MAX_BOXES : RC_MAX_LANDMARKS, err));
    RC_ALLOC(*items, arena, *count, err);
    rc_template_item *item = *items;
    RC_JSON_EACH (member, at) {
        double v[5] = {0};
        RC_TRY(rc_json_numbers(v, sized ? 5 : 3, member, -100, 100, err));
        if (sized && (v[3] <= 0 || v[4] <= 0))
            return rc_json_fail(member, err,
                                "expected [x, y, z, width, height] with a width and height above 0");
        *item = (rc_template_item){.at = {v[0], v[1], v[2]}, .width = v[3], .height = v[4]};
        RC_TRY(rc_json_name(item++->name, member.key, member, err));
    }
    return RC_OK;
}

static rc_status read_template(void *out, rc_json root, rc_error *err)
{
    const template_reading *reading = out;
    rc_template *model = reading->model;
    rc_arena *arena = reading->arena;
    const rc_json mask = rc_json_at(root, "mask"), exclude = rc_json_at(root, "exclude");
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "landmarks", "boxes", "mask", "exclude"), err));
    RC_TRY(read_items(&model->landmarks, &model->landmark_count, arena, rc_json_at(root, "landmarks"), false,
                      err));
    RC_TRY(read_items(&model->boxes, &model->box_count, arena, rc_json_at(root, "boxes"), true, err));
    if (exclude.item)
        RC_TRY(read_items(&model->exclusions, &model->exclusion_count, arena, exclude, true, err));
    if (!mask.item)
        return RC_OK;
    RC_TRY(rc_json_array(&model->mask_count, mask, 3, RC_MAX_MASK_POINTS, err));
    RC_ALLOC(model->mask, arena, model->mask_count, err);
    rc_vec3 *point = model->mask;
    RC_JSON_EACH (member, mask)
        RC_TRY(rc_json_vec3(point++, member, err));
    return RC_OK;
}

rc_status rc_template_load(rc_template *out, rc_arena *arena, const char *name, rc_error *err)
{
    *out = (rc_template){0};
    return rc_json_read_named(&(template_reading){out, arena}, read_template, "patches", name, err);
}
