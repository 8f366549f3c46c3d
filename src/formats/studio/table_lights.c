#include "formats/studio/table_lights.h"

#include "base/text.h"

static const char FEMALE_ONLY[] = "Main_Feet";

rc_table_lights rc_table_lights_of(const rc_rig *rig)
{
    rc_table_lights lights = {0};
    bool has_it = false;
    for (; lights.count < rig->light_count; lights.count++) {
        lights.names[lights.count] = rig->lights[lights.count].name;
        has_it = has_it || rc_text_equal(lights.names[lights.count], FEMALE_ONLY);
    }
    if (!has_it && lights.count < RC_MAX_LIGHTS)
        lights.names[lights.count++] = FEMALE_ONLY;
    return lights;
}

rc_status rc_table_find_light(size_t *index, const rc_table_lights *lights, const char *name, rc_error *err)
{
    int found;
    RC_TRY(rc_text_choose(&found, name, lights->names, "light", err));
    *index = (size_t)found;
    return RC_OK;
}

bool rc_calibration_same_values(const rc_calibration *a, const rc_calibration *b)
{
    bool same = a->exposure == b->exposure && a->yaw_offset_deg == b->yaw_offset_deg;
    for (size_t l = 0; l < RC_MAX_LIGHTS; l++)
        same = same && a->gains[l] == b->gains[l];
    return same;
}
