#include "capture/face/from_mesh.h"

#include "capture/face/bare_skin.h"
#include "capture/face/horizons.h"
#include "capture/face/mesh_tile.h"
#include "fit/assumptions.h"
#include "scene/mesh.h"
#include <stdio.h>

enum { TRACED_YAWS = 13 };
static const double TRACED_STEP_DEG = 12;
/* Only its colour's place among skins matters: each capture's own level and tint replace it. */
static const float UNKNOWN_ALBEDO[3] = {0.45F, 0.3F, 0.22F};

bool rc_mesh_face_landmarks(rc_mesh_landmark out[RC_FACE_LANDMARK_COUNT], const rc_mesh *mesh)
{
    /* One that is missing is where an average face has it, about the others. */
    rc_vec3 offset_m = {0};
    int count = 0;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_mesh_landmark *own = rc_mesh_find_landmark(mesh, rc_face_landmark_names[i]);
        snprintf(out[i].name, sizeof out[i].name, "%s", rc_face_landmark_names[i]);
        out[i].position_m = rc_standard_landmark((rc_face_landmark)i, (rc_vec3){0});
        offset_m = own ? rc_vec3_add(offset_m, rc_vec3_sub(own->position_m, out[i].position_m)) : offset_m;
        count += own != NULL;
    }
    for (int i = 0; count > 0 && i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_mesh_landmark *own = rc_mesh_find_landmark(mesh, out[i].name);
        out[i].position_m =
            own ? own->position_m : rc_vec3_add(out[i].position_m, rc_vec3_scale(offset_m, 1.0 / count));
    }
    return count >= 3;
}

static rc_status draw(rc_face *face, const rc_stage *stage, rc_arena *arena, rc_error *err)
{
    float *roughness;
    rc_face sums = *face;
    RC_TRY(rc_maps_create(&roughness, 1, arena, face->count, err));
    RC_TRY(rc_maps_create(sums.position_m, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(sums.normal, 3, arena, face->count, err));
    RC_TRY(rc_maps_create(sums.albedo, 3, arena, face->count, err));
    memset(face->present, 0, face->count * sizeof *face->present);
#pragma omp parallel for schedule(dynamic)
    for (int tile = 0; tile < stage->bins.columns * stage->bins.rows; tile++)
        RC_LANES_PICK(rc_draw_face_tile)(&sums, roughness, stage, tile);
    for (size_t i = 0; i < face->count; i++) {
        const bool covered = face->present[i] == RC_MAX_SAMPLES;
        face->present[i] = covered;
        roughness[i] /= RC_MAX_SAMPLES;
        rc_vec3_put(face->position_m, i,
                    covered ? rc_vec3_scale(rc_vec3_at(sums.position_m, i), 1.0 / RC_MAX_SAMPLES)
                            : face->origin_m);
        rc_vec3_put(face->normal, i,
                    covered ? rc_vec3_unit(rc_vec3_at(sums.normal, i)) : (rc_vec3){0, 0, -1});
        rc_vec3_put(face->albedo, i,
                    rc_vec3_scale(rc_vec3_at(sums.albedo, i), covered ? 1.0 / RC_MAX_SAMPLES : 0));
    }
    rc_face_outline_skin(face);
    face->roughness = rc_clamp(rc_face_typical(face, roughness, face->skin).median, 0.25, 0.9);
    return RC_OK;
}

/* Hair and shoulders cast shadows that the face's own horizons do not know of. */
static rc_status trace(rc_face *face, rc_arena *arena, const rc_stage *stage, const rc_rig *rig,
                       rc_error *err)
{
    rc_correction *corrections;
    RC_ALLOC(corrections, arena, TRACED_YAWS, err);
    rc_face_lighting lighting;
    for (int i = 0; i < TRACED_YAWS; i++) {
        corrections[i].yaw_deg = TRACED_STEP_DEG * (i - (TRACED_YAWS - 1) / 2.0);
        rc_face_lighting_at(&lighting, rig, NULL, corrections[i].yaw_deg, face->camera.eye_m);
        for (size_t l = 0; l < rig->light_count; l++)
            if (lighting.lighting.lights[l].casts)
                RC_TRY(rc_maps_create(&corrections[i].lights[l], 1, arena, face->count, err));
    }
#pragma omp parallel for schedule(dynamic) private(lighting)
    for (int i = 0; i < TRACED_YAWS; i++) {
        rc_face_lighting_at(&lighting, rig, NULL, corrections[i].yaw_deg, face->camera.eye_m);
        for (int tile = 0; tile < stage->bins.columns * stage->bins.rows; tile++)
            RC_LANES_PICK(rc_trace_face_tile)(&corrections[i], face, &lighting, stage, tile);
    }
    face->corrections = corrections;
    face->correction_count = TRACED_YAWS;
    return RC_OK;
}

/* With a rig, also finds the skin and the shadows, in the arena. */
static rc_status take_mesh(rc_face *face, rc_arena *arena, rc_stage *stage, rc_tracer **tracer,
                           const rc_rig *rig, rc_arena *scratch, rc_error *err)
{
    RC_TRY(rc_stage_place(stage, scratch, err));
    RC_TRY(draw(face, stage, scratch, err));
    if (!rig)
        return RC_OK;
    RC_TRY(rc_face_find_horizons(face, err));
    if (!face->albedo_known) {
        face->roughness = RC_SKIN_ROUGHNESS;
        for (size_t i = 0; i < 3 * face->count; i++)
            face->albedo[i % 3][i / 3] = face->present[i / 3] * UNKNOWN_ALBEDO[i % 3];
        return RC_OK;
    }
    RC_TRY(rc_face_sift_skin(face, err));
    RC_TRY(
        rc_tracer_create(tracer, stage->mesh, (rc_triangle_list){.count = stage->mesh->triangle_count}, err));
    stage->shadow_tracer = *tracer;
    return trace(face, arena, stage, rig, err);
}

static rc_status with_stage(rc_face *face, rc_arena *arena, const rc_mesh *mesh, const rc_rig *rig,
                            rc_error *err)
{
    const rc_lighting lighting = {.camera = face->camera};
    rc_arena scratch = {0};
    rc_tracer *tracer = NULL;
    const rc_status status =
        take_mesh(face, arena, &(rc_stage){.mesh = mesh, .lighting = &lighting}, &tracer, rig, &scratch, err);
    rc_tracer_free(tracer);
    rc_arena_free(&scratch);
    return status;
}

rc_status rc_face_draw_mesh(rc_face *face, const rc_mesh *mesh, rc_error *err)
{
    return with_stage(face, NULL, mesh, NULL, err);
}

static rc_status build(rc_face *out, rc_arena *arena, const rc_mesh *mesh, const char *name,
                       bool albedo_known, const rc_rig *rig, rc_error *err)
{
    rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    if (!rc_mesh_face_landmarks(landmarks, mesh))
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: no face was found on it from the front, where it must look along -Z. If there is one, put a "
            ".landmarks.json beside it, with at least three of eye_right, eye_left, nose_tip, mouth and chin",
            name);
    enum { SIDE = 1024 };
    const rc_view view = rc_view_from_page(RC_PAGE_FACE, landmarks[RC_FACE_NOSE_TIP].position_m);
    rc_camera camera = rc_camera_from_view(&view, SIDE, SIDE);
    camera.focal_px = 1000 * view.distance_m / RC_PITCH_MM;
    camera = rc_camera_on_grid(&camera, rc_grid_over(rc_face_extent(&camera, landmarks), 1, SIDE, SIDE));
    if (rc_min_int(camera.width, camera.height) < 24)
        return rc_fail(err, RC_ERR_DATA, "%s: its landmarks are not those of a face, in metres with Y up",
                       name);
    RC_TRY(rc_face_create(out, arena, &camera, RC_FACE_LANDMARK_COUNT, err));
    memcpy(out->landmarks, landmarks, sizeof landmarks);
    rc_face_measure(out);
    out->albedo_known = out->height_known = albedo_known;
    out->slope_sd = albedo_known ? RC_OWN_SLOPE_SD : RC_GENERIC_SLOPE_SD;
    out->shape = albedo_known ? RC_SHAPE_EXACT : RC_SHAPE_GENERIC;
    RC_TRY(with_stage(out, arena, mesh, rig, err));
    double skin_mm2 = 0;
    for (size_t i = 0; i < out->count; i++)
        skin_mm2 += out->skin[i] * out->pitch_mm * out->pitch_mm;
    if (!(skin_mm2 > RC_LEAST_CELLS * RC_CELL_MM * RC_CELL_MM))
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: there is no face where its landmarks are; both must be in the rig's frame, facing -Z", name);
    return RC_OK;
}

rc_status rc_face_from_mesh(rc_face *out, rc_arena *arena, const rc_mesh *mesh, const char *name,
                            const rc_rig *rig, rc_error *err)
{
    return build(out, arena, mesh, name, !mesh->albedo_unknown, rig, err);
}

rc_status rc_face_from_head(rc_face *out, rc_arena *arena, const rc_rig *rig, rc_error *err)
{
    const rc_head_params average = rc_head_average();
    rc_mesh head;
    RC_TRY(rc_head_build_from(&head, &average, rig->head_slot_m, err));
    const rc_status status = build(out, arena, &head, "head", false, rig, err);
    rc_arena_free(&head.arena);
    return status;
}
