/* Integrates a surface's normals into depth: Poisson's equation, by over-relaxation. */
#include "fit/surface.h"

#include <stdlib.h>

static const float RELAXATION = 1.85F;

/* The rise toward the camera from a facet to its right and lower neighbours, and how far each is to be
 * trusted. */
typedef struct {
    float rise[2], trust[2];
} edges;

static void find_edges(edges *out, const rc_surface *surface, const rc_camera *camera, int x, int y)
{
    const rc_facet *facet = &surface->facets[y * surface->width + x];
    const double pixel_m = rc_vec3_length(rc_vec3_sub(facet->position_m, camera->eye_m)) / camera->focal_px;
    for (int down = 0; down < 2; down++) {
        if (down ? y + 1 == surface->height : x + 1 == surface->width)
            continue;
        const rc_facet *next = facet + (down ? surface->width : 1);
        const rc_vec3 normal = rc_vec3_unit(rc_vec3_add(facet->normal, next->normal));
        const double facing = rc_max(rc_vec3_dot(normal, facet->to_eye), 0.3);
        out->rise[down] =
            (float)(pixel_m * (down ? rc_vec3_dot(normal, camera->up) : -rc_vec3_dot(normal, camera->right)) /
                    facing);
        out->trust[down] = (float)(facet->albedo[1] > 0 && next->albedo[1] > 0 ? facing * facing : 1e-3);
    }
}

static void relax(rc_image *depth, const edges *all)
{
    const int steps[2] = {1, depth->width};
    for (int i = 0; i < depth->width * depth->height; i++) {
        float sum = 0, trust = 1e-9F;
        for (int down = 0; down < 2; down++) {
            if (all[i].trust[down] > 0) {
                sum += all[i].trust[down] * (depth->values[i + steps[down]] - all[i].rise[down]);
                trust += all[i].trust[down];
            }
            if (i >= steps[down]) {
                const edges *before = &all[i - steps[down]];
                sum += before->trust[down] * (depth->values[i - steps[down]] + before->rise[down]);
                trust += before->trust[down];
            }
        }
        depth->values[i] += (sum - trust * depth->values[i]) * (RELAXATION / trust);
    }
}

rc_status rc_surface_depth(rc_image *depth, const rc_surface *surface, const rc_camera *camera, rc_error *err)
{
    const size_t count = rc_image_pixels(depth);
    edges *all = calloc(count, sizeof *all);
    if (!all)
        return rc_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        find_edges(&all[i], surface, camera, (int)i % depth->width, (int)i / depth->width);
        depth->values[i] = (float)-rc_vec3_dot(surface->facets[i].position_m, camera->forward);
    }
    for (int round = 0; round < rc_max_int(depth->width, depth->height); round++)
        relax(depth, all);
    free(all);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += depth->values[i];
    for (size_t i = 0; i < count; i++)
        depth->values[i] -= (float)(sum / (double)count);
    return RC_OK;
}
