#include <rigcal/rig.h>

rc_calibration rc_calibration_none(void)
{
    rc_calibration calibration = {.exposure = 1};
    for (size_t i = 0; i < RC_MAX_LIGHTS; i++)
        calibration.gains[i] = 1;
    return calibration;
}

rc_calibration rc_calibration_shipped(const rc_rig *rig)
{
    rc_calibration calibration = rc_calibration_none();
    calibration.yaw_offset_deg = 10;
    for (size_t i = 0; i < rig->light_count; i++) {
        const rc_group group = rc_light_group(rig->lights[i].name);
        calibration.gains[i] = group == RC_GROUP_KEY ? 1.25 : group == RC_GROUP_FILLS ? 0.35 : 1;
    }
    return calibration;
}
