#include "capture/face/photometry.h"

#include "capture/face/exposed_lamps.h"

/* A sunflower of directions about the way to the eye, evenly spread out to 75 degrees. */
enum { CANDIDATES = 112, BLOCK = 4 };
static const double GOLDEN_ANGLE = 2.39996323, LEAST_COSINE = 0.26;
/* The usual albedo and the coarse candidates miss by this much. */
static const float RELATIVE_SD = 0.15F;
/* Too little light costs no more than this many of those, in a caster's solo and in a frame of every light,
 * since a shadow may explain it. Nothing costs more than the last. */
static const float SHADOWED_SDS = 1.4F, PARTLY_SHADOWED_SDS = 3, MOST_SDS = 4;

typedef struct {
    float normals[3][CANDIDATES];
    rc_exposed_lamps list;
    float (*returned)[3][CANDIDATES]; /* [lamp][channel]: the light per lux */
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
    const rc_lanes3 origin_m = rc_lanes3_from_vec3(face->origin_m),
                    to_eye = rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_from_vec3(camera->eye_m), origin_m));
    for (size_t l = 0; l < out->list.starts[problem->count]; l++) {
        const rc_face_lamp *lamp = &out->list.lamps[l];
        rc_arrival arrival = {
            .to_light = rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_all(lamp->lamp.position_m), origin_m))};
        for (size_t i = 0; i < CANDIDATES; i += RC_LANE_COUNT) {
            const rc_spots spots = {origin_m, rc_lanes3_load(normals, i), .to_eye = to_eye};
            arrival.cosine = rc_lanes_at_least(rc_lanes3_dot(arrival.to_light, spots.normal), 0);
            const rc_response response = rc_respond(&spots, &arrival, (float)face->roughness);
            for (int c = 0; c < 3; c++)
                rc_lanes_store(out->returned[l][c] + i,
                               arrival.cosine * lamp->colour[c] *
                                   (problem->albedo[c] * response.diffuse + response.gloss));
        }
    }
}

/* Some lamps, and the lux of each at the points. */
typedef struct {
    size_t count, lamps[RC_MAX_LIGHTS];
    rc_lanes lux[RC_MAX_LIGHTS];
} arrivals;

RC_LANES_INLINE void add_arrival(arrivals *to, size_t lamp, rc_lanes lux)
{
    to->lamps[to->count] = lamp;
    to->lux[to->count] = lux;
    to->count += rc_lanes_bits(lux > 0) != 0;
}

RC_LANES_INLINE void add_light(rc_lanes sums[BLOCK], const arrivals *from, const catalogue *all, int channel,
                               size_t candidate)
{
    for (size_t l = 0; l < from->count; l++)
#pragma GCC unroll 4
        for (size_t k = 0; k < BLOCK; k++)
            sums[k] += from->lux[l] * all->returned[from->lamps[l]][channel][candidate + k];
}

/* A candidate gives a range of light, from what surely arrives to what may. It loses by the gap between that
 * and the range that is seen. */
RC_LANES_INLINE void add_losses(rc_lanes losses[CANDIDATES], const catalogue *all,
                                const rc_photometry *problem, size_t exposure, const rc_spots *spots,
                                size_t point)
{
    const size_t first = all->list.starts[exposure], end = all->list.starts[exposure + 1];
    arrivals sure, doubtful;
    sure.count = doubtful.count = 0;
    for (size_t l = first; l < end; l++) {
        const rc_face_lamp *lamp = &all->list.lamps[l];
        const rc_arrival arrival = rc_lamp_facing(lamp, spots);
        const rc_lanes lux = arrival.amount * lamp->candela,
                       clear = lamp->casts && problem->has_horizons
                                   ? rc_lamp_clear(lamp, point, arrival.to_light)
                                   : rc_lanes_all(1),
                       certain = lamp->behind ? rc_lanes_all(0) : lux * clear;
        add_arrival(&sure, l, certain);
        add_arrival(&doubtful, l, lux - certain);
    }
    if (sure.count + doubtful.count == 0)
        return;
    const rc_exposure *frame = &problem->exposures[exposure];
    const float least = end > first + 1                ? -PARTLY_SHADOWED_SDS
                        : all->list.lamps[first].casts ? -SHADOWED_SDS
                                                       : -MOST_SDS;
    for (int c = 0; c < 3; c++) {
        const rc_lanes seen = rc_lanes_load(frame->plane->light[c] + point),
                       slack = rc_lanes_load(frame->plane->slack[c] + point),
                       per_sd = 1 / (RELATIVE_SD * seen + frame->noise), below = -seen - slack,
                       width = 2 * slack;
        for (size_t i = 0; i < CANDIDATES; i += BLOCK) {
            rc_lanes excess[BLOCK] = {below, below, below, below}, room[BLOCK] = {width, width, width, width};
            add_light(excess, &sure, all, c, i);
            add_light(room, &doubtful, all, c, i);
#pragma GCC unroll 4
            for (size_t k = 0; k < BLOCK; k++) {
                const rc_lanes gap = rc_lanes_min(rc_lanes_at_least(excess[k], 0), excess[k] + room[k]),
                               error = rc_lanes_clamp(-gap * per_sd, least, MOST_SDS);
                losses[i + k] += error * error;
            }
        }
    }
}

RC_LANES_INLINE void choose_normals(const rc_face *face, const catalogue *all, const rc_photometry *problem,
                                    rc_lanes3 usual, rc_int_lanes take, size_t point)
{
    const rc_spots spots = rc_spots_load(face, point, face->camera.eye_m);
    /* The three channels err alike, so the prior counts three times. */
    const float pull = (float)(3 * 2 / (RC_NORMAL_SD * RC_NORMAL_SD));
    rc_lanes losses[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++)
        losses[i] = pull * (1 - usual.x * all->normals[0][i] - usual.y * all->normals[1][i] -
                            usual.z * all->normals[2][i]);
    for (size_t e = 0; e < problem->count; e++)
        add_losses(losses, all, problem, e, &spots, point);
    rc_lanes lowest = losses[0];
    rc_int_lanes best = {0};
    for (int i = 1; i < CANDIDATES; i++) {
        best = rc_ints_select(losses[i] < lowest, rc_ints_all(i), best);
        lowest = rc_lanes_min(losses[i], lowest);
    }
    for (int c = 0; c < 3; c++) {
        float *normal = face->normal[c] + point, *albedo = face->albedo[c] + point;
        rc_lanes_store(normal,
                       rc_lanes_select(take, rc_lanes_gather(all->normals[c], best), rc_lanes_load(normal)));
        rc_lanes_store(albedo,
                       rc_lanes_select(take, rc_lanes_all(problem->albedo[c]), rc_lanes_load(albedo)));
    }
}

rc_status RC_LANES_NAME(rc_photometry_search)(const rc_face *face, const rc_photometry *problem,
                                              const float *take, float *const usual[3], rc_error *err)
{
    catalogue all;
    rc_exposed_lamps_list(&all.list, face, problem->exposures, problem->count);
    rc_arena arena = {0};
    RC_ALLOC(all.returned, &arena, all.list.starts[problem->count] + 1, err);
    list_candidates(&all, face, problem);
    RC_EACH_VECTOR(point, problem->span)
    {
        const rc_int_lanes taken = rc_lanes_load(take + point) != 0;
        if (rc_lanes_bits(taken))
            choose_normals(face, &all, problem, rc_lanes3_load(usual, point), taken, point);
    }
    rc_arena_free(&arena);
    return RC_OK;
}
