#include "render/passes/screen.h"

rc_status rc_screen_draw(rc_screen *out, rc_arena *arena, const rc_stage *stage,
                         const rc_traced_occlusion *traced, rc_error *err)
{
    const rc_camera *camera = &stage->lighting->camera;
    const int tiles = stage->bins.columns * stage->bins.rows;
    rc_rect used = {camera->width, camera->height, 0, 0};
    for (int tile = 0; tile < tiles; tile++) {
        const rc_rect w = rc_bins_window(&stage->bins, tile);
        if (rc_bins_list(&stage->bins, tile).count)
            used = (rc_rect){rc_min_int(used.x0, w.x0), rc_min_int(used.y0, w.y0), rc_max_int(used.x1, w.x1),
                             rc_max_int(used.y1, w.y1)};
    }
    *out = (rc_screen){camera, NULL, rc_rect_overlap(used, (rc_rect){0, 0, camera->width, camera->height})};
    RC_ALLOC(out->pixels, arena, rc_screen_index(out, 0, camera->height), err);
#pragma omp parallel for schedule(dynamic)
    for (int tile = 0; tile < tiles; tile++)
        if (rc_bins_list(&stage->bins, tile).count)
            RC_LANES_PICK(rc_screen_draw_tile)(out, stage, traced, tile);
    return RC_OK;
}

/* Within 25 degrees of each other, and with no more depth between them than a grazing surface has. */
static inline bool same_surface(const rc_screen_pixel *a, const rc_screen_pixel *b, float tolerance)
{
    return fabsf(a->depth_m - b->depth_m) < tolerance * a->depth_m &&
           a->normal[0] * b->normal[0] + a->normal[1] * b->normal[1] + a->normal[2] * b->normal[2] > 0.9F;
}

/* Five taps with half weight at the ends give each of the pattern's four places the same. */
static inline void smooth_along(const rc_image *out, const rc_image *in, const rc_screen *screen,
                                const bool *chosen, bool down, int channels)
{
    const rc_rect used = screen->used;
    const ptrdiff_t stride = down ? screen->camera->width : 1;
    const float tolerance = (float)(40 / screen->camera->focal_px);
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = used.y0; y < used.y1; y++)
        for (int x = used.x0; x < used.x1; x++) {
            const rc_screen_pixel *own = &screen->pixels[rc_screen_index(screen, x, y)];
            if (own->depth_m == 0 || (chosen && !chosen[own->material]))
                continue;
            const int before = down ? y - used.y0 : x - used.x0,
                      after = (down ? used.y1 - y : used.x1 - x) - 1;
            float sum[3] = {0}, total = 0;
            for (int tap = -rc_min_int(before, 2); tap <= rc_min_int(after, 2); tap++) {
                const rc_screen_pixel *other = own + tap * stride;
                if (tap &&
                    (!same_surface(own, other, tolerance) || (chosen && other->material != own->material)))
                    continue;
                const float weight = tap == -2 || tap == 2 ? 0.5F : 1,
                            *values = rc_image_at(in, x, y) + tap * stride * channels;
                for (int c = 0; c < channels; c++)
                    sum[c] += weight * values[c];
                total += weight;
            }
            for (int c = 0; c < channels; c++)
                rc_image_at(out, x, y)[c] = sum[c] / total;
        }
}

void rc_screen_smooth(const rc_image *image, const rc_image *scratch, const rc_screen *screen,
                      const bool *chosen)
{
    smooth_along(scratch, image, screen, chosen, false, image->channels);
    smooth_along(image, scratch, screen, chosen, true, image->channels);
}
