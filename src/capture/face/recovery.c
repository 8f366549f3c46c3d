#include "capture/face/recovery.h"

#include "capture/face/relight.h"
#include "fit/assumptions.h"

/* A face is one job among the survey's, so its parts are tasks for whichever threads have finished theirs.
 * Their count is fixed, so that sums are the same on any machine. */
enum { PARTS = 8 };

void rc_recovery_list_solos(rc_recovery *r)
{
    const rc_studio *studio = r->studio;
    const double *gains = studio->capture->rendered_with.gains;
    r->count = 0;
    rc_face_studio_lighting(&r->lightings[0], r->face, studio->rig, NULL, studio->home.yaw_deg);
    for (size_t l = 0; l < studio->rig->light_count; l++) {
        const rc_light *light = &r->lightings[0].lighting.lights[l];
        if (gains[l] > 0 && light->position_m.z < 0 && rc_light_illuminance(light, r->face->origin_m) > 0)
            r->exposures[r->count++] = (rc_exposure){&studio->home.solos[l], &r->lightings[0],
                                                     rc_light_bit(l), 1, studio->noise / (float)gains[l]};
    }
    r->solo_count = r->count;
}

double rc_recovery_slack(const rc_recovery *r)
{
    double slack = 0, light = 1e-9;
    for (size_t e = 0; e < r->solo_count; e++)
        for (size_t i = 0; i < r->face->count; i += RC_SAMPLE_STEP) {
            slack += r->face->skin[i] * rc_luminance_at(r->exposures[e].plane->slack, i);
            light += r->face->skin[i] * rc_luminance_at(r->exposures[e].plane->light, i);
        }
    return slack / light;
}

static void add_whole_exposure(rc_recovery *r, const rc_yaw_frames *frames)
{
    rc_face_lighting *lighting = &r->lightings[1 + r->count - r->solo_count];
    rc_face_studio_lighting(lighting, r->face, r->studio->rig, r->studio->capture->rendered_with.gains,
                            frames->yaw_deg);
    r->exposures[r->count++] = (rc_exposure){&frames->all, lighting, ~(rc_light_set)0, 1, r->studio->noise};
}

void rc_recovery_add_trials(rc_recovery *r, bool dim)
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

static rc_photometry problem_of(const rc_recovery *r, int steps, rc_span span)
{
    return (rc_photometry){r->exposures,    r->count,
                           r->has_horizons, {r->albedo[0], r->albedo[1], r->albedo[2]},
                           steps,           .span = span};
}

rc_photometry_result rc_recovery_solve(const rc_recovery *r, const rc_face *face, int steps, rc_span span)
{
    rc_photometry_result parts[PARTS], sum = {0};
    for (size_t part = 0; part < PARTS; part++) {
        rc_photometry problem = problem_of(r, steps, rc_span_part(span, part, PARTS));
        problem.precision = face == r->face ? r->precision : NULL;
#pragma omp task shared(parts)
        RC_LANES_PICK(rc_photometry_solve)(&parts[part], face, &problem);
    }
#pragma omp taskwait
    for (const rc_photometry_result *part = parts; part < parts + PARTS; part++) {
        sum.loss += part->loss;
        for (size_t e = 0; e < r->count; e++) {
            sum.seen[e] += part->seen[e];
            sum.expected[e] += part->expected[e];
        }
    }
    return sum;
}

rc_status rc_recovery_search_normals(const rc_recovery *r, const float *take, rc_error *err)
{
    const rc_span span = rc_face_span_of(r->face, take, 0, 1);
    bool done = true;
    for (size_t part = 0; part < PARTS; part++) {
        const rc_photometry problem = problem_of(r, 0, rc_span_part(span, part, PARTS));
#pragma omp task shared(done)
        if (RC_LANES_PICK(rc_photometry_search)(r->face, &problem, take, r->usual_normal, &(rc_error){0}) !=
            RC_OK)
#pragma omp atomic write
            done = false;
    }
#pragma omp taskwait
    return done ? RC_OK : rc_fail_memory(err);
}

rc_status rc_recovery_pool_normals(rc_recovery *r, rc_error *err)
{
    const rc_face *face = r->face;
    float *sums[3];
    RC_TRY(rc_maps_create(sums, 3, &r->scratch, face->count, err));
    for (size_t i = 0; i < face->count; i++) {
        /* However sure a normal is, its neighbours and its twin differ from it a little. */
        const double weight =
            face->present[i] / (1 / (r->precision[i] + 1e-3) + RC_TWIN_SLOPE_SD * RC_TWIN_SLOPE_SD);
        rc_vec3_put(sums, i, rc_vec3_scale(rc_vec3_at(face->normal, i), weight + 1e-6));
    }
    for (int c = 0; c < 3; c++)
        RC_TRY(rc_face_blur(sums[c], face, sums[c], RC_NEIGHBOURS_MM, err));
    for (size_t i = 0; i < rc_face_points(face); i++) {
        rc_vec3 sum = rc_vec3_at(sums, i);
        rc_taps twin;
        if (r->studio->orbit_deg == 0 && rc_face_twin(&twin, face, &r->symmetry, i))
            sum = rc_vec3_add(sum, (rc_vec3){-rc_taps_read(&twin, sums[0]), rc_taps_read(&twin, sums[1]),
                                             rc_taps_read(&twin, sums[2])});
        rc_vec3_put(face->normal, i, rc_vec3_unit(sum));
    }
    return RC_OK;
}

rc_status rc_face_smooth_normals(const rc_face *face, double sigma_mm, rc_error *err)
{
    for (int c = 0; c < 3; c++)
        RC_TRY(rc_face_blur(face->normal[c], face, face->normal[c], sigma_mm, err));
    for (size_t i = 0; i < face->count; i++)
        rc_vec3_put(face->normal, i, rc_vec3_unit(rc_vec3_at(face->normal, i)));
    return RC_OK;
}

void rc_recovery_find_albedo(rc_recovery *r, const float *take)
{
    for (int c = 0; c < 3; c++)
        r->albedo[c] = (float)rc_face_typical(r->face, r->face->albedo[c], take).median;
}

/* Where the lights that cast no shadow show far more or less than skin would, that is hair or an eye. */
static rc_status start_odd_albedos(rc_recovery *r, rc_error *err)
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

rc_status rc_recovery_start_normals(rc_recovery *r, rc_error *err)
{
    const rc_face *face = r->face;
    const rc_span sample = rc_face_span_of(face, face->skin, 0, RC_SAMPLE_STEP);
    RC_TRY(rc_maps_create(&r->precision, 1, &r->scratch, face->count, err));
    RC_TRY(rc_maps_create(r->usual_normal, 3, &r->scratch, face->count, err));
    for (int c = 0; c < 3; c++)
        memcpy(r->usual_normal[c], face->normal[c], face->count * sizeof(float));
    float *sampled;
    RC_TRY(rc_maps_create(&sampled, 1, &r->scratch, face->count, err));
    for (size_t i = sample.first; i < sample.end; i++)
        sampled[i] = rc_span_holds(sample, i) && face->skin[i] != 0 && face->middle[i] > RC_MIDDLE;
    rc_recovery_solve(r, face, 6, sample);
    rc_recovery_find_albedo(r, sampled);
    if (face->shape == RC_SHAPE_EXACT)
        return RC_OK;
    RC_TRY(rc_recovery_search_normals(r, face->present, err));
    RC_TRY(rc_face_smooth_normals(face, RC_PITCH_MM, err));
    return start_odd_albedos(r, err);
}
