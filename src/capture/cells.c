/* Dividing the face into cells. */
#include "capture/capture.h"

#include "base/text.h"

static const double CELL_MM = 8;
/* A cell with less than this of a whole one's pixels left is dropped. */
static const double LEAST_AREA = 0.2;

typedef struct {
    rc_capture_work *work;
    rc_placement placement;
    rc_vec2 middle;    /* of the landmarks */
    double cell_px;    /* in the game frame */
    double whole_area; /* of a cell, on the grid */
    /* [pixel]. What the fit may take: on hair, on skin, and on skin within the mask. */
    bool *hair, *skin, *mask;

} layout;

static bool is_hair(const rc_region *region)
{
    const rc_region_kind kind = rc_region_kind_of(region->name);
    return kind == RC_REGION_HAIR || kind == RC_REGION_HAIR_RIM;
}

static bool is_ignored(const rc_capture *capture, const rc_region *region)
{
    for (size_t i = 0; i < capture->ignore_count; i++)
        if (rc_text_equal(capture->ignore[i], region->name))
            return true;
    return false;
}

static bool is_fitted(const rc_capture *capture, const rc_region *region)
{
    return (is_hair(region) || rc_region_kind_of(region->name) == RC_REGION_SKIN) &&
           !is_ignored(capture, region);
}

static rc_status find_pixels(layout *lay, rc_error *err)
{
    rc_capture_work *work = lay->work;
    const rc_regions *regions = &work->survey->regions;
    const size_t pixels = rc_image_pixels(&work->relit);
    RC_ALLOC(lay->hair, &work->arena, pixels, err);
    RC_ALLOC(lay->skin, &work->arena, pixels, err);
    RC_ALLOC(lay->mask, &work->arena, pixels, err);
    for (size_t i = 0; i < pixels; i++) {
        lay->hair[i] = work->usable[i];
        lay->skin[i] = work->usable[i] && !work->strands[i];
    }
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        const bool ignored = is_ignored(work->capture, region);
        if (!ignored && rc_region_kind_of(region->name) == RC_REGION_SKIN)
            continue;
        rc_footprint under;
        RC_TRY(rc_footprint_create(&under, &work->arena, &lay->placement, region->box, NULL, err));
        for (size_t i = 0; i < under.count; i++) {
            lay->skin[under.pixels[i]] = false;
            lay->hair[under.pixels[i]] &= !ignored;
        }
    }
    for (size_t i = 0; i < pixels; i++)
        lay->mask[i] = lay->skin[i] && regions->mask.count > 0 &&
                       rc_regions_mask_contains(regions, lay->placement.places[i]);
    return RC_OK;
}

/* Adds the cell unless less than `least_area` of it can be measured. Its weight is left at 0. */
static rc_status add_cell(bool *added, layout *lay, rc_cell_place place, int material, const bool *take,
                          double least_area, rc_error *err)
{
    rc_capture_work *work = lay->work;
    rc_footprint *footprint = &work->footprints[work->cell_count];
    RC_TRY(rc_footprint_create(footprint, &work->arena, &lay->placement, place.box, take, err));
    *added = footprint->area >= least_area;
    if (!*added)
        return RC_OK;
    RC_TRY(rc_footprint_shrink(&work->facet_footprints[work->cell_count], &work->arena, footprint,
                               lay->placement.width, work->facet_px, err));

    work->survey->places[work->cell_count] = place;
    const rc_vec2 centre = rc_box_centre(place.box);
    const double px_per_mm = work->survey->px_per_mm;
    work->cells[work->cell_count++] = (rc_cell){
        .material = material,
        .place_mm = {(centre.x - lay->middle.x) / px_per_mm, (centre.y - lay->middle.y) / px_per_mm},
    };

    return RC_OK;
}

static rc_status add_fitted_cell(layout *lay, rc_cell_place place, int material, const bool *take,
                                 double least_area, rc_error *err)
{
    rc_capture_work *work = lay->work;
    bool added;
    RC_TRY(add_cell(&added, lay, place, material, take, least_area, err));
    if (added)
        work->cells[work->cell_count - 1].weight =
            rc_clamp(work->footprints[work->cell_count - 1].area / lay->whole_area, LEAST_AREA, 1);
    return RC_OK;
}

static rc_status add_reported_boxes(layout *lay, rc_error *err)
{
    rc_capture_work *work = lay->work;
    const rc_regions *regions = &work->survey->regions;
    const bool whole = work->job->params->shares_only;
    bool added;
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++)
        if (whole || is_fitted(work->capture, region))
            RC_TRY(add_cell(&added, lay, (rc_cell_place){region->box, .region = region->name},
                            is_hair(region), whole ? NULL : work->usable, 0, err));
    work->survey->region_count = work->cell_count;
    return RC_OK;
}

static rc_status add_fitted_boxes(layout *lay, bool with_mask, rc_error *err)
{
    const rc_regions *regions = &lay->work->survey->regions;
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        const bool in_mask =
            with_mask && !is_hair(region) && rc_polygon_contains(&regions->mask, rc_box_centre(region->box));
        if (is_fitted(lay->work->capture, region) && !in_mask)
            RC_TRY(add_fitted_cell(lay, (rc_cell_place){region->box, .region = region->name}, is_hair(region),
                                   is_hair(region) ? lay->hair : lay->skin, 4, err));
    }
    return RC_OK;
}

/* The named box that shares the most with `box`, if that is a quarter of either. */
static const char *region_under(const rc_capture_work *work, rc_box box)
{
    const char *name = NULL;
    double most = 0.25;
    for (const rc_cell_place *place = work->survey->places;
         place < work->survey->places + work->survey->region_count; place++) {
        const rc_box other = place->box;
        const double shared = rc_max(rc_min(box.x1, other.x1) - rc_max(box.x0, other.x0), 0) *
                              rc_max(rc_min(box.y1, other.y1) - rc_max(box.y0, other.y0), 0);
        const double part = shared / rc_min((box.x1 - box.x0) * (box.y1 - box.y0),
                                            (other.x1 - other.x0) * (other.y1 - other.y0));
        if (part > most) {
            most = part;
            name = place->region;
        }
    }
    return name;
}

rc_status rc_capture_lay_cells(rc_capture_work *work, rc_error *err)
{
    const rc_capture_survey *survey = work->survey;
    const rc_survey_params *params = work->job->params;
    layout lay = {.work = work,
                  .middle = rc_box_centre(rc_landmarks_bounds(&survey->regions.game)),
                  .cell_px = CELL_MM * survey->px_per_mm,
                  .whole_area = pow(CELL_MM * work->px_per_mm, 2)};
    const rc_warp game_from_grid = rc_warped_frame_map(&work->game);
    RC_TRY(rc_placement_create(&lay.placement, &work->arena, work->relit.width, work->relit.height,
                               &game_from_grid, err));

    RC_TRY(find_pixels(&lay, err));

    const bool with_mask = survey->regions.mask.count > 0 && !params->boxes && !params->shares_only;
    const rc_box span = with_mask ? rc_capture_mask_span(survey) : (rc_box){0};
    const int columns = (int)ceil((span.x1 - span.x0) / lay.cell_px),
              rows = (int)ceil((span.y1 - span.y0) / lay.cell_px);
    const size_t most = 2 * survey->regions.box_count + (size_t)columns * (size_t)rows;
    RC_ALLOC(work->cells, &work->arena, most, err);
    RC_ALLOC(work->footprints, &work->arena, most, err);
    RC_ALLOC(work->facet_footprints, &work->arena, most, err);
    RC_ALLOC(work->survey->places, &work->job->survey->arena, most, err);
    RC_TRY(add_reported_boxes(&lay, err));
    if (!params->shares_only)
        RC_TRY(add_fitted_boxes(&lay, with_mask, err));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const rc_box box = rc_box_around(
                (rc_vec2){span.x0 + (column + 0.5) * lay.cell_px, span.y0 + (row + 0.5) * lay.cell_px},
                lay.cell_px, lay.cell_px);
            RC_TRY(add_fitted_cell(&lay, (rc_cell_place){box, .region = region_under(work, box)}, 0, lay.mask,
                                   LEAST_AREA * lay.whole_area, err));
        }
    return RC_OK;
}
