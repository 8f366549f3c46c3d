/* Percentage-closer filtering without gathers. A block's pixels land on nearly the same texels, so each texel
 * under any of them is read once and compared with all lanes, each with its own weight. */
#include "render/lights/shadow_map.h"

#include "render/raster/block.h"

enum { GROUP_REACH = 5, MOST_TEXELS = 2 * (GROUP_REACH + RC_MAX_FILTER_TEXELS + 2) };
static const float STEEPEST_SLOPE = 4; /* depth over width; steeper surfaces get little light anyway */

/* How much of each texel the box about `at` covers. */
RC_LANES_INLINE rc_lanes texel_weight(int texel, rc_lanes at, float radius)
{
    return rc_lanes_clamp(radius + 0.5F - rc_lanes_abs((float)texel + 0.5F - at), 0, 1);
}

RC_LANES_INLINE rc_lanes blocked_area(const rc_raster *raster, rc_rect texels, rc_lanes x, rc_lanes y,
                                      rc_lanes nearness, float radius)
{
    rc_lanes row_weights[MOST_TEXELS], blocked = {0};
    const int rows = rc_rect_height(texels);
    for (int row = 0; row < rows; row++)
        row_weights[row] = texel_weight(texels.y0 + row, y, radius);
    for (int column = texels.x0; column < texels.x1; column++) {
        const float *held = raster->nearness + rc_raster_index(raster, column, texels.y0);
        rc_lanes sum = {0};
        for (int row = 0; row < rows; row++)
            sum += rc_lanes_where(held[row * RC_STRIP] > nearness, row_weights[row]);
        blocked += sum * texel_weight(column, x, radius);
    }
    return blocked;
}

/* The texels that the boxes of the lanes in `group` touch. */
RC_LANES_INLINE rc_rect texels_under(rc_lanes x, rc_lanes y, rc_int_lanes group, float radius)
{
    const rc_lanes none = rc_lanes_all(1e9F);
    return (rc_rect){(int)(rc_lanes_least(rc_lanes_select(group, x, none)) - radius),
                     (int)(rc_lanes_least(rc_lanes_select(group, y, none)) - radius),
                     (int)(radius - rc_lanes_least(rc_lanes_select(group, -x, none))) + 1,
                     (int)(radius - rc_lanes_least(rc_lanes_select(group, -y, none))) + 1};
}

void RC_LANES_NAME(rc_shadow_lookup)(rc_lanes *visibility, const rc_shadow_map *map,
                                     const rc_lanes3 *position_m, const rc_lanes3 *normal,
                                     const rc_lanes *cosine, unsigned wanted)
{
    const rc_camera *camera = &map->camera;
    const rc_lanes3 lifted = rc_lanes3_step(*position_m, *normal, rc_lanes_all(map->normal_bias_m));
    const rc_lanes3 from_eye = rc_lanes3_sub(lifted, rc_lanes3_from_vec3(camera->eye_m));
    const rc_lanes depth = rc_lanes3_dot(from_eye, rc_lanes3_from_vec3(camera->forward));
    const float focal = (float)camera->focal_px, radius = map->filter_texels;
    const rc_lanes texels_per_m = camera->parallel ? rc_lanes_all(focal) : focal / depth;
    const rc_lanes x = (float)camera->centre_px.x +
                       texels_per_m * rc_lanes3_dot(from_eye, rc_lanes3_from_vec3(camera->right));
    const rc_lanes y =
        (float)camera->centre_px.y - texels_per_m * rc_lanes3_dot(from_eye, rc_lanes3_from_vec3(camera->up));

    /* A sloping surface must not shadow itself at the corners of the filter, even where it curves. */
    const rc_lanes sine = rc_lanes_sqrt(rc_lanes_at_least(1 - *cosine * *cosine, 0));
    const rc_lanes steady = rc_lanes_at_least(*cosine, 1 / STEEPEST_SLOPE);
    const rc_lanes texel_m = camera->parallel ? rc_lanes_all(1 / focal) : depth * (1 / focal);
    const rc_lanes rise_m = (2 * (radius + 0.5F) * texel_m * sine - map->normal_bias_m) / steady;
    const rc_lanes tested_m = depth - rc_lanes_at_least(rise_m, 0);
    const rc_lanes nearness = camera->parallel ? (float)camera->far_m - tested_m : 1 / tested_m;

    const rc_rect window = map->raster.window;
    rc_int_lanes left = rc_lanes_from_bits(wanted);
    left &= (tested_m > 0) & (x >= (float)window.x0) & (x < (float)window.x1) & (y >= (float)window.y0) &
            (y < (float)window.y1);
    rc_lanes blocked = {0};
    for (unsigned bits; (bits = rc_lanes_bits(left));) {
        const int lead = __builtin_ctz(bits);
        const rc_int_lanes group =
            left & (rc_lanes_max(rc_lanes_abs(x - x[lead]), rc_lanes_abs(y - y[lead])) <= (float)GROUP_REACH);
        const rc_rect texels = rc_rect_overlap(texels_under(x, y, group, radius), window);
        blocked = rc_lanes_select(group, blocked_area(&map->raster, texels, x, y, nearness, radius), blocked);
        left &= ~group;
    }
    /* The factor above 1 keeps rounding from leaving a trace of light in a full shadow. */
    *visibility = rc_lanes_at_least(1 - blocked * (1.0001F / (4 * radius * radius)), 0);
}
