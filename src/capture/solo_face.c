/* What the solos say of the face by themselves: its shape, and the parts into which its light divides. */
#include "capture/capture.h"

#include "measure/filter.h"

static const double FACET_MM = 3.5;
enum { MOST_YAW_PARTS = 4 };

rc_status rc_capture_recover_surface(rc_capture_work *work, rc_error *err)
{
    const size_t light_count = work->job->session->rig.light_count;
    work->facet_px = rc_max_int((int)lround(FACET_MM * work->px_per_mm), 1);
    rc_image solos[RC_MAX_LIGHTS], depth;
    for (size_t l = 0; l < light_count; l++)
        RC_TRY(rc_plane_shrink(&solos[l], &work->arena, &work->home.solos[l], work->facet_px, err));
    rc_lighting lighting;
    rc_capture_lighting(&lighting, work, &(rc_reading){0}, work->home.yaw_deg, work->facet_px);
    for (size_t l = 0; !work->job->params->mesh && l < light_count; l++)
        if (work->capture->rendered_with.gains[l] == 0)
            lighting.lights[l].candela = 0; /* its black solo is no shadow */
    RC_TRY(rc_surface_recover(&work->surface, &work->arena, solos, &lighting, err));
    if (!work->job->params->mesh)
        RC_TRY(rc_surface_mismatch(&work->survey->solo_mismatch, &work->surface, &lighting, err));
    RC_TRY(rc_image_in_arena(&depth, &work->arena, work->surface.width, work->surface.height, 1, err));
    RC_TRY(rc_surface_depth(&depth, &work->surface, &lighting.camera, err));
    const double px_per_m =
        work->facet_px * lighting.camera.focal_px /
        (rc_vec3_length(rc_vec3_sub(lighting.focus_m, lighting.camera.eye_m)) - RC_FACE_DEPTH_M);
    for (size_t i = 0; i < rc_image_pixels(&depth); i++)
        depth.values[i] *= (float)px_per_m;
    RC_TRY(
        rc_image_in_arena(&work->depth, &work->arena, work->home.all.width, work->home.all.height, 1, err));
    rc_image_enlarge(&work->depth, &depth, work->facet_px);
    return RC_OK;
}

static void add_luminance(rc_image *part, const rc_image *plane, double scale)
{
    for (size_t i = 0; i < rc_image_pixels(plane); i++)
        part->values[i] += (float)(scale * rc_plane_luminance_at(plane, i));
}

static void add_solos(rc_image *part, const rc_capture_work *work, const rc_image *solos, rc_light_set lights)
{
    for (size_t l = 0; l < work->job->session->rig.light_count; l++)
        if (lights & rc_light_bit(l))
            add_luminance(part, &solos[l], work->capture->rendered_with.gains[l]);
}

/* With no frame at another yaw, the surface says how the picture would change. */
static rc_status add_turned_surface(rc_image *part, rc_capture_work *work, rc_error *err)
{
    rc_lighting turned;
    rc_capture_lighting(&turned, work, &(rc_reading){0}, work->home.yaw_deg + 5, work->facet_px);
    rc_image coarse;
    RC_TRY(rc_image_in_arena(&coarse, &work->arena, work->surface.width, work->surface.height, 1, err));
    for (size_t i = 0; i < rc_image_pixels(&coarse); i++) {
        float change[3 * RC_MAX_LIGHTS];
        rc_surface_change(change, &work->surface, (rc_facet_set){&i, &(const float){1}, 1}, &turned);
        for (size_t l = 0; l < turned.light_count; l++)
            coarse.values[i] += (float)(work->capture->rendered_with.gains[l] *
                                        rc_luminance(change[3 * l], change[3 * l + 1], change[3 * l + 2]));
    }
    rc_image_enlarge(part, &coarse, work->facet_px);
    return RC_OK;
}

/* All the lights; the key, the fills and the highlights, which a calibration changes most; and what turning
 * the rig does. */
rc_status rc_capture_find_parts(rc_capture_work *work, rc_error *err)
{
    static const rc_group groups[] = {RC_GROUP_KEY, RC_GROUP_FILLS, RC_GROUP_HIGHLIGHTS};
    const size_t yaw_parts = work->other_count < MOST_YAW_PARTS ? work->other_count : MOST_YAW_PARTS;
    work->part_count = 1 + RC_COUNT(groups) + (yaw_parts > 0 ? yaw_parts : 1);
    for (size_t p = 0; p < work->part_count; p++)
        RC_TRY(rc_image_in_arena(&work->parts[p], &work->arena, work->home.all.width, work->home.all.height,
                                 1, err));
    rc_image *part = work->parts;
    add_luminance(part++, &work->home.all, 1);
    for (size_t g = 0; g < RC_COUNT(groups); g++)
        add_solos(part++, work, work->home.solos, rc_rig_group(&work->job->session->rig, groups[g]));
    for (size_t p = 0; p < yaw_parts; p++, part++) {
        const rc_yaw_frames *other =
            &work->others[yaw_parts > 1 ? p * (work->other_count - 1) / (yaw_parts - 1) : 0];
        if (other->solos)
            add_solos(part, work, other->solos, ~(rc_light_set)0);
        else
            add_luminance(part, &other->all, 1);
        for (size_t i = 0; i < rc_image_pixels(part); i++)
            part->values[i] -= work->parts[0].values[i];
    }
    return yaw_parts > 0 ? RC_OK : add_turned_surface(part, work, err);
}
