/* Small scenes whose pictures are known beforehand. They last until the test ends. */
#pragma once

#include "support/support.h"

#include <rigcal/render.h>

enum { RC_TEST_MATERIALS = 4 };

typedef struct {
    rc_mesh mesh; /* its materials are white, rough and one-sided */
    rc_lighting lighting;
    rc_render_params params; /* Lambert */
} rc_test_scene;

/* Empty and dark, focused on the origin. The camera is `distance_m` from there, with 100 pixels to a metre at
 * that distance; at no elevation it looks along +Z, so +X is to the left. */
rc_test_scene *rc_test_scene_new(int size, double distance_m, double elevation_deg);
void rc_test_add_triangle(rc_test_scene *scene, rc_vec3 a, rc_vec3 b, rc_vec3 c, uint32_t material);
/* It faces across x upward, and is cut into cuts x cuts cells. Texture coordinates run from 0 to 1 along the
 * two. */
void rc_test_add_sheet(rc_test_scene *scene, rc_vec3 centre_m, rc_vec3 across_m, rc_vec3 upward_m, int cuts,
                       uint32_t material);
/* A level square that faces up. */
void rc_test_add_floor(rc_test_scene *scene, rc_vec3 centre_m, double side_m, int cuts);
/* What is added next is a part of this kind. The scene becomes prelit, with `baked` (0 to 255) at every
 * vertex. */
void rc_test_begin_part(rc_test_scene *scene, rc_part_kind kind, int baked);
/* White, of pi lux, so that a white surface facing it shows 1. */
rc_light *rc_test_add_sun(rc_test_scene *scene, rc_vec3 toward);
/* White, inverse-square, with a far radius. */
rc_light *rc_test_add_lamp(rc_test_scene *scene, rc_vec3 position_m, double candela);

rc_rendering rc_test_draw(const rc_test_scene *scene);
/* The red of the pixel that shows a point. */
double rc_test_value_at(const rc_test_scene *scene, const rc_image *image, rc_vec3 point_m);
/* Draws the scene and gives that. */
double rc_test_shade_at(const rc_test_scene *scene, rc_vec3 point_m);
double rc_test_image_mean(const rc_image *image);
bool rc_test_images_equal(const rc_image *a, const rc_image *b);
