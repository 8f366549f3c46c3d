#include "capture/face/shading.h"

/* Straight lines between the yaws that have them, and fading beyond the last. */
static void choose_corrections(rc_face_lamp *lamp, const rc_face *face, size_t light, double yaw_deg)
{
    if (face->correction_count == 0)
        return;
    const rc_correction *below = face->corrections, *last = below + face->correction_count - 1;
    while (below < last && below[1].yaw_deg <= yaw_deg)
        below++;
    lamp->corrections[0] = below->lights[light];
    if (below == last || yaw_deg <= below->yaw_deg) {
        lamp->correction_weights[0] = (float)exp(-fabs(yaw_deg - below->yaw_deg) / RC_SHADOW_MEMORY_DEG);
        return;
    }
    const double beyond = (yaw_deg - below->yaw_deg) / (below[1].yaw_deg - below->yaw_deg);
    lamp->corrections[1] = below[1].lights[light];
    lamp->correction_weights[0] = (float)(1 - beyond);
    lamp->correction_weights[1] = (float)beyond;
}

size_t rc_face_lamps(rc_face_lamp *out, const rc_face *face, const rc_face_lighting *lighting,
                     rc_light_set lights)
{
    size_t count = 0;
    for (size_t l = 0; l < lighting->lighting.light_count; l++) {
        const rc_light *light = &lighting->lighting.lights[l];
        if (!(lights & rc_light_bit(l)) || !rc_light_reaches(light, face))
            continue;
        const rc_vec3 to_light = rc_vec3_unit(rc_vec3_sub(light->position_m, face->origin_m));
        rc_face_lamp *lamp = &out[count++];
        *lamp = (rc_face_lamp){
            .lamp = rc_lamp_from_light(&lighting->lighting, l),
            .candela = (float)(light->candela / RC_PI),
            .colour = {(float)light->colour.r, (float)light->colour.g, (float)light->colour.b},
            .casts = light->casts,
            .behind = to_light.z > RC_BEHIND_SINE,
            .horizon = rc_face_horizon(face, to_light),
            .per_penumbra = (float)(1 / lighting->penumbra),
        };
        rc_floats_from_vec3(lamp->toward_camera, rc_vec3_scale(face->camera.forward, -1));
        choose_corrections(lamp, face, l, lighting->yaw_deg);
    }
    return count;
}
