#include "commands/patches/box_source.h"

#include "capture/find/find.h"
#include "measure/marked_frame.h"
#include <stdio.h>
#include <stdlib.h>

static void add_patch(rc_measured_patches *out, const char *name, rc_rect rect, rc_box box)
{
    out->items[out->count++] = (rc_measured_patch){
        .name = name, .rect = rect, .centre = rc_box_centre(box), .match = NAN, .hair = NAN};
}

static rc_status place_regions(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                               rc_arena *scratch, rc_error *err)
{
    const int width = frame->width, height = frame->height;
    const rc_regions *regions = source->regions;
    bool *hidden;
    RC_ALLOC(hidden, scratch, regions->box_count, err);
    if (source->model)
        RC_TRY(rc_template_find_hidden(
            hidden, source->model, source->side == RC_SIDE_STUDIO ? &regions->studio : &regions->game, err));
    for (const rc_region *region = regions->boxes; region < regions->boxes + regions->box_count; region++) {
        const rc_affine map = source->side == RC_SIDE_STUDIO ? source->studio.to_from : RC_AFFINE_IDENTITY;
        const rc_box box = rc_affine_apply_box(&map, region->box);
        if (regions->from_template && !rc_box_is_inside(box, width, height))
            continue;
        const rc_rect rect = rc_rect_carried(&map, region->box);
        if (regions->from_template && rc_rect_is_empty(rect)) /* a lash, on a small face */
            continue;
        RC_TRY(rc_rect_require_inside(rect, region->name, width, height, err));
        const ptrdiff_t index = region - regions->boxes;
        add_patch(out, source->model ? source->model->boxes[index].name : region->name, rect, box);
        out->items[out->count - 1].hidden = hidden[index];
    }
    if (out->count == 0)
        return rc_fail(err, RC_ERR_DATA, "no box lies on the %d x %d image", width, height);
    return RC_OK;
}

static double hair_share(const rc_skin_map *skin, rc_rect rect)
{
    enum { SAMPLES = 5 };
    double bare = 0;
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            bare += rc_skin_chance(skin, (rc_vec2){rect.x0 + rc_rect_width(rect) * (column + 0.5) / SAMPLES,
                                                   rect.y0 + rc_rect_height(rect) * (row + 0.5) / SAMPLES});
    return 1 - bare / (SAMPLES * SAMPLES);
}

static rc_status place_on_face(rc_measured_patches *out, const rc_template *model, const rc_frame *frame,
                               rc_arena *scratch, rc_error *err)
{
    rc_found_face face;
    rc_skin_map skin;
    RC_TRY(rc_face_find_with_skin(&face, &skin, frame, err));
    if (face.found != RC_FOUND_SURE)
        return rc_fail(err, RC_ERR_DATA, "%s; if she is there, mark her landmarks in a regions file",
                       face.found == RC_FOUND_UNSURE ? "unsure of V's face" : "found no V");
    rc_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        snprintf(landmarks[i].name, RC_NAME_SIZE, "%s", rc_face_landmark_names[i]);
        landmarks[i].at = face.landmarks_px[i];
    }
    rc_regions regions = {.game = {landmarks, RC_FACE_LANDMARK_COUNT}};
    RC_TRY(rc_template_place(&regions, scratch, model, err));
    RC_TRY(place_regions(out, &(rc_box_source){&regions, .model = model}, frame, scratch, err));
    for (rc_measured_patch *patch = out->items; patch < out->items + out->count; patch++) {
        const rc_region_kind kind = rc_region_kind_of(patch->name);
        if (!patch->hidden && kind != RC_REGION_HAIR && kind != RC_REGION_HAIR_RIM &&
            kind != RC_REGION_BACKGROUND)
            patch->hair = hair_share(&skin, patch->rect);
    }
    return RC_OK;
}

static rc_status place_patches(rc_measured_patches *out, const rc_patch_set *set, rc_side side,
                               const rc_frame *frame, rc_arena *scratch, rc_error *err)
{
    rc_rect *rects;
    RC_ALLOC(rects, scratch, set->count, err);
    RC_TRY(rc_patch_set_resolve(rects, set, side, frame->width, frame->height, err));
    for (size_t i = 0; i < set->count; i++)
        add_patch(out, set->items[i].name, rects[i], rc_box_from_rect(rects[i]));
    return RC_OK;
}

rc_status rc_box_source_require_size(const rc_box_source *source, const rc_frame *frame,
                                     const rc_frame *first, const char *first_path, rc_error *err)
{
    const double reshaped = (double)frame->width * first->height / ((double)frame->height * first->width);
    const bool fits = source->patches && source->patches->fractions
                          ? fabs(reshaped - 1) < 0.005 /* 1366 x 768 is 16:9 */
                          : frame->width == first->width && frame->height == first->height;
    if (fits || (!source->regions && !source->patches))
        return RC_OK;
    return rc_fail(err, RC_ERR_DATA,
                   "%d x %d pixels, but %s is %d x %d, so the same boxes cannot suit both; --template alone "
                   "places them on each frame's own face",
                   frame->width, frame->height, first_path, first->width, first->height);
}

rc_rect rc_box_source_face(const rc_box_source *source)
{
    if (!source->regions)
        return (rc_rect){0};
    const rc_landmarks *landmarks =
        source->side == RC_SIDE_STUDIO ? &source->regions->studio : &source->regions->game;
    return landmarks->count ? rc_rect_covering(rc_landmarks_bounds(landmarks)) : (rc_rect){0};
}

rc_status rc_box_source_place(rc_measured_patches *out, const rc_box_source *source, const rc_frame *frame,
                              rc_error *err)
{
    const size_t most = source->regions   ? source->regions->box_count
                        : source->patches ? source->patches->count
                        : source->model   ? source->model->box_count
                                          : 0;
    out->items = calloc(most + 1, sizeof *out->items);
    if (!out->items)
        return rc_fail_memory(err);
    const rc_rect whole = {0, 0, frame->width, frame->height};
    rc_arena scratch = {0};
    rc_status status = RC_OK;
    if (source->regions)
        status = place_regions(out, source, frame, &scratch, err);
    else if (source->patches)
        status = place_patches(out, source->patches, source->side, frame, &scratch, err);
    else if (source->model)
        status = place_on_face(out, source->model, frame, &scratch, err);
    else
        add_patch(out, "frame", whole, rc_box_from_rect(whole));
    rc_arena_free(&scratch);
    return status;
}
