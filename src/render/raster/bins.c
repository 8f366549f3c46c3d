/* Sorts a camera's triangles into tiles, so that each tile can be drawn and shaded in cache, by any thread.
 */
#include "render/raster/raster.h"

typedef struct {
    uint16_t x0, y0, x1, y1; /* tiles; empty for a triangle that cannot be seen */
} tile_span;

static inline tile_span span_of_corners(const rc_screen_vertex *corners, int count, const rc_camera *camera)
{
    rc_rect box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < count; i++) {
        const int x = corners[i].x >> RC_SUBPIXEL_BITS, y = corners[i].y >> RC_SUBPIXEL_BITS;
        box = (rc_rect){rc_min_int(box.x0, x), rc_min_int(box.y0, y), rc_max_int(box.x1, x + 1),
                        rc_max_int(box.y1, y + 1)};
    }
    box = rc_rect_overlap(box, (rc_rect){0, 0, camera->width, camera->height});
    if (rc_rect_is_empty(box))
        return (tile_span){0};
    return (tile_span){(uint16_t)(box.x0 / RC_TILE), (uint16_t)(box.y0 / RC_TILE),
                       (uint16_t)((box.x1 - 1) / RC_TILE + 1), (uint16_t)((box.y1 - 1) / RC_TILE + 1)};
}

static tile_span span_of_triangle(const rc_projection *projection, const rc_triangle *triangle)
{
    const rc_screen_vertex *all = projection->vertices;
    const rc_screen_vertex v[3] = {all[triangle->corners[0]], all[triangle->corners[1]],
                                   all[triangle->corners[2]]};
    const uint32_t any = v[0].flags | v[1].flags | v[2].flags;
    if ((v[0].flags & v[1].flags & v[2].flags & RC_OUT_SIDES) || (any & RC_NOT_FINITE))
        return (tile_span){0};
    if (any & RC_NEEDS_CLIPPING) {
        rc_clipped clipped;
        rc_clip_triangle(&clipped, projection, triangle);
        return span_of_corners(clipped.corners, clipped.count, &projection->camera);
    }
    if (rc_screen_area(&v[0], &v[1], &v[2]) <= 0 &&
        !projection->mesh->materials[triangle->material].double_sided)
        return (tile_span){0};
    return span_of_corners(v, 3, &projection->camera);
}

rc_status rc_bin_triangles(rc_bins *out, rc_arena *arena, const rc_projection *projection, rc_error *err)
{
    const rc_mesh *mesh = projection->mesh;
    const int columns = (projection->camera.width + RC_TILE - 1) / RC_TILE;
    *out = (rc_bins){.columns = columns, .rows = (projection->camera.height + RC_TILE - 1) / RC_TILE};
    const int tiles = columns * out->rows;
    tile_span *spans;
    RC_ALLOC(spans, arena, mesh->triangle_count, err);
    RC_ALLOC(out->starts, arena, tiles + 1, err);
    RC_ALLOC(out->vertex_in_view, arena, mesh->vertex_count, err);
#pragma omp parallel for if (mesh->triangle_count > 50000)
    for (size_t i = 0; i < mesh->triangle_count; i++)
        spans[i] = span_of_triangle(projection, &mesh->triangles[i]);

    /* Each start is first its tile's end, and walks back as the tile fills from the last triangle. */
    for (size_t i = 0; i < mesh->triangle_count; i++)
        for (int y = spans[i].y0; y < spans[i].y1; y++)
            for (int x = spans[i].x0; x < spans[i].x1; x++)
                out->starts[y * columns + x]++;
    for (int tile = 1; tile <= tiles; tile++)
        out->starts[tile] += out->starts[tile - 1];
    RC_ALLOC(out->items, arena, out->starts[tiles], err);
    for (size_t i = mesh->triangle_count; i-- > 0;) {
        if (spans[i].x1 == 0)
            continue;
        for (int y = spans[i].y0; y < spans[i].y1; y++)
            for (int x = spans[i].x0; x < spans[i].x1; x++)
                out->items[--out->starts[y * columns + x]] = (uint32_t)i;
        for (int k = 0; k < 3; k++)
            out->vertex_in_view[mesh->triangles[i].corners[k]] = true;
    }
    return RC_OK;
}
