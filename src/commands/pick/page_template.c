#include "commands/pick/page_template.h"

static void put_items(rc_json_writer *json, const char *key, const rc_template_item *items, size_t count)
{
    rc_json_begin_array(json, key);
    for (size_t i = 0; i < count; i++) {
        rc_json_begin_object(json, NULL);
        rc_json_put_string(json, "name", items[i].name);
        rc_json_put_vec3(json, "at", items[i].at);
        rc_json_put_number(json, "width", items[i].width);
        rc_json_put_number(json, "height", items[i].height);
        rc_json_end_object(json);
    }
    rc_json_end_array(json);
}

void rc_pick_put_template(rc_json_writer *json, const rc_template *model)
{
    rc_json_begin_object(json, "template");
    put_items(json, "landmarks", model->landmarks, model->landmark_count);
    put_items(json, "boxes", model->boxes, model->box_count);
    put_items(json, "exclude", model->exclusions, model->exclusion_count);
    rc_json_begin_array(json, "mask");
    for (size_t i = 0; i < model->mask_count; i++)
        rc_json_put_vec3(json, NULL, model->mask[i]);
    rc_json_end_array(json);
    rc_json_end_object(json);
}
