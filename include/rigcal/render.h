/* The renderer, and the built-in head. */
#pragma once

#include <rigcal/grade.h>
#include <rigcal/image.h>
#include <rigcal/mesh.h>
#include <rigcal/scene.h>

/* ---- Draws a mesh under a lighting frame. The result is the same bytes at any thread count. */

typedef enum { RC_MATERIAL_STANDARD, RC_MATERIAL_LAMBERT } rc_material_model;
extern const char *const rc_material_names[]; /* ends with NULL */
typedef enum { RC_QUALITY_FAITHFUL, RC_QUALITY_ENHANCED, RC_QUALITY_HIGH, RC_QUALITY_ULTRA } rc_quality;
extern const char *const rc_quality_names[]; /* ends with NULL */

/* What to keep. One geometry pass serves them all. */
enum { RC_RENDER_GRADED = 1, RC_RENDER_LINEAR = 2, RC_RENDER_SOLOS = 4, RC_RENDER_COVERAGE = 8 };

typedef struct {
    unsigned outputs;
    const rc_grade *grade; /* for RC_RENDER_GRADED */
    rc_material_model material;
    rc_quality quality;
    bool shadows;
    double gloss_stops;         /* log2 of a factor on the highlights of lights; 0 is the Studio's */
    int samples;                /* 1 or 4 */
    int shadow_map_size;        /* 512 to 2048 */
    rc_light_set skipped_solos; /* lights whose solos are not wanted */
} rc_render_params;

/* Linear output, standard material, faithful, shadows on, one sample, maps of 1024. */
rc_render_params rc_render_defaults(void);
/* The same, for an initialiser. */
#define RC_RENDER_FIELDS .outputs = RC_RENDER_LINEAR, .shadows = true, .samples = 1, .shadow_map_size = 1024

/* Each has the camera's size, and is zeroed unless asked for. Linear values have the exposure applied. */
typedef struct {
    rc_frame graded;               /* 8-bit */
    rc_image linear;               /* RGB: every light and the ambient */
    rc_image solos[RC_MAX_LIGHTS]; /* RGB: each light alone, with no ambient */
    rc_image coverage;             /* one channel: the fraction of each pixel that the mesh covers */
} rc_rendering;

/* Release *out with rc_rendering_free; a failure leaves nothing to release. Called from a parallel region, it
 * runs on the calling thread. */
rc_status rc_render(rc_rendering *out, const rc_mesh *mesh, const rc_lighting *lighting,
                    const rc_render_params *params, rc_error *err);
void rc_rendering_free(rc_rendering *rendering);

/* Fails, with the likely cause, when the mesh is far from the head slot or in the wrong units. */
rc_status rc_mesh_check_placement(const rc_mesh *mesh, rc_vec3 head_slot_m, const char *name, rc_error *err);
/* Fails when no triangle of the mesh lies in the camera's view. */
rc_status rc_mesh_check_view(const rc_mesh *mesh, const rc_camera *camera, const char *name, rc_error *err);

/* ---- The built-in head: a bust with hair and a painted skin. */

typedef enum { RC_HAIR_NONE, RC_HAIR_TIED, RC_HAIR_SHORT, RC_HAIR_LONG } rc_hair_style;

typedef struct {
    uint64_t seed;  /* decides the proportions, the eyes' and the makeup's colours, and every small detail */
    double variety; /* 0 to 2: how far the proportions stray from an average adult's */
    double skin_tone;                               /* 0 is very light and 1 very dark */
    double makeup, freckles, stubble, blink, smile; /* each 0 to 1 */
    bool piercings, bare_shoulders;
    rc_hair_style hair;
    rc_linear_rgb hair_colour; /* the brows' too */
    /* Of short and long hair: */
    double hair_cover;  /* -1 to 1, positive on V's right: 0.3 hides a temple, 0.6 a cheek's side, 1 an eye */
    double fringe;      /* 0 for none; 1 reaches the brows */
    uint64_t hair_seed; /* another makes the same cut hang otherwise */
    int texture_size;   /* the skin's, 64 to 2048; 0 leaves each material one colour, which is much quicker */
} rc_head_params;

/* An average adult: symmetric, bald and unpainted. */
rc_head_params rc_head_average(void);
/* A face near the average, with light skin, open eyes and dark hair tied back. */
rc_head_params rc_head_plain(uint64_t seed);
/* Anyone: every field is drawn from its whole range. */
rc_head_params rc_head_random(uint64_t seed);

/* Faces -Z with its eyes about 18 mm above `head_slot_m`, and has the landmarks eye_right, eye_left,
 * nose_tip, mouth and chin. Its materials are skin, ears, eyes, hair, strands and metal, in that order. A
 * failure leaves nothing to release. */
rc_status rc_head_build_from(rc_mesh *out, const rc_head_params *params, rc_vec3 head_slot_m, rc_error *err);
/* Builds rc_head_plain(seed). */
rc_status rc_head_build(rc_mesh *out, uint64_t seed, rc_vec3 head_slot_m, rc_error *err);
