#include "commands/patches/box_options.h"

#include "formats/json/patch_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"
#include "measure/align.h"

const char *const rc_cli_side_names[] = {"game", "studio", NULL};

static rc_status load_template(rc_box_source *boxes, rc_arena *arena, const char *name, rc_error *err)
{
    rc_template *model;
    RC_ALLOC(model, arena, 1, err);
    boxes->model = model;
    return rc_template_load(model, arena, name, err);
}

static rc_status load_regions(rc_box_source *boxes, rc_arena *arena, const char *path,
                              const char *template_name, rc_error *err)
{
    rc_regions *regions;
    RC_ALLOC(regions, arena, 1, err);
    const char *name = template_name ? template_name : "face";
    RC_TRY(rc_regions_load(regions, arena, path, name, err));
    if (regions->from_template)
        RC_TRY(load_template(boxes, arena, name, err));
    else if (template_name)
        return rc_fail(
            err, RC_ERR_USAGE,
            "%s has its own boxes or mask; --template goes with landmarks alone, or with no regions", path);
    if (regions->box_count == 0)
        return rc_fail(err, RC_ERR_DATA, "%s: has no boxes", path);
    if (boxes->side == RC_SIDE_STUDIO &&
        rc_align_landmarks(&boxes->studio, &regions->studio, &regions->game, err) != RC_OK) {
        rc_error_prefix(err, "%s", path);
        return RC_ERR_DATA;
    }
    boxes->regions = regions;
    return RC_OK;
}

rc_status rc_cli_load_boxes(rc_patches_params *params, rc_arena *arena, const rc_box_choice *choice,
                            rc_error *err)
{
    params->boxes = (rc_box_source){.side = (rc_side)choice->side};
    params->track = choice->track || choice->track_from;
    params->track_from = choice->track_from;
    if (choice->regions && choice->patches)
        return rc_fail(err, RC_ERR_USAGE, "give --regions or --patches, not both");
    if (choice->model && choice->patches)
        return rc_fail(err, RC_ERR_USAGE, "give --template or --patches, not both");
    if (choice->regions)
        return load_regions(&params->boxes, arena, choice->regions, choice->model, err);
    if (choice->patches) {
        rc_patch_set *set;
        RC_ALLOC(set, arena, 1, err);
        params->boxes.patches = set;
        return rc_patch_set_load(set, arena, choice->patches, err);
    }
    if (params->track && choice->model)
        return rc_fail(err, RC_ERR_USAGE,
                       "--template already follows the face in each frame; leave the tracking out");
    if (choice->model)
        return load_template(&params->boxes, arena, choice->model, err);
    if (params->track)
        return rc_fail(err, RC_ERR_USAGE, "tracking needs boxes: give --regions or --patches");
    return RC_OK;
}
