#include <rigcal/rig.h>

#include "base/text.h"

const char *const rc_falloff_names[] = {"inverse-square", "linear", NULL};
const char *const rc_light_type_names[] = {"spot", "point", "directional", NULL};
const char *const rc_intensity_names[] = {"isotropic", "cone", NULL};
const char *const rc_cone_names[] = {"full", "half", NULL};
const char *const rc_group_names[] = {"key", "mains", "fills", "highlights", "rims", NULL};

rc_group rc_light_group(const char *name)
{
    static const char *const prefixes[RC_GROUP_COUNT] = {NULL, "Main_", "Fill_", "Highlight_", "Rim_"};
    if (rc_text_equal(name, "Main_Face"))
        return RC_GROUP_KEY;
    rc_group group = RC_GROUP_MAINS;
    while (group < RC_GROUP_COUNT && !rc_text_starts_with(name, prefixes[group]))
        group++;
    return group;
}

rc_light_set rc_rig_group(const rc_rig *rig, rc_group group)
{
    rc_light_set set = 0;
    for (size_t i = 0; i < rig->light_count; i++)
        if (rc_light_group(rig->lights[i].name) == group)
            set |= rc_light_bit(i);
    return set;
}

/* An index past the lights is a group's. */
static rc_status choose(size_t *index, const rc_rig *rig, const char *name, bool with_groups, rc_error *err)
{
    const char *names[RC_MAX_LIGHTS + RC_GROUP_COUNT + 1] = {0};
    for (size_t i = 0; i < rig->light_count; i++)
        names[i] = rig->lights[i].name;
    for (size_t g = 0; with_groups && g < RC_GROUP_COUNT; g++)
        names[rig->light_count + g] = rc_group_names[g];
    int found;
    RC_TRY(rc_text_choose(&found, name, names, with_groups ? "light or group" : "light", err));
    *index = (size_t)found;
    return RC_OK;
}

rc_status rc_rig_find_light(size_t *index, const rc_rig *rig, const char *name, rc_error *err)
{
    return choose(index, rig, name, false, err);
}

rc_status rc_rig_find_lights(rc_light_set *out, const rc_rig *rig, const char *name, rc_error *err)
{
    size_t index;
    RC_TRY(choose(&index, rig, name, true, err));
    *out = index < rig->light_count ? rc_light_bit(index)
                                    : rc_rig_group(rig, (rc_group)(index - rig->light_count));
    return *out ? RC_OK
                : rc_fail(err, RC_ERR_USAGE, "the rig \"%s\" has no light in the group \"%s\"", rig->name,
                          name);
}
