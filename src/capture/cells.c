#include "capture/cells.h"

#include "fit/assumptions.h"

typedef struct {
    const rc_face *face;
    const rc_face_view *view;
    double point_px; /* how large a point is in the frame */
    rc_arena *arena;
    rc_footprint gathered; /* with room for every point */
} layout;

static void gather(layout *lay, size_t point, double weight)
{
    lay->gathered.points[lay->gathered.count] = (uint32_t)point;
    lay->gathered.weights[lay->gathered.count++] = (float)weight;
}

static rc_status keep(rc_footprint *out, layout *lay, rc_error *err)
{
    const rc_footprint *gathered = &lay->gathered;
    out->count = gathered->count;
    RC_ALLOC(out->points, lay->arena, out->count, err);
    RC_ALLOC(out->weights, lay->arena, out->count, err);
    float total = 0;
    for (size_t i = 0; i < out->count; i++)
        total += gathered->weights[i];
    for (size_t i = 0; i < out->count; i++) {
        out->points[i] = gathered->points[i];
        out->weights[i] = gathered->weights[i] / total;
    }
    return RC_OK;
}

static double overlap(double middle, double half, double low, double high)
{
    return rc_max(rc_min(middle + half, high) - rc_max(middle - half, low), 0);
}

/* Each point counts by the area of the frame that it shares with the box. A box that lies mostly off the face
 * gets none. */
static void gather_box(layout *lay, rc_box box)
{
    const float *xs = lay->view->at_px[0], *ys = lay->view->at_px[1], *present = lay->face->present;
    const size_t row = (size_t)lay->face->camera.width;
    const double reach = 4 * lay->point_px;
    const rc_box near = rc_box_with_margin(box, reach);
    double area = 0;
    lay->gathered.count = 0;
    for (size_t i = row; i + row < rc_face_points(lay->face); i++) {
        if (ys[i] < near.y0 || ys[i] > near.y1 || xs[i] < near.x0 || xs[i] > near.x1 ||
            lay->view->facing[i] == 0 ||
            present[i - 1] * present[i + 1] * present[i - row] * present[i + row] == 0)
            continue;
        const double shared =
            overlap(xs[i], rc_min(fabsf(xs[i + 1] - xs[i - 1]) / 4, reach), box.x0, box.x1) *
            overlap(ys[i], rc_min(fabsf(ys[i + row] - ys[i - row]) / 4, reach), box.y0, box.y1);
        if (shared > 0)
            gather(lay, i, shared);
        area += shared;
    }
    if (area < (box.x1 - box.x0) * (box.y1 - box.y0) / 3)
        lay->gathered.count = 0;
}

static const char *region_under(const rc_footprints *laid, rc_box cell)
{
    const char *name = NULL;
    double most = (cell.x1 - cell.x0) * (cell.y1 - cell.y0) / 4;
    const rc_vec2 middle = rc_box_centre(cell);
    for (const rc_footprint *region = laid->items; region < laid->items + laid->region_count; region++) {
        const double shared = overlap(middle.x, (cell.x1 - cell.x0) / 2, region->box.x0, region->box.x1) *
                              overlap(middle.y, (cell.y1 - cell.y0) / 2, region->box.y0, region->box.y1);
        if (shared > most) {
            most = shared;
            name = region->region;
        }
    }
    return name;
}

static rc_status add_cell(rc_footprints *out, layout *lay, const rc_skin *skin, rc_rect square, rc_error *err)
{
    rc_box box = RC_BOX_NONE;
    double area = 0;
    lay->gathered.count = 0;
    const int side = rc_rect_width(square);
    square = rc_rect_overlap(square, (rc_rect){0, 0, lay->face->camera.width, lay->face->camera.height});
    for (int y = square.y0; y < square.y1; y++)
        for (int x = square.x0; x < square.x1; x++) {
            const size_t point = (size_t)y * (size_t)lay->face->camera.width + (size_t)x;
            if (skin->bare[point] == 0)
                continue;
            gather(lay, point, 1);
            area += rc_min(2 * lay->view->facing[point], 1) / (side * side);
            box = rc_box_union(
                box, rc_box_around((rc_vec2){lay->view->at_px[0][point], lay->view->at_px[1][point]}, 0, 0));
        }
    if (area < RC_LEAST_CELL_AREA)
        return RC_OK;
    box = rc_box_with_margin(box, rc_max(box.x1 - box.x0, box.y1 - box.y0) / (2 * rc_max_int(side - 1, 1)));
    rc_footprint *cell = &out->items[out->count++];
    *cell = (rc_footprint){region_under(out, box), box, .area = area};
    return keep(cell, lay, err);
}

static rc_status lay_all(rc_footprints *out, layout *lay, const rc_skin *skin, const rc_regions *regions,
                         const rc_capture *capture, rc_error *err)
{
    const rc_camera *grid = &lay->face->camera;
    const int side = rc_max_int((int)lround(RC_CELL_MM / lay->face->pitch_mm), 1);
    RC_ALLOC(out->items, lay->arena,
             regions->box_count + (size_t)((grid->width / side + 1) * (grid->height / side + 1)), err);
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        if (rc_region_kind_of(region->name) == RC_REGION_BACKGROUND || rc_capture_ignores(capture, region))
            continue;
        gather_box(lay, region->box);
        if (lay->gathered.count == 0 && regions->from_template)
            continue;
        rc_footprint *named = &out->items[out->count++];
        *named = (rc_footprint){region->name, .box = region->box};
        RC_TRY(keep(named, lay, err));
        named->off_skin = regions->from_template && rc_footprint_mean(named, skin->bare) < 0.5;
    }
    out->region_count = out->count;
    for (int y = 0; y < grid->height; y += side)
        for (int x = 0; x < grid->width; x += side)
            RC_TRY(add_cell(out, lay, skin, (rc_rect){x, y, x + side, y + side}, err));
    return RC_OK;
}

static rc_status make_room(layout *lay, rc_arena *scratch, rc_error *err)
{
    RC_ALLOC(lay->gathered.points, scratch, lay->face->count, err);
    RC_ALLOC(lay->gathered.weights, scratch, lay->face->count, err);
    return RC_OK;
}

rc_status rc_footprints_lay(rc_footprints *out, rc_arena *arena, const rc_face *face,
                            const rc_face_view *view, double px_per_mm, const rc_skin *skin,
                            const rc_regions *regions, const rc_capture *capture, rc_error *err)
{
    *out = (rc_footprints){0};
    layout lay = {face, view, face->pitch_mm * px_per_mm, .arena = arena};
    rc_arena scratch = {0};
    rc_status status = make_room(&lay, &scratch, err);
    if (status == RC_OK)
        status = lay_all(out, &lay, skin, regions, capture, err);
    rc_arena_free(&scratch);
    return status;
}
