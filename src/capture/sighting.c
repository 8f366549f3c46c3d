#include "capture/sighting.h"

#include "base/text.h"
#include "fit/assumptions.h"
#include "formats/json/template_file.h"
#include "measure/filter.h"

enum { SURROUND_BIN = 8 };
static const double BLOOM_MM = 25, BEFORE_MM = 1.5;

/* The template's boxes, on the landmarks as the registration has them. */
static rc_status name_regions(rc_sighting *out, rc_arena *arena, const rc_sighting_source *source,
                              rc_error *err)
{
    out->regions = *source->regions;
    out->regions.game = source->shot->marks;
    out->regions.from_template = out->regions.box_count == 0;
    if (out->regions.from_template) {
        rc_landmark marks[RC_FACE_LANDMARK_COUNT];
        for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
            memcpy(marks[i].name, out->face->landmarks[i].name, sizeof marks[i].name);
            marks[i].at = rc_pose_landmark_px(&out->pose, out->face, i);
        }
        rc_regions placed = {.game = {marks, RC_FACE_LANDMARK_COUNT}};
        rc_template model;
        const bool hair = source->capture->has_page && source->capture->page == RC_PAGE_HAIR;
        RC_TRY(rc_template_load(&model, arena, hair ? "hair" : "face", err));
        if (rc_template_place(&placed, arena, &model, err) != RC_OK)
            return rc_fail(err, RC_ERR_DATA, "%s: %s", source->capture->game[0], err->message);
        out->regions.boxes = placed.boxes;
        out->regions.box_count = placed.box_count;
    }
    const char **names;
    RC_ALLOC(names, arena, out->regions.box_count + 1, err);
    for (size_t i = 0; i < out->regions.box_count; i++)
        names[i] = out->regions.boxes[i].name;
    int index;
    for (size_t i = 0; i < source->capture->ignore_count; i++)
        if (rc_text_choose(&index, source->capture->ignore[i], names, "region", err) != RC_OK)
            return rc_fail(err, RC_ERR_DATA, "%s: capture \"%s\": ignore: %s", source->session_path,
                           source->capture->name, err->message);
    return RC_OK;
}

/* Scales the game's light by that of the face's V over that of the game's V, as the Studio draws both. */
static rc_status exchange_v(const rc_face_view *view, const rc_face *face, const rc_sighting_source *source,
                            rc_arena *scratch, rc_error *err)
{
    rc_capture studio = {.rendered_with = source->capture->rendered_with, .turn_deg = NAN};
    rc_registration before;
    float *own;
    RC_TRY(rc_register(&before, scratch, scratch, face, source->before, &studio, source->rig, err));
    RC_TRY(rc_maps_create(&own, 1, scratch, face->count, err));
    for (int c = 0; c < 3; c++) {
        float *other = before.view.light[c];
        RC_TRY(rc_face_blur(own, face, source->all->light[c], BEFORE_MM, err));
        RC_TRY(rc_face_blur(other, face, other, BEFORE_MM, err));
        for (size_t i = 0; i < face->count; i++) {
            const float ratio = (own[i] + (float)RC_DARK_NOISE) / (other[i] + (float)RC_DARK_NOISE);
            view->light[c][i] *= ratio;
            view->slack[c][i] *= ratio;
            view->facing[i] *= before.view.facing[i] > RC_LEAST_FACING;
        }
    }
    return RC_OK;
}

static rc_status find_surrounds(const rc_sighting *out, const rc_plane *plane, int channel, rc_arena *scratch,
                                rc_error *err)
{
    rc_image small;
    RC_TRY(rc_image_in_arena(&small, scratch, plane->width / SURROUND_BIN, plane->height / SURROUND_BIN, 1,
                             err));
    for (int y = 0; y < small.height * SURROUND_BIN; y++)
        for (int x = 0; x < small.width * SURROUND_BIN; x++)
            *rc_image_at(&small, x / SURROUND_BIN, y / SURROUND_BIN) +=
                plane->light[channel][y * plane->width + x] / (SURROUND_BIN * SURROUND_BIN);
    const rc_grid grid = {plane->grid.window, plane->grid.bin * SURROUND_BIN};
    const rc_affine small_from_frame = rc_grid_from_frame(grid);
    RC_TRY(rc_filter_blur(&small, &small, BLOOM_MM * rc_pose_px_per_mm(&out->pose) / grid.bin, err));
    for (size_t i = 0; i < out->footprints.count; i++) {
        float *surround = &out->lights[i].surround[channel];
        *surround = out->lights[i].light[channel];
        rc_image_sample(surround, &small, 1,
                        rc_affine_apply(&small_from_frame, rc_box_centre(out->footprints.items[i].box)));
    }
    return RC_OK;
}

static rc_status measure_cells(rc_sighting *out, rc_arena *arena, const rc_face_view *view,
                               const rc_plane *plane, rc_arena *scratch, rc_error *err)
{
    RC_ALLOC(out->lights, arena, out->footprints.count, err);
    double area = 1e-9, bounded = 0;
    for (size_t i = 0; i < out->footprints.count; i++) {
        const rc_footprint *footprint = &out->footprints.items[i];
        rc_cell_light *cell = &out->lights[i];
        for (int c = 0; c < 3; c++) {
            cell->light[c] = rc_footprint_mean(footprint, view->light[c]);
            cell->slack[c] = rc_footprint_mean(footprint, view->slack[c]);
        }
        area += footprint->area;
        if (rc_luminance(cell->slack[0], cell->slack[1], cell->slack[2]) >=
            RC_BOUNDED_SLACK * rc_luminance(cell->light[0], cell->light[1], cell->light[2]))
            bounded += footprint->area;
    }
    out->bounded = bounded / area;
    const char *path = out->capture->game[0];
    if (out->bounded > RC_MOST_BOUNDED)
        return rc_fail(err, RC_ERR_DATA,
                       "%s: %.0f %% of the skin is black, clipped or outside the range of the grade (%s)",
                       path, 100 * out->bounded, out->capture->game_lut);
    if (area < RC_LEAST_CELLS)
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: too little bare skin can be measured; choose hair that leaves the face free%s", path,
            out->regions.from_template && out->regions.mask.count == 0 ? "" : ", or mark more of it");
    for (int c = 0; c < 3; c++)
        RC_TRY(find_surrounds(out, plane, c, scratch, err));
    return RC_OK;
}

static rc_status sight(rc_sighting *out, rc_arena *arena, const rc_sighting_source *source, rc_arena *scratch,
                       rc_error *err)
{
    rc_face *face;
    RC_ALLOC(face, arena, 1, err);
    *face = *source->face;
    if (source->before)
        face->shape = RC_SHAPE_GENERIC;
    out->face = face;
    rc_registration found;
    RC_TRY(rc_register(&found, scratch, arena, face, source->shot, source->capture, source->rig, err));
    *face = found.face;
    out->pose = found.pose;
    out->stance = found.stance;
    out->guess = found.guess;
    out->match = found.match;
    out->moved_mm = found.moved_mm;
    if (source->before)
        RC_TRY(exchange_v(&found.view, face, source, scratch, err));
    RC_TRY(name_regions(out, arena, source, err));
    const rc_skin_problem problem = {
        {face, &found.view, &found.stance, source->rig, &source->capture->rendered_with},
        &found.guess.calibration,
        &out->regions,
        source->capture,
        source->boxes_only};
    rc_skin skin;
    RC_TRY(rc_skin_find(&skin, scratch, &problem, err));
    out->covered = skin.covered;
    out->misfit = skin.misfit;
    RC_TRY(rc_footprints_lay(&out->footprints, arena, face, &found.view, rc_pose_px_per_mm(&found.pose),
                             &skin, &out->regions, source->capture, err));
    RC_TRY(measure_cells(out, arena, &found.view, &source->shot->plane, scratch, err));
    if (!source->before && !(found.match >= RC_LEAST_MATCH))
        return rc_fail(err, RC_ERR_DATA,
                       "%s: its face does not line up with the one that it is compared with (their detail "
                       "correlates by %.2f). Check the landmarks with \"rigcal pick\"%s",
                       source->capture->game[0], rc_max(found.match, 0),
                       face->albedo_known ? "; if the Studio's frames show another V, draw this one there, "
                                            "or give a \"before\" frame, or fit with --mesh head"
                                          : "");
    return RC_OK;
}

static int code_at(const rc_frame_signs *signs, double quantile)
{
    double left = 0;
    for (size_t code = 0; code < RC_COUNT(signs->codes); code++)
        left += quantile * signs->codes[code];
    int code = 0;
    while (code < UINT8_MAX && (left -= signs->codes[code]) >= 0)
        code++;
    return code;
}

/* Black lies at 16 and nothing over 235, but for a JPEG's ringing. */
static bool has_limited_range(const rc_frame_signs *signs, const rc_grade *grade)
{
    const double stray = signs->lossy ? RC_RINGING_SHARE : 0;
    const int darkest = code_at(signs, stray);
    /* A grade whose own black is lifted would give the same. */
    const rc_srgb black = rc_srgb_from_linear(grade, (rc_linear_rgb){0});
    return darkest >= (signs->lossy ? 12 : 15) && darkest <= 19 &&
           code_at(signs, 1 - rc_max(stray, 1e-9)) <= 236 &&
           rc_min(black.r, rc_min(black.g, black.b)) < 8.0 / 255;
}

rc_status rc_sight(rc_sighting *out, rc_arena *arena, const rc_sighting_source *source, rc_error *err)
{
    const rc_screenshot *shot = source->shot;
    *out = (rc_sighting){.capture = source->capture,
                         .grade = source->grade,
                         .signs = shot->signs,
                         .frames = shot->frames,
                         .faded = shot->faded};
    out->limited_range = has_limited_range(&shot->signs, source->grade);
    rc_arena scratch = {0};
    const rc_status status = sight(out, arena, source, &scratch, err);
    rc_arena_free(&scratch);
    return status;
}
