/* The lights' places are known, so their strengths at a point give its normal and albedo. The normals give
 * the depth, and the depth the shadows; with those known, the trial frames can sharpen the normals. */
#include "capture/face/from_solos.h"

#include "capture/face/bare_skin.h"
#include "capture/face/depth.h"
#include "capture/face/from_mesh.h"
#include "capture/face/horizons.h"
#include "capture/face/photometry.h"
#include "capture/face/relight.h"
#include "capture/face/shadows.h"
#include "fit/assumptions.h"
#include <stdio.h>

/* An ellipsoid about the head, which gives each point a first place and normal. */
static const rc_vec3 HEAD_RADII_M = {0.095, 0.16, 0.1};
static const rc_vec2 SURELY_FACE_MM = {58, 75};
enum { SAMPLE_STEP = 13, STRENGTH_ROUNDS = 5 };

typedef struct {
    const rc_studio *studio;
    rc_face *face;
    rc_vec2 *landmarks_px;       /* on the grid */
    rc_face_lighting *lightings; /* of the solos, then of each frame of every light */
    rc_exposure exposures[RC_MAX_EXPOSURES];
    size_t solo_count, count;
    bool has_horizons;
    float albedo[3];
    rc_arena scratch;
} recovery;

static rc_status place_landmarks(recovery *r, rc_error *err)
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
        const rc_plane *all = &studio->home.all;
        /* Deep shadow on a dark face may be as black as the backdrop. */
        const rc_vec3 mm = rc_face_local_mm(face, rc_vec3_at(face->position_m, i));
        face->present[i] = i < rc_face_points(face) &&
                           (rc_luminance_at(all->light, i) - rc_luminance_at(all->slack, i) > studio->noise ||
                            hypot(mm.x / SURELY_FACE_MM.x, (mm.y + 20) / SURELY_FACE_MM.y) < 1);
        for (int channel = 0; channel < 3; channel++)
            face->albedo[channel][i] = face->present[i] * all->light[channel][i];
    }
}

/* A light from behind shows only at the edges, where hair may hide it. */
static void list_exposures(recovery *r)
{
    const rc_studio *studio = r->studio;
    const double *gains = studio->capture->rendered_with.gains;
    rc_face_lighting_at(&r->lightings[0], studio->rig, NULL, studio->home.yaw_deg, r->face->camera.eye_m);
    for (size_t l = 0; l < studio->rig->light_count; l++) {
        const rc_light *light = &r->lightings[0].lighting.lights[l];
        if (gains[l] > 0 && light->position_m.z < 0 && rc_light_illuminance(light, r->face->origin_m) > 0)
            r->exposures[r->count++] = (rc_exposure){&studio->home.solos[l], &r->lightings[0],
                                                     rc_light_bit(l), 1, studio->noise / (float)gains[l]};
    }
    r->solo_count = r->count;
}

/* The part of the solos' light on the skin that the grade leaves open. */
static double find_slack(const recovery *r)
{
    double slack = 0, light = 1e-9;
    for (size_t e = 0; e < r->solo_count; e++)
        for (size_t i = 0; i < r->face->count; i += SAMPLE_STEP) {
            slack += r->face->skin[i] * rc_luminance_at(r->exposures[e].plane->slack, i);
            light += r->face->skin[i] * rc_luminance_at(r->exposures[e].plane->light, i);
        }
    return slack / light;
}

static void add_whole_exposure(recovery *r, const rc_yaw_frames *frames)
{
    rc_face_lighting *lighting = &r->lightings[1 + r->count - r->solo_count];
    rc_face_lighting_at(lighting, r->studio->rig, r->studio->capture->rendered_with.gains, frames->yaw_deg,
                        r->face->camera.eye_m);
    r->exposures[r->count++] = (rc_exposure){&frames->all, lighting, ~(rc_light_set)0, 1, r->studio->noise};
}

/* The trial frames that are furthest to each side light the parts that the solos leave dark. Where the solos
 * are too dim for the grade, those between are needed too. */
static void add_trials(recovery *r, bool dim)
{
    const rc_studio *studio = r->studio;
    const rc_yaw_frames *telling[2 * RC_MAX_TRIAL_YAWS + 1];
    size_t count = 0;
    for (const rc_yaw_frames *frames = studio->others; frames < studio->others + studio->other_count;
         frames++) {
        const double away_deg = fabs(frames->yaw_deg - studio->home.yaw_deg);
        if (frames->all_path && away_deg >= RC_LEAST_TELLING_YAW_DEG && away_deg <= RC_MOST_TELLING_YAW_DEG)
            telling[count++] = frames;
    }
    const size_t most = dim ? RC_MAX_WHOLE_EXPOSURES - 1 : 2, taken = count < most ? count : most;
    for (size_t i = 0; i < taken; i++)
        add_whole_exposure(r, telling[i == 0 ? 0 : i * (count - 1) / (taken - 1)]);
    if (dim)
        add_whole_exposure(r, &studio->home);
}

static rc_photometry_result solve(const recovery *r, const rc_face *face, size_t exposures, int steps,
                                  rc_span span)
{
    rc_photometry_result result;
    RC_LANES_PICK(rc_photometry_solve)
    (&result, face,
     &(rc_photometry){
         r->exposures, exposures, r->has_horizons, {r->albedo[0], r->albedo[1], r->albedo[2]}, steps, span});
    return result;
}

/* A face to try things on: it has its own normals and albedos, and shares the rest. */
static rc_status make_dummy(rc_face *dummy, recovery *r, rc_error *err)
{
    *dummy = *r->face;
    RC_TRY(rc_maps_create(dummy->normal, 3, &r->scratch, dummy->count, err));
    return rc_maps_create(dummy->albedo, 3, &r->scratch, dummy->count, err);
}

static rc_photometry_result try_on(const rc_face *dummy, const recovery *r, int steps)
{
    for (int c = 0; c < 3; c++) {
        memcpy(dummy->normal[c], r->face->normal[c], dummy->count * sizeof(float));
        memcpy(dummy->albedo[c], r->face->albedo[c], dummy->count * sizeof(float));
    }
    return solve(r, dummy, r->count, steps, rc_face_span_of(dummy, dummy->skin, 0, SAMPLE_STEP));
}

/* Moves the roughness to the bottom of a parabola through the losses at three. */
static void find_roughness(rc_face *dummy, const recovery *r, double ratio)
{
    const double start = r->face->roughness;
    double losses[3];
    for (int i = 0; i < 3; i++) {
        dummy->roughness = start * pow(ratio, i - 1);
        losses[i] = try_on(dummy, r, 4).loss;
    }
    const double bend = losses[0] - 2 * losses[1] + losses[2], fall = (losses[0] - losses[2]) / 2;
    const double steps = bend > 0 ? rc_clamp(fall / bend, -1.5, 1.5) : fall > 0 ? 1 : fall < 0 ? -1 : 0;
    r->face->roughness = dummy->roughness = rc_clamp(start * pow(ratio, steps), 0.25, 0.9);
}

/* Gauss-Newton on the solos' log strengths, about a weighted median of none. */
static void find_strengths(rc_solo_findings *out, const rc_face *dummy, recovery *r)
{
    rc_photometry_result result;
    for (int round = 0; round < STRENGTH_ROUNDS; round++) {
        result = try_on(dummy, r, 4);
        for (size_t e = 0; e < r->solo_count; e++)
            r->exposures[e].strength *=
                (float)pow(rc_clamp((result.seen[e] + 100) / (result.expected[e] + 100), 0.7, 1.4), 1.5);
    }
    double total = 0, least = INFINITY, typical = 1, squares = 0;
    for (size_t e = 0; e < r->solo_count; e++) {
        double distance = 0;
        for (size_t other = 0; other < r->solo_count; other++)
            distance += sqrt(result.expected[other]) *
                        fabs(log(r->exposures[e].strength / r->exposures[other].strength));
        typical = distance < least ? r->exposures[e].strength : typical;
        least = rc_min(least, distance);
        total += result.expected[e];
    }
    for (size_t l = 0; l < RC_MAX_LIGHTS; l++)
        out->strengths[l] = NAN;
    for (size_t e = 0; e < r->solo_count; e++) {
        const double strength = r->exposures[e].strength / typical;
        if (result.expected[e] > RC_LEAST_TELLING_SHARE * total)
            out->strengths[__builtin_ctzll(r->exposures[e].lights)] = strength;
        squares += result.expected[e] * pow(log(strength), 2);
        r->exposures[e].strength = 1;
    }
    out->mismatch = sqrt(squares / (total + 1e-9));
}

static rc_status smooth_normals(const rc_face *face, double sigma_mm, rc_error *err)
{
    for (int c = 0; c < 3; c++)
        RC_TRY(rc_face_blur(face->normal[c], face, face->normal[c], sigma_mm, err));
    for (size_t i = 0; i < face->count; i++)
        rc_vec3_put(face->normal, i, rc_vec3_unit(rc_vec3_at(face->normal, i)));
    return RC_OK;
}

static void find_usual_albedo(recovery *r, const float *take)
{
    for (int c = 0; c < 3; c++)
        r->albedo[c] = (float)rc_face_typical(r->face, r->face->albedo[c], take).median;
}

/* Where the lights that cast no shadow show far more or less than skin would, that is hair or an eye. */
static rc_status start_odd_albedos(recovery *r, rc_error *err)
{
    const rc_face *face = r->face;
    rc_light_set lights = 0;
    for (size_t e = 0; e < r->solo_count; e++)
        lights |= r->lightings[0].lighting.lights[__builtin_ctzll(r->exposures[e].lights)].casts
                      ? 0
                      : r->exposures[e].lights;
    rc_relit relit;
    RC_TRY(rc_relit_create(&relit, &r->scratch, face, err));
    rc_relight(&relit, face, &r->lightings[0], lights, rc_face_span(face, 1));
    for (size_t i = 0; i < face->count; i++) {
        float seen[3] = {0};
        bool odd = false;
        for (int c = 0; c < 3; c++) {
            float slack = r->studio->noise;
            for (rc_light_set left = lights; left; left &= left - 1) {
                seen[c] += r->studio->home.solos[__builtin_ctzll(left)].light[c][i];
                slack += r->studio->home.solos[__builtin_ctzll(left)].slack[c][i];
            }
            const float expected = rc_relit_channel(&relit, face, i, c);
            odd = odd || fabsf(seen[c] - expected) > slack + RC_ODD_LEVEL / 3 * (seen[c] + expected);
        }
        for (int c = 0; odd && c < 3; c++)
            face->albedo[c][i] =
                (float)rc_clamp((seen[c] - relit.gloss[c][i]) / (relit.diffuse[c][i] + 1e-3), 1e-3, 1);
    }
    return RC_OK;
}

/* A few rows give the skin's usual albedo, and a search with that gives each normal roughly. */
static rc_status start_normals(recovery *r, rc_error *err)
{
    const rc_face *face = r->face;
    const rc_span sample = rc_face_span_of(face, face->skin, 0, SAMPLE_STEP);
    float *sampled;
    RC_TRY(rc_maps_create(&sampled, 1, &r->scratch, face->count, err));
    for (size_t i = sample.first; i < sample.end; i++)
        sampled[i] = rc_span_holds(sample, i) && face->skin[i] != 0 && face->middle[i] > RC_MIDDLE;
    solve(r, face, r->solo_count, 6, sample);
    find_usual_albedo(r, sampled);
    if (face->shape == RC_SHAPE_EXACT)
        return RC_OK;
    RC_LANES_PICK(rc_photometry_search)
    (face, &(rc_photometry){r->exposures, r->solo_count, .albedo = {r->albedo[0], r->albedo[1], r->albedo[2]},
                            .span = rc_face_span(face, 1)});
    RC_TRY(smooth_normals(face, RC_PITCH_MM, err));
    return start_odd_albedos(r, err);
}

static rc_status find_shape(recovery *r, double *lean_deg, rc_error *err)
{
    rc_face *face = r->face;
    if (face->shape == RC_SHAPE_RECOVERED)
        RC_TRY(rc_face_integrate(face, r->landmarks_px, err));
    rc_face_outline_skin(face);
    RC_TRY(rc_face_sift_skin(face, err));
    find_usual_albedo(r, face->skin);
    /* From the side, too little of one cheek shows. */
    if (face->shape == RC_SHAPE_RECOVERED && r->studio->orbit_deg == 0)
        *lean_deg = rc_face_level(face, r->landmarks_px);
    r->has_horizons = true;
    return rc_face_find_horizons(face, err);
}

/* Outward from the solos' yaw to each side, so that each frame starts from its neighbour's shadows. */
static rc_status correct_shadows(recovery *r, rc_arena *arena, rc_error *err)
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
            rc_face_lighting_at(lighting, studio->rig, NULL, frames->yaw_deg, r->face->camera.eye_m);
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

static bool lies_as_seen(const rc_mesh *mesh, const recovery *r)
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

static rc_status recover(recovery *r, rc_solo_findings *findings, rc_arena *arena, const rc_mesh *mesh,
                         rc_error *err)
{
    rc_face *face = r->face, dummy;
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
    list_exposures(r);
    findings->dim = find_slack(r) > RC_DIM_SLACK;
    RC_TRY(start_normals(r, err));
    solve(r, face, r->solo_count, 4, rc_face_span(face, 1));
    RC_TRY(find_shape(r, &findings->lean_deg, err));
    RC_TRY(make_dummy(&dummy, r, err));
    find_roughness(&dummy, r, 1.2);
    find_roughness(&dummy, r, 1.08);
    find_strengths(findings, &dummy, r);
    RC_TRY(rc_studio_check(r->studio, face, findings, err));
    add_trials(r, findings->dim);
    for (int round = 0; round < (findings->dim ? 2 : 1); round++) {
        double lean_deg;
        if (findings->dim)
            RC_TRY(smooth_normals(face, 2 * RC_PITCH_MM, err));
        solve(r, face, r->count, findings->dim ? 4 : 3, rc_face_span_of(face, face->middle, 5, 1));
        RC_TRY(find_shape(r, &lean_deg, err));
        if (findings->dim && round == 0)
            find_roughness(&dummy, r, 1.1);
    }
    return correct_shadows(r, arena, err);
}

rc_status rc_face_from_solos(rc_face *out, rc_solo_findings *findings, rc_arena *arena,
                             const rc_studio *studio, const rc_mesh *mesh, rc_error *err)
{
    const rc_camera camera = rc_camera_on_grid(&studio->camera, studio->grid);
    RC_TRY(rc_face_create(out, arena, &camera, studio->marks.count, err));
    out->shape = RC_SHAPE_RECOVERED;
    out->orbit_sd_deg = studio->orbit_sd_deg;
    out->albedo_known = out->height_known = true;
    out->roughness = RC_SKIN_ROUGHNESS;
    *findings = (rc_solo_findings){0};
    recovery r = {studio, .face = out};
    const rc_status status = recover(&r, findings, arena, mesh, err);
    rc_arena_free(&r.scratch);
    return status;
}
