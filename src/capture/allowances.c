/* The shapes of what a game's renderer may add to the Studio's picture. The fit takes as much of each as the
 * cells show. */
#include "capture/capture.h"

#include "measure/filter.h"

/* How far green light travels under skin, and red; and the size of the hollows that light bounces in. */
static const double NEAR_MM = 3, FAR_MM = 9;

/* Over V alone, so that the black around her does not spread in. `image` is zero off V. */
static rc_status blur_on_v(rc_image *out, rc_capture_work *work, const rc_image *image,
                           const rc_image *covered, double sigma_mm, rc_error *err)
{
    RC_TRY(rc_image_in_arena(out, &work->arena, image->width, image->height, 1, err));
    RC_TRY(rc_filter_blur(out, image, sigma_mm * work->px_per_mm, err));
    for (size_t i = 0; i < rc_image_pixels(image); i++)
        out->values[i] /= covered->values[i] + 1e-6F;
    return RC_OK;
}

/* Fills each with the relit luminance under one way of spreading, at full strength. */
static rc_status spread_light(rc_image spread[RC_SPREAD_COUNT], rc_capture_work *work, rc_error *err)
{
    const rc_image *relit = &work->relit;
    rc_image on_v, covered, depth, *bounce = &spread[RC_SPREAD_BOUNCE];
    RC_TRY(rc_image_in_arena(&on_v, &work->arena, relit->width, relit->height, 1, err));
    RC_TRY(rc_image_in_arena(&covered, &work->arena, relit->width, relit->height, 1, err));
    RC_TRY(rc_image_in_arena(&depth, &work->arena, relit->width, relit->height, 1, err));
    for (size_t i = 0; i < rc_image_pixels(relit); i++) {
        on_v.values[i] = relit->values[i] > 0;
        depth.values[i] = on_v.values[i] * work->depth.values[i];
    }
    RC_TRY(rc_filter_blur(&covered, &on_v, NEAR_MM * work->px_per_mm, err));
    RC_TRY(blur_on_v(&spread[RC_SPREAD_NEAR], work, relit, &covered, NEAR_MM, err));
    RC_TRY(rc_filter_blur(&covered, &on_v, FAR_MM * work->px_per_mm, err));
    RC_TRY(blur_on_v(&spread[RC_SPREAD_FAR], work, relit, &covered, FAR_MM, err));
    RC_TRY(blur_on_v(bounce, work, &depth, &covered, FAR_MM, err));
    for (size_t i = 0; i < rc_image_pixels(relit); i++) {
        const double hollow =
            rc_clamp((bounce->values[i] - depth.values[i]) / (FAR_MM * work->px_per_mm), 0, 1);
        bounce->values[i] = (float)(relit->values[i] + hollow * spread[RC_SPREAD_FAR].values[i]);
    }
    return RC_OK;
}

static void find_gloss(rc_cell *cell, const rc_surface *surface, rc_facet_set where)
{
    double albedo[3], gloss = 0, green = 1e-9;
    rc_surface_albedo(albedo, surface, where);
    for (size_t i = 0; i < where.count; i++)
        for (size_t l = 0, at = where.facets[i] * surface->light_count; l < surface->light_count; l++, at++) {
            gloss += surface->shading[at] > 0 ? where.weights[i] * surface->measured[at] *
                                                    surface->gloss[at] / surface->shading[at]
                                              : 0;
            green += where.weights[i] * surface->measured[at];
        }
    for (size_t c = 0; c < 3; c++)
        cell->gloss[c] = gloss / (gloss + (green - gloss) * (albedo[c] + 1e-6) / (albedo[1] + 1e-6));
}

rc_status rc_capture_find_allowances(rc_capture_work *work, rc_error *err)
{
    rc_image spread[RC_SPREAD_COUNT];
    RC_TRY(spread_light(spread, work, err));
    for (size_t cell = 0; cell < work->cell_count; cell++) {
        float sharp, spread_out;
        rc_footprint_mean(&sharp, &work->footprints[cell], &work->relit);
        for (int i = 0; i < RC_SPREAD_COUNT && sharp > 0; i++) {
            rc_footprint_mean(&spread_out, &work->footprints[cell], &spread[i]);
            /* The slope of the log at half strength: in a deep shadow, that at none would be enormous. */
            work->cells[cell].spread[i] = 2 * log(0.5 + 0.5 * spread_out / sharp);
        }
        find_gloss(&work->cells[cell], &work->surface, rc_capture_facets(work, cell));
    }
    return RC_OK;
}
