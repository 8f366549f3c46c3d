/* The face's shape, recovered from solos. The lights' places are known, so their relative strengths at a spot
 * give its normal; the normal then says how each light would change under another lighting, such as another
 * yaw. */
#pragma once

#include <rigcal/arena.h>
#include <rigcal/image.h>
#include <rigcal/scene.h>

typedef struct {
    rc_vec3 position_m, normal, to_eye;
    double albedo[3]; /* zero where no light shows the surface */
} rc_facet;

/* A facet for each pixel of the solos. */
typedef struct {
    int width, height;
    size_t light_count;
    rc_facet *facets;
    /* [facet][light]. Shading is the green light returned per lux without shadow, as the model has it;
     * `measured` is the solo's green over the light's. */
    float *shading, *lux, *measured;
    float *gloss; /* [facet][light]: the specular part of `shading` */
} rc_surface;

/* `solos[light]` have RGB first among their channels, per unit gain and exposure, drawn under `lighting`
 * (unit gains) through its camera. */
rc_status rc_surface_recover(rc_surface *out, rc_arena *arena, const rc_image *solos,
                             const rc_lighting *lighting, rc_error *err);

/* How far the solos' strengths are from those of the lighting that they were said to have: the rms, weighted
 * by light, of the log of each one's median ratio to the surface's account of it. More lights reach a facet
 * than a normal has freedoms, so a wrong gain cannot hide. */
rc_status rc_surface_mismatch(double *out, const rc_surface *surface, const rc_lighting *lighting,
                              rc_error *err);

/* Fills the one-channel `depth`, of the surface's size, with metres toward the camera about a mean of zero.
 */
rc_status rc_surface_depth(rc_image *depth, const rc_surface *surface, const rc_camera *camera,
                           rc_error *err);

/* Some of a surface: the facets under a cell, with weights that sum to 1. */
typedef struct {
    const size_t *facets;
    const float *weights;
    size_t count;
} rc_facet_set;

void rc_surface_albedo(double albedo[3], const rc_surface *surface, rc_facet_set where);

/* Fills change[light][3] with what each light gains there when the solos' lighting becomes `other`. Shadows
 * are taken to stay where they are. */
void rc_surface_change(float *change, const rc_surface *surface, rc_facet_set where,
                       const rc_lighting *other);
