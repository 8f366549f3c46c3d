/* The Studio's picture under a table that it has not drawn.
 *
 * The solos give any gains, and the surface recovered from them gives the broad change with yaw. Neither
 * moves a shadow, so they only supply a ratio, by which the drawn frames nearest in yaw are scaled. */
#include "commands/fit/report/sitting.h"

#include "fit/surface.h"
#include "formats/studio/studio_listing.h"
#include "measure/filter.h"
#include <string.h>

/* The drawn frames carry the detail, so the solos need little. */
static const double SOLO_PIXEL_MM = 1.2, FACET_MM = 4;
/* Added to both sides of a ratio, so that it tends to 1 where the frames are down to their last codes. */
static const float FAINT = 0.002F;

/* A frame with every light, at the gains that the Studio had. */
typedef struct {
    double yaw_deg;
    const char *path;
    double weights[RC_SITTING_TABLES];
    rc_image plane;
} drawn_frame;

typedef struct {
    const rc_sitting *sitting;
    const rc_grade *grade;
    rc_studio_listing listing;
    drawn_frame frames[RC_MAX_TRIAL_YAWS + 1];
    rc_plane_load loads[RC_MAX_LIGHTS + 2 * RC_SITTING_TABLES];
    size_t frame_count, load_count;
    rc_grid solo_grid;
    rc_image solos[RC_MAX_LIGHTS], coarse_solos[RC_MAX_LIGHTS];
    int facet_px; /* of the solos' grid */
    rc_surface surface;
} relighting;

/* Through a camera whose pixels are the grid's. */
static void light_sitting(rc_lighting *out, const rc_sitting *sitting, const rc_calibration *table,
                          rc_grid grid)
{
    const rc_camera camera = rc_camera_on_grid(&sitting->survey->camera, grid);
    rc_lighting_from_rig(out, sitting->rig, table, (rc_switches){0}, &camera);
}

static void light_facets(rc_lighting *out, const relighting *work, double yaw_deg)
{
    rc_calibration unit = rc_calibration_none();
    unit.yaw_offset_deg = yaw_deg;
    for (size_t l = 0; l < work->sitting->rig->light_count; l++) /* a black solo is then no shadow */
        unit.gains[l] = work->sitting->survey->capture->rendered_with.gains[l] > 0;
    light_sitting(out, work->sitting, &unit,
                  (rc_grid){work->solo_grid.window, work->solo_grid.bin * work->facet_px});
}

/* Shares a table between the nearest frame on each side of its yaw. */
static void weigh_frames(relighting *work, size_t table, double yaw_deg)
{
    drawn_frame *below = NULL, *above = NULL;
    for (drawn_frame *frame = work->frames; frame < work->frames + work->frame_count; frame++) {
        if (frame->yaw_deg <= yaw_deg && (!below || frame->yaw_deg > below->yaw_deg))
            below = frame;
        if (frame->yaw_deg > yaw_deg && (!above || frame->yaw_deg < above->yaw_deg))
            above = frame;
    }
    const double part =
        below && above ? (yaw_deg - below->yaw_deg) / (above->yaw_deg - below->yaw_deg) : !below;
    if (below)
        below->weights[table] = 1 - part;
    if (above)
        above->weights[table] = part;
}

static void add_load(relighting *work, rc_image *plane, const char *path, rc_grid grid, double gain)
{
    const rc_capture_survey *survey = work->sitting->survey;
    work->loads[work->load_count++] = (rc_plane_load){
        .plane = plane,
        .arena = work->sitting->arena,
        .path = path,
        .grade = work->grade,
        .grid = grid,
        .scale = gain > 0 ? 1 / (gain * survey->capture->rendered_with.exposure) : 0,
        .width = survey->camera.width,
        .height = survey->camera.height,
        .as_in = work->listing.all,
    };
}

static rc_status load_task(void *context, size_t index, rc_error *err)
{
    return rc_plane_file_load(&((relighting *)context)->loads[index], err);
}

static rc_status load_frames(relighting *work, const rc_calibration *tables, rc_error *err)
{
    const rc_sitting *sitting = work->sitting;
    const rc_capture *capture = sitting->survey->capture;
    const rc_studio_listing *listing = &work->listing;
    RC_TRY(rc_studio_listing_read(&work->listing, sitting->arena, capture->studio, sitting->rig, err));
    if (!listing->all)
        return rc_fail(err, RC_ERR_IO, "%s/creator-all.png: removed since the fit read it", capture->studio);
    work->frames[work->frame_count++] = (drawn_frame){sitting->survey->solo_yaw_deg, .path = listing->all};
    for (const rc_yaw_entry *trial = listing->trials; trial < listing->trials + listing->trial_count; trial++)
        work->frames[work->frame_count++] = (drawn_frame){trial->yaw_deg, .path = trial->path};
    for (size_t t = 0; t < RC_SITTING_TABLES; t++)
        weigh_frames(work, t, tables[t].yaw_offset_deg);
    for (drawn_frame *frame = work->frames; frame < work->frames + work->frame_count; frame++)
        if (frame->weights[0] > 0 || frame->weights[1] > 0)
            add_load(work, &frame->plane, frame->path, sitting->grid, 1);
    for (size_t l = 0; l < sitting->rig->light_count; l++)
        add_load(work, &work->solos[l], listing->solos[l], work->solo_grid, capture->rendered_with.gains[l]);
    return rc_parallel_for(work->load_count, load_task, work, err);
}

static rc_status recover_surface(relighting *work, rc_error *err)
{
    const rc_sitting *sitting = work->sitting;
    work->facet_px = rc_max_int((int)lround(FACET_MM * sitting->px_per_mm / work->solo_grid.bin), 1);
    for (size_t l = 0; l < sitting->rig->light_count; l++)
        RC_TRY(rc_plane_shrink(&work->coarse_solos[l], sitting->arena, &work->solos[l], work->facet_px, err));
    rc_lighting lighting;
    light_facets(&lighting, work, sitting->survey->solo_yaw_deg);
    return rc_surface_recover(&work->surface, sitting->arena, work->coarse_solos, &lighting, err);
}

/* Fills `ratios`, a plane of facets, with the light at that yaw over the light at the solos'. */
static void find_turning(rc_image *ratios, const relighting *work, const double *gains, double yaw_deg)
{
    rc_lighting turned;
    light_facets(&turned, work, yaw_deg);
    for (size_t i = 0; i < rc_image_pixels(ratios); i++) {
        float change[3 * RC_MAX_LIGHTS];
        rc_surface_change(change, &work->surface, (rc_facet_set){&i, &(const float){1}, 1}, &turned);
        for (size_t c = 0; c < 3; c++) {
            double from = FAINT, to = FAINT;
            for (size_t l = 0; l < turned.light_count; l++) {
                const float solo = work->coarse_solos[l].values[i * RC_PLANE_CHANNELS + c];
                from += gains[l] * solo;
                to += gains[l] * rc_max(solo + change[3 * l + c], 0);
            }
            ratios->values[i * RC_PLANE_CHANNELS + c] = (float)(to / from);
        }
    }
}

/* Multiplies each pixel of a plane by its place in one that is `factor` times coarser. */
static void multiply_by_coarse(rc_image *plane, const rc_image *coarse, int factor)
{
    const double step = 1.0 / factor;
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++) {
            float by[RC_PLANE_CHANNELS] = {0}, *pixel = rc_image_at(plane, x, y);
            rc_image_sample(
                by, coarse, RC_PLANE_CHANNELS,
                (rc_vec2){rc_min((x + 0.5) * step, coarse->width), rc_min((y + 0.5) * step, coarse->height)});
            for (int c = 0; c < RC_PLANE_CHANNELS; c++)
                pixel[c] *= by[c];
        }
}

/* The plane that the solos and the surface give by themselves, per unit exposure. */
static rc_status mix_solos(rc_image *out, const relighting *work, const double *gains, double yaw_deg,
                           rc_error *err)
{
    const rc_sitting *sitting = work->sitting;
    RC_TRY(rc_plane_create(out, sitting->arena, work->solo_grid, err));
    const size_t count = rc_image_pixels(out) * RC_PLANE_CHANNELS;
    for (size_t l = 0; l < sitting->rig->light_count; l++) {
        const float gain = (float)gains[l], *solo = work->solos[l].values;
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            out->values[i] += gain * solo[i];
    }
    if (yaw_deg == sitting->survey->solo_yaw_deg)
        return RC_OK;
    rc_image ratios;
    RC_TRY(rc_image_in_arena(&ratios, sitting->arena, work->surface.width, work->surface.height,
                             RC_PLANE_CHANNELS, err));
    find_turning(&ratios, work, gains, yaw_deg);
    multiply_by_coarse(out, &ratios, work->facet_px);
    return RC_OK;
}

static rc_status relight(rc_image *out, const relighting *work, const rc_calibration *table, size_t index,
                         rc_error *err)
{
    const rc_sitting *sitting = work->sitting;
    rc_image wanted, ratios, part;
    RC_TRY(rc_plane_create(out, sitting->arena, sitting->grid, err));
    RC_TRY(rc_plane_create(&part, sitting->arena, sitting->grid, err));
    RC_TRY(mix_solos(&wanted, work, table->gains, table->yaw_offset_deg, err));
    const size_t count = rc_image_pixels(out) * RC_PLANE_CHANNELS;
    for (const drawn_frame *frame = work->frames; frame < work->frames + work->frame_count; frame++) {
        const float scale = (float)(frame->weights[index] * table->exposure);
        if (scale == 0)
            continue;
        RC_TRY(mix_solos(&ratios, work, sitting->survey->capture->rendered_with.gains, frame->yaw_deg, err));
        for (size_t i = 0; i < rc_image_pixels(&ratios) * RC_PLANE_CHANNELS; i++)
            ratios.values[i] = scale * (wanted.values[i] + FAINT) / (ratios.values[i] + FAINT);
        memcpy(part.values, frame->plane.values, count * sizeof(float));
        multiply_by_coarse(&part, &ratios, work->solo_grid.bin / sitting->grid.bin);
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            out->values[i] += part.values[i];
    }
    return RC_OK;
}

rc_status rc_sitting_relight(rc_image *planes, const rc_sitting *sitting, const rc_calibration *tables,
                             const rc_grade *studio_grade, rc_error *err)
{
    relighting *work;
    RC_ALLOC(work, sitting->arena, 1, err);
    work->sitting = sitting;
    work->grade = studio_grade;
    const rc_rect window = sitting->grid.window;
    const int factor = rc_max_int((int)lround(SOLO_PIXEL_MM * sitting->px_per_mm / sitting->grid.bin), 1);
    work->solo_grid =
        rc_grid_over(rc_box_from_rect(window), sitting->grid.bin * factor, window.x1, window.y1);
    RC_TRY(load_frames(work, tables, err));
    RC_TRY(recover_surface(work, err));
    for (size_t t = 0; t < RC_SITTING_TABLES; t++)
        RC_TRY(relight(&planes[t], work, &tables[t], t, err));
    return RC_OK;
}

rc_status rc_sitting_draw(rc_image *planes, const rc_sitting *sitting, const rc_calibration *tables,
                          const rc_mesh *mesh, rc_error *err)
{
    rc_render_params params = rc_render_defaults();
    params.samples = 4;
    for (size_t t = 0; t < RC_SITTING_TABLES; t++) {
        RC_TRY(rc_plane_create(&planes[t], sitting->arena, sitting->grid, err));
        rc_lighting lighting;
        light_sitting(&lighting, sitting, &tables[t], sitting->grid);
        rc_rendering rendering;
        RC_TRY(rc_render(&rendering, mesh, &lighting, &params, err));
        for (size_t i = 0; i < 3 * rc_image_pixels(&planes[t]); i++)
            planes[t].values[i / 3 * RC_PLANE_CHANNELS + i % 3] = rendering.linear.values[i];
        rc_rendering_free(&rendering);
    }
    return RC_OK;
}
