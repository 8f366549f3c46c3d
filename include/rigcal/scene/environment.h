/* What a lighting setup holds besides its lights. Zeroed, each part is the character creator's: a dark void.
 */
#pragma once

#include <rigcal/base/limits.h>
#include <rigcal/colour/colour.h>
#include <stddef.h>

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
