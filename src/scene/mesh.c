#include "scene/mesh.h"

#include "base/text.h"

rc_bounds rc_mesh_bounds(const rc_mesh *mesh, size_t first, size_t count)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 3 * first; i < 3 * (first + count); i++)
        for (int axis = 0; axis < 3; axis++) {
            const double at = mesh->vertices[mesh->triangles[i / 3].corners[i % 3]].position_m[axis];
            if (isfinite(at)) {
                low[axis] = rc_min(low[axis], at);
                high[axis] = rc_max(high[axis], at);
            }
        }
    return (rc_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

double rc_bounds_distance(rc_bounds bounds, rc_vec3 point_m)
{
    const rc_vec3 nearest = {rc_clamp(point_m.x, bounds.low_m.x, bounds.high_m.x),
                             rc_clamp(point_m.y, bounds.low_m.y, bounds.high_m.y),
                             rc_clamp(point_m.z, bounds.low_m.z, bounds.high_m.z)};
    return rc_vec3_length(rc_vec3_sub(nearest, point_m));
}

/* Colours are averaged as squares, which is close to linear light, and holes lend almost none of theirs. */
static void halve(uint8_t *out, const uint8_t *in, int width, int height)
{
    const int half_width = rc_texture_side(width, 1), half_height = rc_texture_side(height, 1);
#pragma omp parallel for if (half_height > 128)
    for (int y = 0; y < half_height; y++)
        for (int x = 0; x < half_width; x++) {
            int sum[3] = {0}, weight = 0;
            for (int corner = 0; corner < 4; corner++) {
                const size_t row = (size_t)rc_min_int(2 * y + corner / 2, height - 1);
                const size_t column = (size_t)rc_min_int(2 * x + corner % 2, width - 1);
                const uint8_t *texel = in + 4 * (row * (size_t)width + column);
                for (int c = 0; c < 3; c++)
                    sum[c] += texel[c] * texel[c] * (texel[3] + 1);
                weight += texel[3] + 1;
            }
            uint8_t *texel = out + 4 * ((size_t)y * (size_t)half_width + (size_t)x);
            for (int c = 0; c < 3; c++)
                texel[c] = (uint8_t)(((int)(2 * sqrtf((float)sum[c] / (float)weight)) + 1) / 2);
            texel[3] = (uint8_t)(weight / 4 - 1);
        }
}

rc_status rc_texture_add_halvings(rc_texture *texture, rc_arena *arena, rc_error *err)
{
    const int width = texture->width, height = texture->height;
    size_t texels = 0;
    for (int level = 1; (width | height) >> level; level++)
        texels += (size_t)rc_texture_side(width, level) * (size_t)rc_texture_side(height, level);
    RC_ALLOC(texture->halvings, arena, 4 * texels, err);
    const uint8_t *larger = texture->rgba;
    uint8_t *smaller = texture->halvings;
    for (int level = 1; (width | height) >> level; level++) {
        halve(smaller, larger, rc_texture_side(width, level - 1), rc_texture_side(height, level - 1));
        larger = smaller;
        smaller += 4 * (size_t)rc_texture_side(width, level) * (size_t)rc_texture_side(height, level);
    }
    return RC_OK;
}

const rc_mesh_landmark *rc_mesh_find_landmark(const rc_mesh *mesh, const char *name)
{
    for (size_t i = 0; i < mesh->landmark_count; i++)
        if (rc_text_equal(mesh->landmarks[i].name, name))
            return &mesh->landmarks[i];
    return NULL;
}
