/* From metres to fixed-point pixels, with clipping for the triangles that do not fit. */
#include "render/raster/raster.h"
#include "scene/camera.h"
#include "scene/mesh.h"

/* Corners within these pixels differ by under 2^23 subpixels, which keeps a tile's edge sums in 32 bits. */
static const double GUARD_LOW_PX = -8000, GUARD_HIGH_PX = RC_MAX_IMAGE_SIDE + 8000;

static inline rc_screen_vertex snap(const rc_camera *camera, rc_vec2 pixel, double depth_m)
{
    enum { POSITIVE = 1 << 23 }; /* so that truncation rounds the same way everywhere */
    return (rc_screen_vertex){
        .x = (int32_t)(rc_clamp(pixel.x, GUARD_LOW_PX, GUARD_HIGH_PX) * RC_SUBPIXELS + (POSITIVE + 0.5)) -
             POSITIVE,
        .y = (int32_t)(rc_clamp(pixel.y, GUARD_LOW_PX, GUARD_HIGH_PX) * RC_SUBPIXELS + (POSITIVE + 0.5)) -
             POSITIVE,
        .nearness = (float)rc_nearness(camera, depth_m),
    };
}

static inline rc_screen_vertex project_vertex(const rc_camera *camera, const rc_vertex *vertex)
{
    const rc_vec3 view = rc_view_from_point(camera, rc_vec3_from_floats(vertex->position_m));
    if (!isfinite(view.x + view.y + view.z))
        return (rc_screen_vertex){.flags = RC_NOT_FINITE};
    if (view.z < camera->near_m)
        return (rc_screen_vertex){.flags = RC_OUT_NEAR | RC_NEEDS_CLIPPING};
    const rc_vec2 pixel = rc_pixel_from_view(camera, view);
    rc_screen_vertex out = snap(camera, pixel, view.z);
    const bool fits = rc_min(pixel.x, pixel.y) >= GUARD_LOW_PX && rc_max(pixel.x, pixel.y) <= GUARD_HIGH_PX;
    out.flags = (uint32_t)((pixel.x < 0) * RC_OUT_LEFT | (pixel.x > camera->width) * RC_OUT_RIGHT |
                           (pixel.y < 0) * RC_OUT_TOP | (pixel.y > camera->height) * RC_OUT_BOTTOM |
                           !fits * RC_NEEDS_CLIPPING);
    return out;
}

rc_status rc_project(rc_projection *out, rc_arena *arena, const rc_mesh *mesh, const rc_camera *camera,
                     rc_error *err)
{
    *out = (rc_projection){.mesh = mesh, .camera = *camera};
    RC_ALLOC(out->vertices, arena, mesh->vertex_count, err);
#pragma omp parallel for if (mesh->vertex_count > 50000)
    for (size_t i = 0; i < mesh->vertex_count; i++)
        out->vertices[i] = project_vertex(camera, &mesh->vertices[i]);
    return RC_OK;
}

typedef struct {
    rc_vec3 view_m;
    rc_vec2 uv;
} corner;

enum { PLANES = 5 };

/* Not negative on the side that is kept. Plane 0 is the near one. */
static double inside(const rc_camera *camera, int plane, rc_vec3 view_m)
{
    if (plane == 0)
        return view_m.z - camera->near_m;
    const double w = camera->parallel ? 1 : view_m.z;
    const double pixel_w = plane <= 2 ? camera->centre_px.x * w + camera->focal_px * view_m.x
                                      : camera->centre_px.y * w - camera->focal_px * view_m.y;
    return plane % 2 ? pixel_w - GUARD_LOW_PX * w : GUARD_HIGH_PX * w - pixel_w;
}

/* Always measured from the kept end, so that both triangles of an edge find the same point. */
static corner crossing(corner kept, double kept_side, corner lost, double lost_side)
{
    const double t = kept_side / (kept_side - lost_side);
    return (corner){rc_vec3_add(kept.view_m, rc_vec3_scale(rc_vec3_sub(lost.view_m, kept.view_m), t)),
                    {kept.uv.x + (lost.uv.x - kept.uv.x) * t, kept.uv.y + (lost.uv.y - kept.uv.y) * t}};
}

static int cut(corner *corners, int count, const rc_camera *camera, int plane)
{
    corner kept[2 * RC_MAX_CLIPPED];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const corner a = corners[i], b = corners[(i + 1) % count];
        const double side_a = inside(camera, plane, a.view_m), side_b = inside(camera, plane, b.view_m);
        if (side_a >= 0)
            kept[kept_count++] = a;
        if ((side_a >= 0) != (side_b >= 0))
            kept[kept_count++] =
                side_a >= 0 ? crossing(a, side_a, b, side_b) : crossing(b, side_b, a, side_a);
    }
    kept_count = rc_min_int(kept_count, RC_MAX_CLIPPED); /* rounding can make a sliver concave */
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

void rc_clip_triangle(rc_clipped *out, const rc_projection *projection, const rc_triangle *triangle)
{
    const rc_camera *camera = &projection->camera;
    corner corners[RC_MAX_CLIPPED];
    for (int i = 0; i < 3; i++) {
        const rc_vertex *vertex = &projection->mesh->vertices[triangle->corners[i]];
        corners[i] = (corner){rc_view_from_point(camera, rc_vec3_from_floats(vertex->position_m)),
                              {vertex->uv[0], vertex->uv[1]}};
    }
    out->count = 3;
    for (int plane = 0; plane < PLANES; plane++)
        out->count = cut(corners, out->count, camera, plane);
    for (int i = 0; i < out->count; i++) {
        out->corners[i] = snap(camera, rc_pixel_from_view(camera, corners[i].view_m), corners[i].view_m.z);
        out->uv[i][0] = (float)corners[i].uv.x;
        out->uv[i][1] = (float)corners[i].uv.y;
    }
}
