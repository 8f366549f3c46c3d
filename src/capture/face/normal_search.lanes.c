#include "capture/face/photometry.h"

#include "capture/face/shading.h"

/* A sunflower of directions about the way to the eye, evenly spread out to 75 degrees. */
enum { CANDIDATES = 112 };
static const double GOLDEN_ANGLE = 2.39996323, LEAST_COSINE = 0.26;
/* The usual albedo and the coarse candidates miss by this much. A shadow costs no more than this. */
static const float RELATIVE_SD = 0.15F, SHADOW_LOSS = 2, MOST_LOSS = 16;

/* The luminance that each candidate returns per lux, for each exposure's light. */
typedef struct {
    float normals[3][CANDIDATES], returned[RC_MAX_EXPOSURES][CANDIDATES];
    rc_face_lamp lamps[RC_MAX_EXPOSURES];
    const rc_exposure *exposures[RC_MAX_EXPOSURES];
    size_t count;
} catalogue;

RC_LANES_INLINE void list_candidates(catalogue *out, const rc_face *face, const rc_photometry *problem)
{
    const rc_camera *camera = &face->camera;
    float *const normals[3] = {out->normals[0], out->normals[1], out->normals[2]};
    for (size_t i = 0; i < CANDIDATES; i++) {
        const double cosine = 1 - (1 - LEAST_COSINE) * ((double)i + 0.5) / CANDIDATES,
                     sine = sqrt(1 - cosine * cosine);
        rc_vec3_put(
            normals, i,
            rc_vec3_add(rc_vec3_scale(camera->forward, -cosine),
                        rc_vec3_add(rc_vec3_scale(camera->right, sine * cos(GOLDEN_ANGLE * (double)i)),
                                    rc_vec3_scale(camera->up, sine * sin(GOLDEN_ANGLE * (double)i)))));
    }
    out->count = 0;
    for (const rc_exposure *exposure = problem->exposures; exposure < problem->exposures + problem->count;
         exposure++) {
        rc_face_lamp *lamp = &out->lamps[out->count];
        if (rc_face_lamps(lamp, face, exposure->lighting, exposure->lights) == 0)
            continue;
        const rc_lanes3 origin_m = rc_lanes3_from_vec3(face->origin_m), colour = rc_lanes3_all(lamp->colour);
        for (size_t i = 0; i < CANDIDATES; i += RC_LANE_COUNT) {
            const rc_spots spots = {
                origin_m, rc_lanes3_load(normals, i),
                .to_eye = rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_from_vec3(camera->eye_m), origin_m))};
            rc_arrival arrival = {
                .to_light = rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_all(lamp->lamp.position_m), origin_m))};
            arrival.cosine = rc_lanes_at_least(rc_lanes3_dot(arrival.to_light, spots.normal), 0);
            const rc_response response = rc_respond(&spots, &arrival, (float)face->roughness);
            rc_lanes_store(out->returned[out->count] + i,
                           arrival.cosine *
                               (rc_lanes3_luminance(rc_lanes3_times(colour, rc_lanes3_all(problem->albedo))) *
                                    response.diffuse +
                                rc_lanes3_luminance(colour) * response.gloss));
        }
        out->exposures[out->count++] = exposure;
    }
}

void RC_LANES_NAME(rc_photometry_search)(const rc_face *face, const rc_photometry *problem)
{
    catalogue all;
    list_candidates(&all, face, problem);
    RC_EACH_VECTOR(point, problem->span)
    {
        const rc_spots spots = rc_spots_load(face, point, face->camera.eye_m);
        if (!rc_lanes_bits(spots.present))
            continue;
        rc_lanes losses[CANDIDATES];
        for (size_t i = 0; i < CANDIDATES; i++) {
            const rc_lanes3 candidate =
                rc_lanes3_all((const float[]){all.normals[0][i], all.normals[1][i], all.normals[2][i]});
            losses[i] =
                (float)(2 / (RC_NORMAL_SD * RC_NORMAL_SD)) * (1 - rc_lanes3_dot(candidate, spots.normal));
        }
        for (size_t e = 0; e < all.count; e++) {
            const rc_plane *plane = all.exposures[e]->plane;
            const rc_lanes seen = rc_lanes3_luminance(rc_lanes3_load(plane->light, point)),
                           per_sd = 1 / (RELATIVE_SD * seen + all.exposures[e]->noise +
                                         rc_lanes3_luminance(rc_lanes3_load(plane->slack, point)));
            const rc_lanes lux = rc_lamp_facing(&all.lamps[e], &spots).amount * all.lamps[e].candela * per_sd,
                           scaled = seen * per_sd;
            const float least = -sqrtf(all.lamps[e].casts ? SHADOW_LOSS : MOST_LOSS), most = sqrtf(MOST_LOSS);
            for (size_t i = 0; i < CANDIDATES; i++) {
                const rc_lanes error = rc_lanes_clamp(scaled - lux * all.returned[e][i], least, most);
                losses[i] += error * error;
            }
        }
        rc_lanes lowest = losses[0];
        rc_int_lanes best = {0};
        for (int i = 1; i < CANDIDATES; i++) {
            best = rc_ints_select(losses[i] < lowest, rc_ints_all(i), best);
            lowest = rc_lanes_min(losses[i], lowest);
        }
        for (int c = 0; c < 3; c++) {
            rc_lanes_store(face->normal[c] + point, rc_lanes_gather(all.normals[c], best));
            rc_lanes_store(face->albedo[c] + point,
                           rc_lanes_where(spots.present, rc_lanes_all(problem->albedo[c])));
        }
    }
}
