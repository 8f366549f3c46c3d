/* Cameras, and the lighting frame that renderers draw from. */
#pragma once

#include <rigcal/rig.h>

/* ---- A pinhole camera, and the character creator's framings. */

typedef struct {
    int width, height;
    rc_vec3 eye_m;
    rc_vec3 right, up, forward; /* unit; `right` is the picture's */
    double focal_px;
    rc_vec2 centre_px; /* where `forward` meets the picture; moving it crops, or puts V off-centre */
    double near_m, far_m;
    bool parallel; /* rays do not spread, and focal_px is pixels per metre; only for shadow maps */
} rc_camera;

typedef enum {
    RC_PAGE_FACE,
    RC_PAGE_HAIR,
    RC_PAGE_SKIN,
    RC_PAGE_NAILS,
    RC_PAGE_SUMMARY,
    RC_PAGE_BODY
} rc_page;
extern const char *const rc_page_names[]; /* ends with NULL */

rc_view rc_view_from_page(rc_page page, rc_vec3 head_slot_m);
rc_camera rc_camera_from_view(const rc_view *view, int width, int height);

/* For a point in front of the camera. */
rc_vec2 rc_pixel_from_point(const rc_camera *camera, rc_vec3 point_m);
/* The unit direction from the eye through a place in the picture. */
rc_vec3 rc_ray_from_pixel(const rc_camera *camera, rc_vec2 pixel);

/* ---- The lighting frame: everything that lights one picture, resolved. Renderers only read it. */

typedef struct {
    rc_vec3 position_m, axis; /* after the rig's yaw */
    rc_linear_rgb colour;     /* white is 1, 1, 1 */
    double candela;           /* with the gain */
    double cos_outer, cos_inner, softness;
    bool smoothstep; /* the cone's edge, in place of the game's power of `softness` */
    rc_falloff falloff;
    double radius_m, source_radius_m;
    bool flagged; /* the data ask for shadows of either kind */
    bool casts;   /* it is one of the Studio's six casters */
    /* A directional light has its lux in `candela`, and stands in for one at `position_m`. */
    rc_light_type type;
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

/* Gives each cone the Studio's form: a smoothstep over the same angles, as strong as the game's at the focus.
 */
void rc_lighting_smooth_cones(rc_lighting *lighting);

/* Candela x falloff x cone: the lux on a surface that faces the light, before its colour and any shadow. */
double rc_light_illuminance(const rc_light *light, rc_vec3 point_m);
