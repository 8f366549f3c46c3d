#include "commands/fit/problem.h"

#include "base/text.h"

const char *rc_light_set_name(const rc_rig *rig, rc_light_set set)
{
    const char *first = rig->lights[__builtin_ctzll(set)].name;
    const bool several = (set & (set - 1)) != 0;
    return several ? rc_group_names[rc_light_group(first)] : first;
}

static rc_status find_held(rc_light_set *held, rc_fit_params *out, rc_names names, rc_error *err)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.names[i];
        rc_light_set set = 0;
        if (rc_text_equal(name, "exposure"))
            out->hold_exposure = true;
        else if (rc_text_equal(name, "yaw") || rc_text_equal(name, "yawOffset"))
            out->hold_yaw = true;
        else if (rc_rig_find_lights(&set, out->rig, name, err) != RC_OK)
            return rc_fail(err, RC_ERR_USAGE, "--hold takes exposure, yaw, lights and groups: %s",
                           err->message);
        *held |= set;
    }
    return RC_OK;
}

rc_status rc_problem_from_names(rc_fit_params *out, const rc_session *session, const rc_refit_params *params,
                                rc_error *err)
{
    const rc_rig *rig = &session->rig;
    *out = (rc_fit_params){.rig = rig,
                           .start = session->rendered_with,
                           .luminance = params->luminance,
                           .ambient = params->ambient,
                           .colours = params->colours};
    if (params->colours && params->luminance)
        return rc_fail(err, RC_ERR_USAGE, "--colours needs colour, which --luminance leaves out");
    rc_light_set held = 0, alone = 0, grouped = 0;
    RC_TRY(find_held(&held, out, params->hold, err));
    if (params->free.count == 0)
        grouped = rc_rig_group(rig, RC_GROUP_KEY) | rc_rig_group(rig, RC_GROUP_FILLS);
    for (size_t i = 0; i < params->free.count; i++) {
        const char *name = params->free.names[i];
        rc_light_set set = 0;
        if (rc_text_equal(name, "all"))
            alone = ~(rc_light_set)0;
        else if (!rc_text_equal(name, "none") && rc_rig_find_lights(&set, rig, name, err) != RC_OK)
            return rc_fail(err, RC_ERR_USAGE, "--free: %s", err->message);
        *(set & (set - 1) ? &grouped : &alone) |= set;
    }
    /* A light that is named by itself leaves its group. */
    rc_light_set placed = held;
    for (size_t l = 0; l < rig->light_count; l++) {
        const rc_light_set bit = rc_light_bit(l);
        if ((placed & bit) || !((alone | grouped) & bit))
            continue;
        const rc_light_set set =
            alone & bit ? bit : rc_rig_group(rig, rc_light_group(rig->lights[l].name)) & ~alone & ~held;
        out->free[out->free_count++] = set;
        placed |= set;
    }
    return RC_OK;
}
