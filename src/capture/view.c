#include "capture/view.h"

#include "capture/face/horizons.h"
#include "fit/assumptions.h"
#include "scene/mesh.h"

rc_status rc_face_view_create(rc_face_view *out, rc_arena *arena, const rc_face *face, rc_error *err)
{
    RC_TRY(rc_maps_create(out->at_px, 2, arena, face->count, err));
    RC_TRY(rc_maps_create(out->light, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(out->slack, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(&out->streaks, 1, arena, face->count, err));
    return rc_maps_create(&out->facing, 1, arena, face->count, err);
}

rc_status rc_bent_face_create(rc_bent_face *out, rc_arena *arena, const rc_face *face, rc_error *err)
{
    out->face = face;
    RC_TRY(rc_maps_create(out->amounts, RC_BEND_COUNT, arena, face->count, err));
    RC_TRY(rc_maps_create(out->position_m, 3, arena, face->count, err));
    for (size_t i = 0; face->shape != RC_SHAPE_EXACT && i < face->count; i++) {
        if (face->present[i] == 0)
            continue;
        float amounts[RC_BEND_COUNT];
        rc_bends_at(amounts, face, rc_vec3_at(face->position_m, i));
        for (int bend = 0; bend < RC_BEND_COUNT; bend++)
            out->amounts[bend][i] = amounts[bend];
    }
    return RC_OK;
}

static void bend_axis(const rc_bent_face *bent, const rc_pose *pose, int axis, rc_span span)
{
    float *position = bent->position_m[axis];
    memcpy(position + span.first, bent->face->position_m[axis] + span.first,
           (span.end - span.first) * sizeof *position);
    for (int bend = 0; bend < RC_BEND_COUNT; bend++) {
        float way[3];
        rc_floats_from_vec3(
            way, rc_vec3_scale(rc_bend_direction(bent->face, bend), pose->value[RC_POSE_BEND + bend]));
        const float along = way[axis], *amounts = bent->amounts[bend];
        if (fabsf(along) < 1e-7F)
            continue;
#pragma omp simd
        for (size_t i = span.first; i < span.end; i++)
            position[i] += along * amounts[i];
    }
}

void rc_face_view_project(const rc_face_view *view, const rc_bent_face *bent, const rc_pose *pose,
                          rc_span span)
{
    for (int axis = 0; axis < 3; axis++)
        bend_axis(bent, pose, axis, span);
    const rc_camera camera = rc_pose_camera(pose);
    float eye[3], right[3], down[3], forward[3];
    rc_floats_from_vec3(eye, camera.eye_m);
    rc_floats_from_vec3(right, rc_vec3_scale(camera.right, camera.focal_px));
    rc_floats_from_vec3(down, rc_vec3_scale(camera.up, -camera.focal_px));
    rc_floats_from_vec3(forward, camera.forward);
    const float *xs = bent->position_m[0], *ys = bent->position_m[1], *zs = bent->position_m[2];
    float *across = view->at_px[0], *below = view->at_px[1];
#pragma omp simd
    for (size_t i = span.first; i < span.end; i++) {
        const float x = xs[i] - eye[0], y = ys[i] - eye[1], z = zs[i] - eye[2];
        const float nearness = 1 / (x * forward[0] + y * forward[1] + z * forward[2]);
        across[i] = (float)camera.centre_px.x + (x * right[0] + y * right[1] + z * right[2]) * nearness;
        below[i] = (float)camera.centre_px.y + (x * down[0] + y * down[1] + z * down[2]) * nearness;
    }
}

void rc_face_view_take(const rc_face_view *view, const rc_bent_face *bent, const rc_pose *pose,
                       const rc_screenshot *shot)
{
    const rc_face *face = bent->face;
    rc_face_view_project(view, bent, pose, rc_face_span(face, 1));
    const rc_vec3 to_eye = rc_vec3_scale(rc_pose_camera(pose).forward, -1);
    const rc_horizon horizon = rc_face_horizon(face, to_eye);
    /* A recovered shape is too flat, so what is near an edge may be behind it. */
    const float height = (float)sin(
        acos(rc_min(-rc_vec3_dot(to_eye, face->camera.forward), 1)) * -RC_HIDING_MARGIN + RC_PI / 2);
    for (size_t i = 0; i < face->count; i++) {
        rc_taps taps;
        view->facing[i] = 0;
        if (face->present[i] == 0 || !rc_face_view_taps(&taps, view, &shot->plane, i))
            continue;
        if (height >= horizon.weights[0] * horizon.maps[0][i] + horizon.weights[1] * horizon.maps[1][i])
            view->facing[i] = (float)rc_max(rc_vec3_dot(rc_vec3_at(face->normal, i), to_eye), 0);
        for (int c = 0; c < 3; c++) {
            view->light[c][i] = rc_taps_read(&taps, shot->plane.light[c]);
            view->slack[c][i] = rc_taps_read(&taps, shot->plane.slack[c]);
        }
        view->streaks[i] = rc_taps_read(&taps, shot->streaks);
    }
}
