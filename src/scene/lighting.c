#include <rigcal/scene.h>

#include <string.h>

enum { STUDIO_CASTERS = 6 };

static double cos_half_angle(double stored_deg, rc_cone_reading reading)
{
    return cos(rc_rad_from_deg(reading == RC_CONE_FULL ? stored_deg / 2 : rc_min(stored_deg, 89.9)));
}

static void resolve(rc_light *light, const rc_spot *spot, double yaw_rad, rc_switches switches)
{
    light->position_m = rc_vec3_yaw(spot->position_m, yaw_rad);
    light->axis = rc_vec3_yaw(spot->axis, yaw_rad);
    light->colour = spot->has_colour ? (rc_linear_rgb){rc_srgb_decode(spot->colour[0] / 255),
                                                       rc_srgb_decode(spot->colour[1] / 255),
                                                       rc_srgb_decode(spot->colour[2] / 255)}
                                     : (rc_linear_rgb){1, 1, 1};
    light->cos_outer = cos_half_angle(spot->outer_deg, switches.cone);
    light->cos_inner = cos_half_angle(spot->inner_deg, switches.cone);
    light->candela =
        spot->lumen /
        (switches.intensity == RC_INTENSITY_CONE ? 2 * RC_PI * (1 - light->cos_outer) : 4 * RC_PI);
    light->softness = spot->softness;
    if (spot->type != RC_LIGHT_SPOT) {
        light->candela = spot->type == RC_LIGHT_POINT ? spot->lumen / (4 * RC_PI) : spot->lumen;
        light->cos_outer = -2; /* every direction lies inside the inner cone */
        light->cos_inner = -1;
        light->softness = 1;
    }
    light->candela *= 1 - spot->dimming;
    light->type = spot->type;
    light->objects_only = spot->objects_only;
    light->falloff = spot->falloff;
    light->radius_m = spot->radius_m;
    light->source_radius_m = spot->source_radius_m;
    light->flagged = spot->shadows || spot->contact_shadows;
}

/* Contact-flagged lights first, then shadow-flagged ones, each by strength at the head. Gains play no part,
 * so a refit never changes which lights cast. */
static void choose_casters(rc_lighting *lighting, const rc_rig *rig)
{
    for (int chosen = 0; chosen < STUDIO_CASTERS; chosen++) {
        rc_light *best = NULL;
        double best_rank = 0;
        for (size_t i = 0; i < rig->light_count; i++) {
            rc_light *light = &lighting->lights[i];
            const double lux = rc_light_illuminance(light, rig->head_slot_m);
            const double rank = 1 + rig->lights[i].contact_shadows + lux / (1 + lux);
            if (light->flagged && !light->casts && rank > best_rank) {
                best = light;
                best_rank = rank;
            }
        }
        if (best)
            best->casts = true;
    }
}

void rc_lighting_from_rig(rc_lighting *out, const rc_rig *rig, const rc_calibration *calibration,
                          rc_switches switches, const rc_camera *camera)
{
    memset(out, 0, sizeof *out);
    out->light_count = rig->light_count;
    out->focus_m = rig->head_slot_m;
    out->exposure = calibration->exposure * (rig->presentation.exposure > 0 ? rig->presentation.exposure : 1);
    out->environment = rig->environment;
    if (camera)
        out->camera = *camera;
    for (size_t i = 0; i < rig->light_count; i++)
        resolve(&out->lights[i], &rig->lights[i], rc_rad_from_deg(calibration->yaw_offset_deg), switches);
    choose_casters(out, rig);
    for (size_t i = 0; i < rig->light_count; i++)
        out->lights[i].candela *= calibration->gains[i];
}

double rc_light_illuminance(const rc_light *light, rc_vec3 point_m)
{
    if (light->type == RC_LIGHT_DIRECTIONAL)
        return light->candela;
    const rc_vec3 to_point = rc_vec3_sub(point_m, light->position_m);
    const double distance = rc_vec3_length(to_point), reach = rc_min(distance / light->radius_m, 1);
    const double window = 1 - reach * reach * reach * reach;
    const double falloff =
        light->falloff == RC_FALLOFF_LINEAR ? 1 - reach : window * window / rc_max(distance * distance, 1e-4);
    const double ramp = (rc_vec3_dot(rc_vec3_unit(to_point), light->axis) - light->cos_outer) /
                        rc_max(light->cos_inner - light->cos_outer, 1e-4);
    const double t = rc_min(ramp, 1);
    return ramp > 0 ? light->candela * falloff *
                          (light->smoothstep ? t * t * (3 - 2 * t) : pow(t, light->softness))
                    : 0;
}

void rc_lighting_smooth_cones(rc_lighting *lighting)
{
    for (rc_light *light = lighting->lights; light < lighting->lights + lighting->light_count; light++) {
        const double lux = rc_light_illuminance(light, lighting->focus_m);
        light->smoothstep = true;
        if (lux > 0)
            light->candela *= lux / rc_light_illuminance(light, lighting->focus_m);
    }
}
