#include "commands/rig/region_visibility.h"

#include "formats/json/patch_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"
#include "measure/align.h"
#include <string.h>

typedef struct {
    rc_arena *arena;
    const rc_shot *shot;
    rc_region_visibility *out;
    rc_rect *boxes;
} listing;

static rc_status make_room(listing *list, size_t count, rc_error *err)
{
    list->out->count = count;
    RC_ALLOC(list->out->names, list->arena, count, err);
    RC_ALLOC(list->out->items, list->arena, count, err);
    RC_ALLOC(list->boxes, list->arena, count, err);
    return RC_OK;
}

static rc_status list_patches(listing *list, const char *path, rc_error *err)
{
    rc_patch_set set;
    RC_TRY(rc_patch_set_load(&set, list->arena, path, err));
    RC_TRY(make_room(list, set.count, err));
    for (size_t i = 0; i < set.count; i++)
        list->out->names[i] = set.items[i].name;
    const rc_status status = rc_patch_set_resolve(list->boxes, &set, RC_SIDE_STUDIO, list->shot->camera.width,
                                                  list->shot->camera.height, err);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", path);
    return status;
}

static rc_status project_landmarks(rc_landmarks *out, const listing *list, rc_error *err)
{
    const rc_mesh *mesh = list->shot->mesh;
    RC_ALLOC(out->items, list->arena, mesh->landmark_count, err);
    out->count = mesh->landmark_count;
    for (size_t i = 0; i < out->count; i++) {
        memcpy(out->items[i].name, mesh->landmarks[i].name, RC_NAME_SIZE);
        out->items[i].at = rc_pixel_from_point(&list->shot->camera, mesh->landmarks[i].position_m);
    }
    return RC_OK;
}

static int whole_pixel(double edge)
{
    return (int)rc_clamp(round(edge), 0, RC_MAX_IMAGE_SIDE);
}

static rc_status list_regions(listing *list, const rc_region_choice *choice, rc_error *err)
{
    rc_landmarks on_mesh;
    RC_TRY(project_landmarks(&on_mesh, list, err));
    rc_regions regions = {.game = on_mesh};
    rc_alignment alignment = {.to_from = RC_AFFINE_IDENTITY};
    rc_status status;
    if (choice->regions) {
        RC_TRY(rc_regions_load(&regions, list->arena, choice->regions, choice->template_name, err));
        status = rc_align_landmarks(&alignment, &on_mesh, &regions.game, err);
    } else {
        rc_template model;
        RC_TRY(rc_template_load(&model, list->arena, choice->template_name, err));
        status = rc_template_place(&regions, list->arena, &model, err);
    }
    if (status != RC_OK) {
        rc_error_prefix(err, "%s cannot be placed on the mesh's landmarks (its .landmarks.json)",
                        choice->regions ? choice->regions : "the template");
        return status;
    }
    RC_TRY(make_room(list, regions.box_count, err));
    for (size_t i = 0; i < regions.box_count; i++) {
        const rc_box box = rc_affine_apply_box(&alignment.to_from, regions.boxes[i].box);
        list->out->names[i] = regions.boxes[i].name;
        list->boxes[i] =
            (rc_rect){whole_pixel(box.x0), whole_pixel(box.y0), whole_pixel(box.x1), whole_pixel(box.y1)};
    }
    return RC_OK;
}

rc_status rc_region_visibility_measure(rc_region_visibility *out, rc_arena *arena, const rc_shot *shot,
                                       const rc_region_choice *choice, rc_error *err)
{
    listing list = {arena, shot, out, NULL};
    if (choice->patches) {
        RC_TRY(list_patches(&list, choice->patches, err));
    } else if (choice->regions || shot->mesh->landmark_count) {
        RC_TRY(list_regions(&list, choice, err));
    } else {
        RC_TRY(make_room(&list, 1, err));
        out->names[0] = "frame";
        list.boxes[0] = (rc_rect){0, 0, shot->camera.width, shot->camera.height};
    }
    rc_lighting lighting;
    rc_lighting_from_shot(&lighting, shot);
    return rc_measure_visibility(out->items, list.boxes, out->count, shot->mesh, &lighting, err);
}
