/* Passes over the whole picture: what each pixel's centre shows, and the occlusion and reflections found from
 * it. */
#pragma once

#include "render/pipeline/stage.h"

typedef struct {
    float depth_m; /* 0 where the pixel shows nothing */
    float normal[3];
    uint32_t material;
} rc_screen_pixel;

typedef struct {
    const rc_camera *camera;
    rc_screen_pixel *pixels;
    rc_rect used; /* no pixel outside it shows anything */
} rc_screen;

static inline size_t rc_screen_index(const rc_screen *screen, int x, int y)
{
    return (size_t)y * (size_t)screen->camera->width + (size_t)x;
}

/* The point that a pixel shows, as rc_view_from_point gives it. */
static inline rc_vec3 rc_screen_view(const rc_screen *screen, int x, int y)
{
    const rc_camera *camera = screen->camera;
    const double depth_m = screen->pixels[rc_screen_index(screen, x, y)].depth_m,
                 scale = depth_m * (1 / camera->focal_px);
    return (rc_vec3){(x + 0.5 - camera->centre_px.x) * scale, (camera->centre_px.y - y - 0.5) * scale,
                     depth_m};
}

/* Occlusion by rays, found as the screen is drawn. */
typedef struct {
    const rc_tracer *tracer; /* NULL for none */
    float radius_m;
    rc_image *openness;
} rc_traced_occlusion;

/* The pixels live in the arena, and their normals are in the camera's frame. */
rc_status rc_screen_draw(rc_screen *out, rc_arena *arena, const rc_stage *stage,
                         const rc_traced_occlusion *traced, rc_error *err);
RC_LANES_DECLARE(void, rc_screen_draw_tile,
                 (const rc_screen *screen, const rc_stage *stage, const rc_traced_occlusion *traced,
                  int tile));

/* Averages a pass's sampling pattern away, among pixels of one surface. `scratch` has the image's shape. With
 * `chosen`, by material, only those materials are smoothed, and each apart. */
void rc_screen_smooth(const rc_image *image, const rc_image *scratch, const rc_screen *screen,
                      const bool *chosen);

/* Ground-truth ambient occlusion (Jimenez and others, 2016), as openness. Noisy until rc_screen_smooth. */
void rc_screen_gtao(const rc_image *openness, const rc_screen *screen, double radius_m);
