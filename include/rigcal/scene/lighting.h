/* The lighting frame: everything that lights one picture, resolved. Renderers only read it. */
#pragma once

#include <rigcal/scene/calibration.h>
#include <rigcal/scene/camera.h>

typedef struct {
    rc_vec3 position_m, axis; /* after the rig's yaw */
    rc_linear_rgb colour;     /* white is 1, 1, 1 */
    double candela;           /* with the gain */
    double cos_outer, cos_inner, softness;
    rc_falloff falloff;
    double radius_m, source_radius_m;
    bool flagged; /* the data ask for shadows of either kind */
    bool casts;   /* it is one of the Studio's six casters */
    rc_light_type
        type; /* a directional light has its lux in `candela`, and stands in for one at `position_m` */
    bool objects_only;
} rc_light;

typedef struct {
    size_t light_count;
    rc_light lights[RC_MAX_LIGHTS]; /* in the rig's order */
    rc_vec3 focus_m;                /* where shadow maps are aimed */
    double ambient;                 /* uniform and neutral */
    double exposure;
    rc_camera camera;
    rc_environment environment;
} rc_lighting;

/* The rig at the calibration's gains, exposure and yaw, with no ambient. `camera` may be NULL. */
void rc_lighting_from_rig(rc_lighting *out, const rc_rig *rig, const rc_calibration *calibration,
                          rc_switches switches, const rc_camera *camera);

/* Candela x falloff x cone: the lux on a surface that faces the light, before its colour and any shadow. */
double rc_light_illuminance(const rc_light *light, rc_vec3 point_m);
