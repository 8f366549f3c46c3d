/* From the names that a user gives to a shot that can be drawn. */
#pragma once

#include "synth/studio_render.h"

enum { RC_PAGE_UNSTATED = -1 };

typedef struct {
    const char *rig, *calibration;
    double yaw_deg; /* NaN: the calibration's */
    rc_switches switches;
    const char *mesh; /* a path, "head" or "street"; NULL for the rig's own, or else the head */
    int seed;
    int page; /* an rc_page; RC_PAGE_UNSTATED is the rig's own view, or else the face page */
    double orbit_deg;
    int size[2];
    const char *lut; /* NULL: the rig's own display transform, or else neutral */
    rc_encodings encodings;
    double ambient;
    double shadow_strength;  /* of a prelit setup; NaN: from the table */
    const char *strengths;   /* the path of that table; NULL for the built-in one */
    rc_render_params render; /* `grade` is ignored */
} rc_shot_source;

/* For an initialiser: the defaults that docs/render.md gives, apart from `rig` and `render`. */
#define RC_SHOT_SOURCE_FIELDS                                                                                \
    .calibration = "none", .yaw_deg = NAN, .shadow_strength = NAN, .seed = 1, .page = RC_PAGE_UNSTATED,      \
    .size = {990, 648}, .encodings = RC_ENCODINGS_UNSTATED

/* A shot with all that it points to. It must not move once loaded. */
typedef struct {
    rc_shot shot;
    const char *mesh_name, *lut_name,
        *page_name; /* what the defaults came to; no page for a rig's own view */
    rc_rig rig;
    rc_mesh mesh;
    rc_grade *grade;
} rc_loaded_shot;

/* Release *out with rc_loaded_shot_free, also after a failure. */
rc_status rc_shot_load(rc_loaded_shot *out, const rc_shot_source *source, rc_error *err);
/* The rig and the calibration alone, which need no release. */
rc_status rc_shot_load_lights(rc_loaded_shot *out, const rc_shot_source *source, rc_error *err);
void rc_loaded_shot_free(rc_loaded_shot *loaded);
