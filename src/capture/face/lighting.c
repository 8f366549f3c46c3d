#include "capture/face/lighting.h"

#include "fit/assumptions.h"

void rc_face_lighting_at(rc_face_lighting *out, const rc_rig *rig, const double *gains, double yaw_deg,
                         rc_vec3 eye_m)
{
    rc_calibration calibration = rc_calibration_none();
    calibration.yaw_offset_deg = yaw_deg;
    if (gains)
        memcpy(calibration.gains, gains, sizeof calibration.gains);
    rc_lighting_from_rig(&out->lighting, rig, &calibration, (rc_switches){0}, &(rc_camera){.eye_m = eye_m});
    out->yaw_deg = yaw_deg;
    out->penumbra = RC_PENUMBRA;
}

/* Runs that come back to the same columns after a few rows would sample only some strips of the face. */
static bool samples_strips(size_t step, size_t width)
{
    const size_t run = RC_MAX_LANE_COUNT;
    for (size_t runs = 1; runs <= width / (2 * run); runs++)
        if ((runs * step * run + run / 4) % width <= run / 2)
            return true;
    return false;
}

static size_t spread_step(size_t step, size_t width)
{
    for (size_t tried = step; step > 2 && tried < 2 * step; tried++)
        if (!samples_strips(tried, width))
            return tried;
    return step;
}

rc_span rc_face_span_of(const rc_face *face, const float *map, double margin_mm, size_t step)
{
    size_t first = 0, end = face->count;
    while (first < end && map[first] == 0)
        first++;
    while (first < end && map[end - 1] == 0)
        end--;
    const size_t margin = (size_t)face->camera.width * (size_t)ceil(margin_mm / face->pitch_mm);
    first = first > margin ? first - margin : 0;
    end = end + margin < face->count ? end + margin : face->count;
    return (rc_span){first - first % RC_MAX_LANE_COUNT, rc_padded_count(end),
                     spread_step(step, (size_t)face->camera.width)};
}

bool rc_light_reaches(const rc_light *light, const rc_face *face)
{
    double lux = 0;
    for (int corner = 0; corner < 4; corner++) {
        const rc_vec3 aside = {corner & 1 ? 0.07 : -0.07, corner & 2 ? 0.07 : -0.11, 0};
        lux += rc_light_illuminance(light, rc_vec3_add(face->origin_m, aside));
    }
    return lux > 0;
}

void rc_face_studio_lighting(rc_face_lighting *out, const rc_face *face, const rc_rig *rig,
                             const double *gains, double yaw_deg)
{
    rc_face_lighting_at(out, rig, gains, yaw_deg, face->camera.eye_m);
    if (face->smooth_cones)
        rc_lighting_smooth_cones(&out->lighting);
}
