/* Edge functions in exact integers. A sample on an edge belongs to the triangle whose top or left edge that
 * is, so triangles that share an edge cover each sample on it once. */
#include "render/raster/raster.h"

#include "render/raster/block.h"
#include "render/raster/texels.h"

typedef struct {
    const rc_screen_vertex *v[3];
    const float *uv[3];
    const rc_material *cutout; /* NULL for an opaque triangle */
    int32_t index;
    bool both_sides, parallel;
} face;

/* A value that is linear across the picture, per subpixel from the face's first corner. */
typedef struct {
    float value, per_x, per_y;
} ramp;

RC_LANES_INLINE ramp ramp_through(const face *f, float per_area, float a, float b, float c)
{
    const float bx = (float)(f->v[1]->x - f->v[0]->x), by = (float)(f->v[1]->y - f->v[0]->y);
    const float cx = (float)(f->v[2]->x - f->v[0]->x), cy = (float)(f->v[2]->y - f->v[0]->y);
    return (ramp){a, ((c - a) * by - (b - a) * cy) * per_area, ((b - a) * cx - (c - a) * bx) * per_area};
}

RC_LANES_INLINE rc_lanes ramp_at(ramp r, rc_lanes x, rc_lanes y)
{
    return r.value + r.per_x * x + r.per_y * y;
}

static __attribute__((noinline)) rc_int_lanes is_solid(const face *f, float per_area, rc_lanes x, rc_lanes y)
{
    float q[3];
    for (int i = 0; i < 3; i++)
        q[i] = f->parallel ? 1 : f->v[i]->nearness;
    const rc_lanes depth = 1 / ramp_at(ramp_through(f, per_area, q[0], q[1], q[2]), x, y);
    rc_lanes uv[2];
    for (int k = 0; k < 2; k++)
        uv[k] = depth *
                ramp_at(ramp_through(f, per_area, f->uv[0][k] * q[0], f->uv[1][k] * q[1], f->uv[2][k] * q[2]),
                        x, y);
    return rc_texels_solid(f->cutout, uv[0], uv[1]);
}

typedef struct {
    rc_int_lanes value; /* not negative inside */
    int32_t per_strip, per_block;
} edge;

/* For the block whose first sample is at (x, y). Samples are whole pixels apart, so the sum can drop its
 * subpixel bits and keep its sign; one too large to change sign within a tile is capped. */
RC_LANES_INLINE edge edge_from(const rc_screen_vertex *a, const rc_screen_vertex *b, int32_t side, int x,
                               int y)
{
    const int32_t per_x = side * (b->y - a->y), per_y = side * (a->x - b->x);
    const bool top_or_left = (int64_t)per_x * (1 << 24) + per_y > 0;
    int64_t sum =
        ((int64_t)per_x * (x - a->x) + (int64_t)per_y * (y - a->y) - !top_or_left) >> RC_SUBPIXEL_BITS;
    sum = sum > 1 << 30 ? 1 << 30 : sum < -(1 << 30) ? -(1 << 30) : sum;
    return (edge){(int32_t)sum + per_x * rc_block_columns() + per_y * rc_block_rows(), per_x * RC_STRIP,
                  per_y * RC_BLOCK_ROWS};
}

/* `box` starts on a block and is at most a tile wide and tall. */
RC_LANES_INLINE void fill(const rc_raster *raster, const face *f, int64_t area, rc_rect box)
{
    const int x0 = box.x0 * RC_SUBPIXELS + raster->sample_x, y0 = box.y0 * RC_SUBPIXELS + raster->sample_y;
    const int32_t side = area > 0 ? 1 : -1;
    edge a = edge_from(f->v[0], f->v[1], side, x0, y0), b = edge_from(f->v[1], f->v[2], side, x0, y0);
    edge c = edge_from(f->v[2], f->v[0], side, x0, y0);
    const float per_area = 1 / (float)area;
    const ramp nearness = ramp_through(f, per_area, f->v[0]->nearness, f->v[1]->nearness, f->v[2]->nearness);
    rc_lanes x = rc_lanes_from_ints(x0 - f->v[0]->x + rc_block_columns() * RC_SUBPIXELS);
    const rc_lanes top = rc_lanes_from_ints(y0 - f->v[0]->y + rc_block_rows() * RC_SUBPIXELS);
    float *const held = raster->nearness;
    int32_t *const triangles = raster->triangles;
    const size_t strip_size = (size_t)rc_rect_height(raster->window) * RC_STRIP;
    size_t strip = rc_raster_index(raster, box.x0, box.y0);
    for (int column = box.x0; column < box.x1; column += RC_STRIP, strip += strip_size) {
        rc_int_lanes ea = a.value, eb = b.value, ec = c.value;
        rc_lanes y = top;
        size_t at = strip;
        for (int row = box.y0; row < box.y1; row += RC_BLOCK_ROWS, at += RC_LANE_COUNT) {
            const rc_lanes here = ramp_at(nearness, x, y), before = rc_lanes_load(held + at);
            rc_int_lanes wins = ((ea | eb | ec) >= 0) & (here > before);
            if (f->cutout && rc_lanes_bits(wins))
                wins &= is_solid(f, per_area, x, y);
            rc_lanes_store(held + at, rc_lanes_select(wins, here, before));
            if (triangles) {
                const rc_int_lanes ids =
                    rc_ints_select(wins, rc_ints_all(f->index), rc_ints_load(triangles + at));
                memcpy(triangles + at, &ids, sizeof ids);
            }
            ea += a.per_block, eb += b.per_block, ec += c.per_block;
            y += RC_BLOCK_ROWS * RC_SUBPIXELS;
        }
        a.value += a.per_strip, b.value += b.per_strip, c.value += c.per_strip;
        x += RC_STRIP * RC_SUBPIXELS;
    }
}

/* The pixels, first and one past the last, whose samples lie between the corners along one axis. */
RC_LANES_INLINE int first_pixel(int a, int b, int c, int sample)
{
    return (rc_min_int(a, rc_min_int(b, c)) - sample + RC_SUBPIXELS - 1) >> RC_SUBPIXEL_BITS;
}

RC_LANES_INLINE int end_pixel(int a, int b, int c, int sample)
{
    return ((rc_max_int(a, rc_max_int(b, c)) - sample) >> RC_SUBPIXEL_BITS) + 1;
}

RC_LANES_INLINE rc_rect face_box(const rc_raster *raster, const rc_screen_vertex *a,
                                 const rc_screen_vertex *b, const rc_screen_vertex *c)
{
    return rc_rect_overlap(raster->window, (rc_rect){first_pixel(a->x, b->x, c->x, raster->sample_x),
                                                     first_pixel(a->y, b->y, c->y, raster->sample_y),
                                                     end_pixel(a->x, b->x, c->x, raster->sample_x),
                                                     end_pixel(a->y, b->y, c->y, raster->sample_y)});
}

static void draw_face(const rc_raster *raster, const face *f, rc_rect box)
{
    const int64_t area = rc_screen_area(f->v[0], f->v[1], f->v[2]);
    if (area == 0 || (area < 0 && !f->both_sides))
        return;
    for (int y = box.y0 & -RC_BLOCK_ROWS; y < box.y1; y += RC_TILE)
        for (int x = box.x0 & -RC_STRIP; x < box.x1; x += RC_TILE)
            fill(raster, f, area,
                 (rc_rect){x, y, rc_min_int(x + RC_TILE, box.x1), rc_min_int(y + RC_TILE, box.y1)});
}

RC_LANES_INLINE face face_of(const rc_projection *projection, size_t index)
{
    const rc_mesh *mesh = projection->mesh;
    const uint32_t *corners = mesh->triangles[index].corners;
    const rc_material *material = &mesh->materials[mesh->triangles[index].material];
    return (face){
        .v = {&projection->vertices[corners[0]], &projection->vertices[corners[1]],
              &projection->vertices[corners[2]]},
        .uv = {mesh->vertices[corners[0]].uv, mesh->vertices[corners[1]].uv, mesh->vertices[corners[2]].uv},
        .cutout = rc_material_has_holes(material) ? material : NULL,
        .index = (int32_t)index,
        .both_sides = projection->both_sides || material->double_sided,
        .parallel = projection->camera.parallel,
    };
}

static __attribute__((noinline)) void draw_clipped(const rc_raster *raster, const rc_projection *projection,
                                                   size_t index)
{
    rc_clipped clipped;
    rc_clip_triangle(&clipped, projection, &projection->mesh->triangles[index]);
    face f = face_of(projection, index);
    for (int last = 2; last < clipped.count; last++) {
        const int fan[3] = {0, last - 1, last};
        for (int i = 0; i < 3; i++) {
            f.v[i] = &clipped.corners[fan[i]];
            f.uv[i] = clipped.uv[fan[i]];
        }
        const rc_rect box = face_box(raster, f.v[0], f.v[1], f.v[2]);
        if (!rc_rect_is_empty(box))
            draw_face(raster, &f, box);
    }
}

void RC_LANES_NAME(rc_rasterize)(const rc_raster *raster, const rc_projection *projection,
                                 rc_triangle_list list)
{
    const rc_lanes farthest = rc_lanes_all((float)rc_nearness(&projection->camera, projection->camera.far_m));
    for (size_t at = 0, size = rc_raster_size(raster); at < size; at += RC_LANE_COUNT)
        rc_lanes_store(raster->nearness + at, farthest);
    if (raster->triangles)
        memset(raster->triangles, RC_NO_TRIANGLE, rc_raster_size(raster) * sizeof *raster->triangles);
    for (size_t i = 0; i < list.count; i++) {
        const size_t index = list.items ? list.items[i] : i;
        const uint32_t *corners = projection->mesh->triangles[index].corners;
        const rc_screen_vertex *a = &projection->vertices[corners[0]], *b = &projection->vertices[corners[1]];
        const rc_screen_vertex *c = &projection->vertices[corners[2]];
        const uint32_t any = a->flags | b->flags | c->flags;
        if (any & (RC_NOT_FINITE | RC_NEEDS_CLIPPING)) {
            if (!(any & RC_NOT_FINITE) && !(a->flags & b->flags & c->flags & RC_OUT_SIDES))
                draw_clipped(raster, projection, index);
            continue;
        }
        const rc_rect box = face_box(raster, a, b, c);
        if (!rc_rect_is_empty(box)) {
            const face f = face_of(projection, index);
            draw_face(raster, &f, box);
        }
    }
}
