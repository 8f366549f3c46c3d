#include "measure/profile.h"

#include "measure/filter.h"

static double length(const rc_line *line)
{
    return hypot(line->to.x - line->from.x, line->to.y - line->from.y);
}

static rc_vec2 place(const rc_line *line, double along_px, double across_px)
{
    const double x = (line->to.x - line->from.x) / length(line),
                 y = (line->to.y - line->from.y) / length(line);
    return (rc_vec2){line->from.x + along_px * x - across_px * y,
                     line->from.y + along_px * y + across_px * x};
}

rc_box rc_line_bounds(const rc_line *line)
{
    const double half = (line->width_px - 1) / 2.0;
    rc_vec2 corners[4] = {place(line, 0, -half), place(line, 0, half), place(line, length(line), half),
                          place(line, length(line), -half)};
    return rc_polygon_bounds(&(rc_polygon){corners, 4});
}

size_t rc_line_point_count(const rc_line *line)
{
    return (size_t)(length(line) / line->step_px + 1e-9) + 1;
}

void rc_profile_sample(rc_profile_point *points, const rc_line *line, const rc_scene_pixels *pixels)
{
    const rc_rect window = pixels->linear.window;
    const rc_image image = {rc_rect_width(window), rc_rect_height(window), 3, pixels->linear.samples};
    for (size_t i = 0; i < rc_line_point_count(line); i++) {
        const double distance = (double)i * line->step_px;
        rc_profile_point *point = &points[i];
        *point = (rc_profile_point){.distance_px = distance, .at = place(line, distance, 0)};
        int flagged = 0;
        for (int k = 0; k < line->width_px; k++) {
            const rc_vec2 at = place(line, distance, k - (line->width_px - 1) / 2.0);
            const rc_vec2 inside = {rc_clamp(at.x - window.x0, 0, image.width - 0.5),
                                    rc_clamp(at.y - window.y0, 0, image.height - 0.5)};
            float rgb[3] = {0};
            rc_image_sample(rgb, &image, 3, inside);
            point->linear.r += (double)rgb[0] / line->width_px;
            point->linear.g += (double)rgb[1] / line->width_px;
            point->linear.b += (double)rgb[2] / line->width_px;
            flagged += pixels->flags[(int)inside.y * image.width + (int)inside.x] != 0;
        }
        point->clipped = (double)flagged / line->width_px;
    }
}
