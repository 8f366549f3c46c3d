/* A light rig as the game stores it, and the lighting setups that add to one. */
#pragma once

#include <rigcal/base/error.h>
#include <rigcal/base/limits.h>
#include <rigcal/scene/environment.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { RC_FALLOFF_INVERSE_SQUARE, RC_FALLOFF_LINEAR } rc_falloff;
extern const char *const rc_falloff_names[];

typedef enum { RC_LIGHT_SPOT, RC_LIGHT_POINT, RC_LIGHT_DIRECTIONAL } rc_light_type;
extern const char *const rc_light_type_names[]; /* ends with NULL */

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec3 position_m; /* rig frame, before the rig's yaw */
    rc_vec3 axis;       /* unit */
    double lumen;
    bool has_colour;             /* without one, the light is white */
    double colour[3];            /* 8-bit sRGB codes */
    double outer_deg, inner_deg; /* as stored; rc_cone_reading says what they mean */
    double softness;
    rc_falloff falloff;
    double radius_m; /* where the falloff reaches zero */
    double source_radius_m;
    bool shadows, contact_shadows;
    double roughness_bias; /* stored, not applied */
    rc_light_type type; /* a point has no cone; a directional light has its lux in `lumen`, and no falloff */
    bool objects_only;  /* in a prelit scene, the world has it baked in or never gets it */
    double dimming;     /* 1 less this frame's flicker value */
} rc_spot;

typedef struct {
    char name[RC_NAME_SIZE];
    rc_vec3 head_slot_m;
    size_t light_count;
    rc_spot lights[RC_MAX_LIGHTS];
    rc_environment environment;
    rc_presentation presentation;
} rc_rig;

/* The two conversions that the game's data leave open. Zero is the default of each. */
typedef enum { RC_INTENSITY_ISOTROPIC, RC_INTENSITY_CONE } rc_intensity_form;
typedef enum { RC_CONE_FULL, RC_CONE_HALF } rc_cone_reading;
extern const char *const rc_intensity_names[], *const rc_cone_names[]; /* each ends with NULL */

typedef struct {
    rc_intensity_form intensity;
    rc_cone_reading cone;
} rc_switches;

/* Bit i stands for rig->lights[i]. */
typedef uint64_t rc_light_set;

static inline rc_light_set rc_light_bit(size_t index)
{
    return (rc_light_set)1 << index;
}

typedef enum {
    RC_GROUP_KEY,
    RC_GROUP_MAINS,
    RC_GROUP_FILLS,
    RC_GROUP_HIGHLIGHTS,
    RC_GROUP_RIMS,
    RC_GROUP_COUNT
} rc_group;
extern const char *const rc_group_names[]; /* ends with NULL */

/* By the light's name. RC_GROUP_COUNT for a light in no group. */
rc_group rc_light_group(const char *name);
rc_light_set rc_rig_group(const rc_rig *rig, rc_group group);

/* Ignores letter case; fails with a suggestion. */
rc_status rc_rig_find_light(size_t *index, const rc_rig *rig, const char *name, rc_error *err);
/* The same for a light or a group. */
rc_status rc_rig_find_lights(rc_light_set *out, const rc_rig *rig, const char *name, rc_error *err);
