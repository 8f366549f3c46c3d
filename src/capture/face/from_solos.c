/* The lights' places are known, so their strengths at a point give its normal and albedo. The normals give
 * the depth, and the depth the shadows; with those known, the trial frames can sharpen the normals. */
#include "capture/face/from_solos.h"

#include "capture/face/bare_skin.h"
#include "capture/face/depth.h"
#include "capture/face/from_mesh.h"
#include "capture/face/horizons.h"
#include "capture/face/shadows.h"
#include "capture/face/trials.h"
#include "fit/assumptions.h"
#include <stdio.h>

enum { STEPS = 4, SMOOTHED_ROUNDS = 2, POOLED_ROUNDS = 3 };

/* An ellipsoid about the head, which gives each point a first place and normal. */
static const rc_vec3 HEAD_RADII_M = {0.095, 0.16, 0.1};
static const rc_vec2 SURELY_FACE_MM = {58, 75};

static rc_status place_landmarks(rc_recovery *r, rc_error *err)
{
    rc_face *face = r->face;
    const rc_landmarks *marks = &r->studio->marks;
    const rc_affine grid_from_frame = rc_grid_from_frame(r->studio->grid);
    RC_ALLOC(r->landmarks_px, &r->scratch, marks->count, err);
    size_t next = RC_FACE_LANDMARK_COUNT;
    for (const rc_landmark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        size_t i = 0;
        while (i < RC_FACE_LANDMARK_COUNT && mark != rc_landmarks_find(marks, rc_face_landmark_names[i]))
            i++;
        const rc_vec3 usual_m =
            rc_standard_landmark((rc_face_landmark)(i % RC_FACE_LANDMARK_COUNT), r->studio->rig->head_slot_m);
        i = i < RC_FACE_LANDMARK_COUNT ? i : next++;
        r->landmarks_px[i] = rc_affine_apply(&grid_from_frame, mark->at);
        const rc_vec3 ray = rc_ray_from_pixel(&face->camera, r->landmarks_px[i]);
        snprintf(face->landmarks[i].name, RC_NAME_SIZE, "%s", mark->name);
        face->landmarks[i].position_m =
            rc_vec3_add(face->camera.eye_m,
                        rc_vec3_scale(ray, rc_vec3_dot(rc_vec3_sub(usual_m, face->camera.eye_m), ray)));
    }
    rc_face_measure(face);
    return RC_OK;
}

static bool is_lit(const rc_yaw_frames *frames, size_t point, float noise)
{
    return frames->all_path &&
           rc_luminance_at(frames->all.light, point) - rc_luminance_at(frames->all.slack, point) > noise;
}

/* Deep shadow on a dark face may be as black as the backdrop, at one yaw or at all. */
static bool is_on_v(const rc_face *face, const rc_studio *studio, size_t point)
{
    const rc_vec3 mm = rc_face_local_mm(face, rc_vec3_at(face->position_m, point));
    bool on_v = is_lit(&studio->home, point, studio->noise) ||
                hypot(mm.x / SURELY_FACE_MM.x, (mm.y + 20) / SURELY_FACE_MM.y) < 1;
    for (size_t t = 0; !on_v && t < studio->other_count; t++)
        on_v = is_lit(&studio->others[t], point, studio->noise);
    return on_v;
}

static void place_on_ellipsoid(rc_face *face, const rc_studio *studio)
{
    const rc_vec3 r = HEAD_RADII_M, centre_m = rc_vec3_add(face->origin_m, (rc_vec3){0, -0.02, r.z - 0.012});
    const rc_vec3 eye = rc_vec3_sub(face->camera.eye_m, centre_m),
                  origin = {eye.x / r.x, eye.y / r.y, eye.z / r.z};
    for (size_t i = 0; i < face->count; i++) {
        const rc_vec3 ray = rc_ray_from_pixel(&face->camera, rc_face_pixel(face, i)),
                      step = {ray.x / r.x, ray.y / r.y, ray.z / r.z};
        const double a = rc_vec3_dot(step, step), b = rc_vec3_dot(origin, step),
                     c = rc_vec3_dot(origin, origin) - 1;
        const rc_vec3 local =
            rc_vec3_add(eye, rc_vec3_scale(ray, (-b - sqrt(rc_max(b * b - a * c, 0.1 * a))) / a));
        rc_vec3_put(face->position_m, i, rc_vec3_add(centre_m, local));
        rc_vec3_put(
            face->normal, i,
            rc_vec3_unit((rc_vec3){local.x / (r.x * r.x), local.y / (r.y * r.y), local.z / (r.z * r.z)}));
        face->present[i] = i < rc_face_points(face) && is_on_v(face, studio, i);
        for (int channel = 0; channel < 3; channel++)
            face->albedo[channel][i] = face->present[i] * studio->home.all.light[channel][i];
    }
}

static rc_status find_face(rc_recovery *r, int steps, rc_span span, rc_error *err)
{
    rc_face *face = r->face;
    rc_recovery_solve(r, face, steps, span);
    if (face->shape == RC_SHAPE_RECOVERED)
        RC_TRY(rc_face_integrate(face, r->landmarks_px, err));
    rc_face_outline_skin(face);
    RC_TRY(rc_face_sift_skin(face, err));
    rc_recovery_find_albedo(r, face->skin);
    /* From the side, too little of one cheek shows. */
    if (face->shape == RC_SHAPE_RECOVERED && r->studio->orbit_deg == 0)
        RC_TRY(rc_face_level(&r->symmetry, face, r->landmarks_px, err));
    r->has_horizons = true;
    return rc_face_find_horizons(face, err);
}

/* Outward from the solos' yaw to each side, so that each frame starts from its neighbour's shadows. */
static rc_status correct_shadows(rc_recovery *r, rc_arena *arena, rc_error *err)
{
    const rc_studio *studio = r->studio;
    const size_t lights = studio->rig->light_count, count = studio->other_count + 1;
    rc_correction *corrections;
    float *variances[RC_MAX_LIGHTS];
    RC_ALLOC(corrections, arena, count, err);
    RC_TRY(rc_maps_create(variances, lights, &r->scratch, r->face->count, err));
    size_t home = 0;
    while (home < studio->other_count && studio->others[home].yaw_deg < studio->home.yaw_deg)
        home++;
    for (int side = -1; side <= 1; side += 2)
        for (size_t at = home; at < count; at += (size_t)side) {
            const rc_yaw_frames *frames = at == home ? &studio->home : &studio->others[at - (at > home)];
            rc_face_lighting *lighting = &r->lightings[at % 2];
            rc_face_studio_lighting(lighting, r->face, studio->rig, NULL, frames->yaw_deg);
            corrections[at].yaw_deg = frames->yaw_deg;
            for (size_t l = 0; l < lights; l++)
                if (!corrections[at].lights[l] && rc_light_reaches(&lighting->lighting.lights[l], r->face))
                    RC_TRY(rc_maps_create(&corrections[at].lights[l], 1, arena, r->face->count, err));
            const rc_shadow_step step = {r->face,
                                         lighting,
                                         &r->lightings[(at + 1) % 2],
                                         frames->all_path ? &frames->all : NULL,
                                         frames->solos,
                                         studio->capture->rendered_with.gains,
                                         studio->noise,
                                         at == home ? NULL : &corrections[at - (size_t)side],
                                         variances};
            RC_LANES_PICK(rc_correct_shadows)(&corrections[at], &step);
        }
    r->face->corrections = corrections;
    r->face->correction_count = count;
    return RC_OK;
}

static bool lies_as_seen(const rc_mesh *mesh, const rc_recovery *r)
{
    rc_mesh_landmark landmarks[RC_FACE_LANDMARK_COUNT];
    if (!mesh || mesh->albedo_unknown || !rc_mesh_face_landmarks(landmarks, mesh))
        return false;
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const rc_vec2 at = rc_pixel_from_point(&r->face->camera, landmarks[i].position_m);
        if (hypot(at.x - r->landmarks_px[i].x, at.y - r->landmarks_px[i].y) * r->face->pitch_mm >
            RC_CONTRADICTING_SDS * RC_LANDMARK_SD_MM)
            return false;
    }
    memcpy(r->face->landmarks, landmarks, sizeof landmarks);
    return true;
}

static rc_status start(rc_recovery *r, const rc_mesh *mesh, rc_error *err)
{
    rc_face *face = r->face;
    RC_TRY(place_landmarks(r, err));
    place_on_ellipsoid(face, r->studio);
    if (lies_as_seen(mesh, r)) {
        face->shape = RC_SHAPE_EXACT;
        face->landmark_count = RC_FACE_LANDMARK_COUNT;
        rc_face_measure(face);
        RC_TRY(rc_face_draw_mesh(face, mesh, err));
    }
    rc_face_outline_skin(face);
    RC_ALLOC(r->lightings, &r->scratch, 1 + RC_MAX_WHOLE_EXPOSURES, err);
    rc_recovery_list_solos(r);
    return rc_recovery_start_normals(r, err);
}

/* A point may have settled on a false normal, which its neighbours' free it from. */
static rc_status sharpen(rc_recovery *r, int rounds, rc_span span, rc_error *err)
{
    for (int round = 0; round < rounds; round++) {
        RC_TRY(rc_face_smooth_normals(r->face, 2 * RC_PITCH_MM, err));
        RC_TRY(find_face(r, STEPS, span, err));
    }
    return RC_OK;
}

/* Dim solos leave whole patches on false normals, which misled the roughness and the distance too. The trial
 * frames are brighter, so all three are found again. */
static rc_status redo_dim(rc_recovery *r, rc_face *dummy, rc_span span, rc_error *err)
{
    RC_TRY(rc_recovery_search_normals(r, r->face->middle, err));
    RC_TRY(sharpen(r, 1, span, err));
    for (int round = 0; round < POOLED_ROUNDS; round++) {
        if (round > 0)
            rc_recovery_find_roughness(dummy, r, 1.06);
        if (round == 1)
            rc_recovery_refine_distance(dummy, r);
        RC_TRY(rc_recovery_pool_normals(r, err));
        RC_TRY(find_face(r, STEPS, span, err));
    }
    return RC_OK;
}

/* A mesh's own normals are the best start, and dim solos may have led some astray. */
static rc_status redo_from_mesh(rc_recovery *r, rc_face *dummy, rc_span span, rc_error *err)
{
    for (int c = 0; c < 3; c++)
        memcpy(r->face->normal[c], r->usual_normal[c], r->face->count * sizeof(float));
    rc_recovery_find_roughness(dummy, r, 1.1);
    return find_face(r, STEPS, span, err);
}

static rc_status recover(rc_recovery *r, rc_solo_findings *findings, rc_arena *arena, const rc_mesh *mesh,
                         rc_error *err)
{
    rc_face *face = r->face, dummy;
    RC_TRY(start(r, mesh, err));
    findings->slack = rc_recovery_slack(r);
    const double dim_slope_sd = RC_SLACK_SLOPE_SD * findings->slack * findings->slack;
    face->slope_sd = hypot(RC_OWN_SLOPE_SD, dim_slope_sd);
    face->orbit_sd_deg = hypot(r->studio->orbit_sd_deg, rc_deg_from_rad(dim_slope_sd));
    RC_TRY(find_face(r, STEPS - 1, rc_face_span(face, 1), err));
    findings->lean_deg = r->symmetry.lean_deg;
    RC_TRY(rc_recovery_make_dummy(&dummy, r, err));
    rc_recovery_find_roughness(&dummy, r, 1.2);
    const rc_span span = rc_face_span_of(face, face->middle, RC_CELL_MM, 1);
    if (rc_recovery_find_place(&dummy, r))
        RC_TRY(find_face(r, STEPS, span, err));
    rc_recovery_find_roughness(&dummy, r, 1.08);
    rc_recovery_find_strengths(findings, &dummy, r);
    RC_TRY(rc_studio_check(r->studio, face, findings, err));

    const bool dim = findings->slack > RC_DIM_SLACK;
    rc_recovery_add_trials(r, dim);
    RC_TRY(face->shape == RC_SHAPE_EXACT ? redo_from_mesh(r, &dummy, span, err)
           : dim                         ? redo_dim(r, &dummy, span, err)
                                         : sharpen(r, SMOOTHED_ROUNDS, span, err));
    return correct_shadows(r, arena, err);
}

rc_status rc_face_from_solos(rc_face *out, rc_solo_findings *findings, rc_arena *arena,
                             const rc_studio *studio, const rc_mesh *mesh, rc_error *err)
{
    const rc_camera camera = rc_camera_on_grid(&studio->camera, studio->grid);
    RC_TRY(rc_face_create(out, arena, &camera, studio->marks.count, err));
    out->shape = RC_SHAPE_RECOVERED;
    out->albedo_known = out->height_known = true;
    out->roughness = RC_SKIN_ROUGHNESS;
    *findings = (rc_solo_findings){0};
    rc_recovery r = {studio, .face = out};
    const rc_status status = recover(&r, findings, arena, mesh, err);
    rc_arena_free(&r.scratch);
    return status;
}
