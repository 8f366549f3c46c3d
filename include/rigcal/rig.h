/* Light rigs, the lighting setups that add to one, and the calibration that the Studio applies on top. */
#pragma once

#include <rigcal/colour.h>
#include <rigcal/error.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* ---- What a lighting setup holds besides its lights. Zeroed, it is the character creator's dark void. */

enum { RC_CUBE_FACES = 6, RC_MAX_FINISHES = 32, RC_MAX_PROBES = 16 };

typedef struct {
    rc_linear_rgb colour;
    double start_m, end_m; /* depths between which it thickens from none to all; no fog when both are 0 */
} rc_fog;

/* How the surfaces with one texture reflect, at the quality levels that draw reflections. */
typedef struct {
    char name[RC_NAME_SIZE]; /* of the texture, or of the material */
    bool environment_map;    /* the scene's own engine marks it as shiny; otherwise it is only tagged */
    double roughness;
    double reflectance; /* head-on */
} rc_finish;

typedef struct {
    /* An ambient cube: what a white surface shows when it faces +X, -X, +Y, -Y, +Z and -Z. */
    rc_linear_rgb room[RC_CUBE_FACES];
    rc_linear_rgb backdrop;
    rc_fog fog;
    double shadow_cover_m;     /* around the focus, for each shadow map; 0 for the Studio's */
    double occlusion_radius_m; /* 0 for one that suits a head, or a street if prelit */
    bool prelit;               /* the world's vertex colours hold baked light */
    bool has_shadow_strength;  /* without one, it is the sun's share of the light at each point */
    double shadow_strength;    /* s: a prelit colour is multiplied by 1 - s (1 - visibility of the sun) */
    rc_finish finishes[RC_MAX_FINISHES];
    size_t finish_count;
    rc_vec3 probes_m[RC_MAX_PROBES]; /* where cube maps are captured; with none, at the focus */
    size_t probe_count;
} rc_environment;

/* A camera that circles a point. */
typedef struct {
    rc_vec3 target_m;
    double distance_m;
    double orbit_deg;     /* toward V's right: the `turn` of a V who turned to her left */
    double elevation_deg; /* above the target */
    double roll_deg;      /* about the line of sight */
    double vertical_fov_deg;
    double far_m; /* 0 for the creator's depth cut */
} rc_view;

/* How a setup is shown unless the user says otherwise. */
typedef struct {
    double exposure;         /* times the calibration's; 0 stands for 1 */
    char lut[RC_NAME_SIZE];  /* a built-in grade; may be empty */
    char mesh[RC_NAME_SIZE]; /* a built-in mesh; may be empty */
    bool has_view;
    rc_view view;
} rc_presentation;

/* ---- A light rig as the game stores it, and the lighting setups that add to one. */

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

/* "female", "male", a built-in setup (docs/setups.md) or a rig file (docs/rigs.md). */
rc_status rc_rig_load(rc_rig *out, const char *name, rc_error *err);
/* For a rig of spots alone, as the game has. The caller checks the stream. */
void rc_rig_write(FILE *stream, const rc_rig *rig);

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

/* ---- CREATOR_CALIBRATION: what the Studio applies on top of a rig. */

#define RC_MIN_EXPOSURE 0.01 /* the Studio's own range */
#define RC_MAX_EXPOSURE 20.0
#define RC_MAX_GAIN 1000.0

typedef struct {
    char fitted[512];            /* date and captures */
    double gains[RC_MAX_LIGHTS]; /* in the rig's order */
    double exposure;
    double yaw_offset_deg;
} rc_calibration;

/* Every gain 1, exposure 1, no yaw. */
rc_calibration rc_calibration_none(void);
/* The table that the Studio ships. */
rc_calibration rc_calibration_shipped(const rc_rig *rig);

/* "none", "shipped", the path of a .json or .ts file, or a checkout of the Studio. */
rc_status rc_calibration_load(rc_calibration *out, const rc_rig *rig, const char *name, rc_error *err);

/* The exported constant, ready to paste. The caller checks the stream. */
void rc_calibration_write_ts(FILE *stream, const rc_rig *rig, const rc_calibration *calibration);
