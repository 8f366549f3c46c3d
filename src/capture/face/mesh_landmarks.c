#include "capture/face/mesh_landmarks.h"

#include "capture/face/depth.h"
#include "capture/face/from_mesh.h"
#include "scene/camera.h"
#include <rigcal/render.h>
#include <stdio.h>

/* A pixel to the millimetre, with room for a head in any pose. */
enum { SIDE_PX = 400 };
/* A head is often exported without its eyeballs, so an eye lies as far forward as its lids. */
enum { LIDS_PX = 7 };

static rc_status find_in_picture(rc_found_face *out, const rc_mesh *mesh, const rc_rig *rig,
                                 const rc_camera *camera, rc_error *err)
{
    rc_grade *grade;
    RC_TRY(rc_grade_load(&grade, "standin-vanilla", (rc_encodings)RC_ENCODINGS_UNSTATED, err));
    const rc_calibration calibration = rc_calibration_shipped(rig);
    rc_lighting lighting;
    rc_lighting_from_rig(&lighting, rig, &calibration, (rc_switches){0}, camera);
    rc_render_params params = rc_render_defaults();
    params.outputs = RC_RENDER_GRADED;
    params.grade = grade;
    params.shadows = false;
    rc_rendering picture;
    rc_status status = rc_render(&picture, mesh, &lighting, &params, err);
    if (status == RC_OK)
        status = rc_face_find(out, &picture.graded, err);
    rc_rendering_free(&picture);
    rc_grade_free(grade);
    return status;
}

/* The nearest that the surface comes to the camera about the middle of a patch. */
static double nearest_depth_m(const rc_face *patch, double reach_px)
{
    double depth_m = INFINITY;
    for (size_t i = 0; i < rc_face_points(patch); i++) {
        const rc_vec2 pixel = rc_face_pixel(patch, i);
        if (patch->present[i] != 0 && hypot(pixel.x - LIDS_PX, pixel.y - LIDS_PX) <= reach_px)
            depth_m = rc_min(depth_m, rc_view_from_point(&patch->camera, rc_vec3_at(patch->position_m, i)).z);
    }
    return depth_m;
}

static rc_status lift(rc_mesh_landmark *out, const rc_mesh *mesh, const rc_camera *camera,
                      const rc_found_face *found, rc_arena *scratch, rc_error *err)
{
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec2 at = found->landmarks_px[i];
        rc_camera about = *camera;
        about.width = about.height = 2 * LIDS_PX;
        about.centre_px =
            (rc_vec2){camera->centre_px.x - at.x + LIDS_PX, camera->centre_px.y - at.y + LIDS_PX};
        rc_face patch;
        RC_TRY(rc_face_create(&patch, scratch, &about, RC_FACE_LANDMARK_COUNT, err));
        patch.size = 1;
        RC_TRY(rc_face_draw_mesh(&patch, mesh, err));
        const double depth_m = nearest_depth_m(&patch, i <= RC_FACE_EYE_LEFT ? LIDS_PX : 2);
        snprintf(out[i].name, sizeof out[i].name, "%s", rc_face_landmark_names[i]);
        out[i].position_m = rc_point_at_depth(camera, at, depth_m);
    }
    return RC_OK;
}

rc_status rc_mesh_find_face(rc_mesh *mesh, const rc_rig *rig, rc_error *err)
{
    rc_mesh_landmark *landmarks;
    RC_ALLOC(landmarks, &mesh->arena, RC_FACE_LANDMARK_COUNT, err);
    if (rc_mesh_face_landmarks(landmarks, mesh))
        return RC_OK;
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, rig->head_slot_m);
    rc_camera camera = rc_camera_from_view(&view, SIDE_PX, SIDE_PX);
    camera.focal_px = 1000 * (view.distance_m - RC_EYES_AHEAD_M);
    rc_found_face found;
    RC_TRY(find_in_picture(&found, mesh, rig, &camera, err));
    if (found.found != RC_FOUND_SURE)
        return RC_OK;
    rc_arena scratch = {0};
    const rc_status status = lift(landmarks, mesh, &camera, &found, &scratch, err);
    rc_arena_free(&scratch);
    bool on_mesh = status == RC_OK;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        on_mesh = on_mesh && isfinite(landmarks[i].position_m.z);
    if (on_mesh) {
        mesh->landmarks = landmarks;
        mesh->landmark_count = RC_FACE_LANDMARK_COUNT;
    }
    return status;
}
