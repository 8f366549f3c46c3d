#include "commands/diff/diff.h"

#include "capture/gather.h"
#include "formats/json/template_file.h"
#include "formats/studio/calibration_file.h"
#include "measure/sample.h"
#include <rigcal/render.h>
#include <rigcal/rig.h>

enum { HEAD_PICTURE_PX = 648 };

static rc_status load_both(rc_diff *out, const rc_diff_params *params, rc_error *err)
{
    RC_TRY(rc_calibration_load(&out->from, &out->rig, params->from, err));
    return rc_calibration_load(&out->to, &out->rig, params->to, err);
}

static rc_region_change *add_region(rc_diff *out, const char *capture, const char *region)
{
    rc_region_change *change = &out->regions[out->region_count++];
    snprintf(change->capture, sizeof change->capture, "%s", capture);
    snprintf(change->region, sizeof change->region, "%s", region);
    return change;
}

static rc_status take_survey(rc_diff *out, const rc_survey *survey, rc_error *err)
{
    const double yaws_deg[] = {out->from.yaw_offset_deg, out->to.yaw_offset_deg};
    rc_evidence *evidence;
    RC_TRY(rc_gather_evidence(&evidence, &out->arena, survey,
                              &(rc_gather_params){.yaws_deg = yaws_deg, .yaw_count = 2}, err));
    size_t count = 0;
    for (size_t c = 0; c < survey->session->capture_count; c++)
        count += survey->sightings[c].footprints.region_count;
    RC_ALLOC(out->regions, &out->arena, count, err);
    for (size_t c = 0; c < survey->session->capture_count; c++) {
        const rc_footprints *boxes = &survey->sightings[c].footprints;
        for (size_t cell = 0; cell < boxes->region_count; cell++) {
            if (boxes->items[cell].count == 0)
                continue;
            rc_region_change *change =
                add_region(out, survey->session->captures[c].name, boxes->items[cell].region);
            change->from = rc_evidence_light(&evidence[c], cell, &out->from);
            change->to = rc_evidence_light(&evidence[c], cell, &out->to);
        }
    }
    return RC_OK;
}

static rc_status diff_on_session(rc_diff *out, const rc_session *session, const rc_diff_params *params,
                                 rc_error *err)
{
    out->rig = session->rig;
    RC_TRY(load_both(out, params, err));
    const rc_survey_params survey_params = RC_SURVEY_DEFAULTS;
    rc_survey survey;
    RC_TRY(rc_survey_session(&survey, session, &survey_params, err));
    const rc_status status = take_survey(out, &survey, err);
    rc_survey_free(&survey);
    return status;
}

static rc_status place_regions(rc_regions *regions, rc_arena *arena, const rc_mesh *head,
                               const rc_camera *camera, rc_error *err)
{
    *regions = (rc_regions){.game.count = head->landmark_count};
    RC_ALLOC(regions->game.items, arena, head->landmark_count, err);
    for (size_t i = 0; i < head->landmark_count; i++) {
        snprintf(regions->game.items[i].name, RC_NAME_SIZE, "%s", head->landmarks[i].name);
        regions->game.items[i].at = rc_pixel_from_point(camera, head->landmarks[i].position_m);
    }
    rc_template model;
    RC_TRY(rc_template_load(&model, arena, "face", err));
    return rc_template_place(regions, arena, &model, err);
}

static rc_status diff_on_head(rc_diff *out, const rc_mesh *head, rc_error *err)
{
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, out->rig.head_slot_m);
    const rc_camera camera = rc_camera_from_view(&view, HEAD_PICTURE_PX, HEAD_PICTURE_PX);
    rc_regions regions;
    RC_TRY(place_regions(&regions, &out->arena, head, &camera, err));
    RC_ALLOC(out->regions, &out->arena, regions.box_count, err);
    const rc_render_params params = rc_render_defaults();
    for (int second = 0; second < 2; second++) {
        rc_lighting lighting;
        rc_lighting_from_rig(&lighting, &out->rig, second ? &out->to : &out->from, (rc_switches){0}, &camera);
        rc_rendering drawn;
        RC_TRY(rc_render(&drawn, head, &lighting, &params, err));
        const rc_frame frame = {camera.width,
                                camera.height,
                                {0, 0, camera.width, camera.height},
                                RC_SAMPLE_LINEAR,
                                .samples = drawn.linear.values};
        out->region_count = 0;
        for (const rc_region *region = regions.boxes; region < regions.boxes + regions.box_count; region++) {
            if (rc_region_kind_of(region->name) == RC_REGION_BACKGROUND)
                continue;
            rc_region_change *change = add_region(out, "built-in head", region->name);
            *(second ? &change->to : &change->from) =
                rc_sample_rect(&frame, rc_grid_over(region->box, 1, camera.width, camera.height).window, NULL)
                    .linear;
        }
        rc_rendering_free(&drawn);
    }
    return RC_OK;
}

rc_status rc_diff_calibrations(rc_diff *out, const rc_diff_params *params, rc_error *err)
{
    *out = (rc_diff){0};
    if (params->session)
        return diff_on_session(out, params->session, params, err);
    RC_TRY(rc_rig_load(&out->rig, params->rig, err));
    RC_TRY(load_both(out, params, err));
    rc_mesh head;
    RC_TRY(rc_head_build(&head, 1, out->rig.head_slot_m, err));
    const rc_status status = diff_on_head(out, &head, err);
    rc_arena_free(&head.arena);
    return status;
}
