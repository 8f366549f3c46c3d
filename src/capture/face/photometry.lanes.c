/* Gauss-Newton on each point's two slopes and three albedos, under a Cauchy loss. The albedos are eliminated,
 * which leaves a 2 x 2 system in each lane. */
#include "capture/face/photometry.h"

#include "base/lanes_math.h"
#include "capture/face/exposed_lamps.h"

static const float NUDGE = 0.02F, LONGEST_STEP = 0.35F;

/* A lamp at the points, whatever their normals. */
typedef struct {
    rc_lanes3 to_light;
    rc_lanes lux, clear;
} incidence;

typedef struct {
    rc_lanes diffuse[3], gloss[3];
} shade;

typedef struct {
    rc_lanes slopes[3], right[2];                     /* uu, uv, vv; u, v */
    rc_lanes cross[3][2], albedo[3], albedo_right[3]; /* [channel] */
} equations;

typedef struct {
    const rc_face *face;
    const rc_photometry *problem;
    const rc_exposed_lamps *list;
    size_t point;
    incidence ins[RC_MAX_EXPOSED_LAMPS];
    rc_spots spots[3]; /* as they are, then nudged along each tangent */
    rc_lanes albedo[3], skin;
} vector;

RC_LANES_INLINE void find_incidences(vector *v)
{
    const rc_spots *spots = &v->spots[0];
    for (size_t i = 0; i < v->list->starts[v->problem->count]; i++) {
        const rc_face_lamp *lamp = &v->list->lamps[i];
        const rc_arrival arrival = rc_lamp_facing(lamp, spots);
        v->ins[i] = (incidence){arrival.to_light, lamp->candela * arrival.amount,
                                lamp->casts && v->problem->has_horizons
                                    ? rc_lamp_clear(lamp, v->point, arrival.to_light)
                                    : rc_lanes_all(1)};
    }
}

/* Fills out[3], one for each of the spots. *doubt is the light that a shadow may or may not hide. */
RC_LANES_INLINE void expose(shade *out, rc_lanes *doubt, const vector *v, size_t exposure)
{
    /* A solo shows for itself whether it is in shadow. */
    const bool alone = v->list->starts[exposure + 1] == v->list->starts[exposure] + 1;
    for (size_t i = v->list->starts[exposure]; i < v->list->starts[exposure + 1]; i++) {
        const rc_face_lamp *lamp = &v->list->lamps[i];
        const incidence *in = &v->ins[i];
        const rc_lanes lux = in->lux * v->problem->exposures[exposure].strength,
                       clear = alone ? rc_lanes_all(1) : in->clear;
        for (int s = 0; s < 3; s++) {
            const rc_arrival arrival = {
                in->to_light, rc_lanes_at_least(rc_lanes3_dot(in->to_light, v->spots[s].normal), 0), {0}};
            if (s == 0 && !rc_lanes_bits(arrival.cosine * lux > 0))
                break;
            const rc_response response = rc_respond(&v->spots[s], &arrival, (float)v->face->roughness);
            const rc_lanes lit = lux * arrival.cosine, gloss = response.gloss;
            if (s == 0)
                *doubt += lit * (v->albedo[1] * response.diffuse + gloss) *
                          (lamp->behind ? rc_lanes_all(1) : 1 - in->clear);
            for (int c = 0; c < 3; c++) {
                out[s].diffuse[c] += lamp->colour[c] * lit * clear * response.diffuse;
                out[s].gloss[c] += lamp->colour[c] * lit * clear * gloss;
            }
        }
    }
}

RC_LANES_INLINE double total(rc_lanes a)
{
    double sum = 0;
    for (int i = 0; i < RC_LANE_COUNT; i++)
        sum += a[i];
    return sum;
}

/* `result` is NULL on all but the last step. */
RC_LANES_INLINE void add_exposure(equations *sums, rc_photometry_result *result, const vector *v,
                                  size_t exposure, float leniency)
{
    const size_t first = v->list->starts[exposure], count = v->list->starts[exposure + 1] - first;
    const rc_plane *plane = v->problem->exposures[exposure].plane;
    const bool may_be_shadowed = count != 1 || v->list->lamps[first].casts;
    const float noise = v->problem->exposures[exposure].noise;
    shade shades[3] = {0};
    rc_lanes doubt = {0}, loss = {0}, seen_sum = {0}, expected_sum = {0};
    expose(shades, &doubt, v, exposure);
    for (int c = 0; c < 3; c++) {
        const rc_lanes seen = rc_lanes_load(plane->light[c] + v->point),
                       relative = (float)RC_MATERIAL_SD * seen,
                       expected = v->albedo[c] * shades[0].diffuse[c] + shades[0].gloss[c];
        const rc_miss miss = rc_miss_of(seen, rc_lanes_load(plane->slack[c] + v->point), expected);
        const rc_lanes error = miss.error, shadow = count == 1 ? rc_lanes_where(error < 0, doubt) : doubt;
        const rc_lanes precision =
            1 / (noise * noise + relative * relative + shadow * shadow + miss.variance);
        /* Hair may shadow a caster anywhere, so too little light from one says less than too much. */
        const rc_lanes size =
            error * error * precision *
            (may_be_shadowed ? rc_lanes_select(error < 0, rc_lanes_all(1), rc_lanes_all(leniency))
                             : rc_lanes_all(leniency));
        const rc_lanes weight = precision / (1 + size * (1 / (float)RC_CAUCHY_SQUARES));
        const rc_lanes d = shades[0].diffuse[c];
        rc_lanes by[2];
        for (int k = 0; k < 2; k++) {
            by[k] = (v->albedo[c] * shades[k + 1].diffuse[c] + shades[k + 1].gloss[c] - expected) / NUDGE;
            sums->right[k] += weight * by[k] * error;
            sums->cross[c][k] += weight * by[k] * d;
        }
        sums->slopes[0] += weight * by[0] * by[0];
        sums->slopes[1] += weight * by[0] * by[1];
        sums->slopes[2] += weight * by[1] * by[1];
        sums->albedo[c] += weight * d * d;
        sums->albedo_right[c] += weight * d * error;
        if (result) {
            loss += rc_lanes_log2(1 + error * error * precision * (1 / (float)RC_CAUCHY_SQUARES));
            seen_sum += weight * expected * (expected + error);
            expected_sum += weight * expected * expected;
        }
    }
    if (result) {
        result->loss += total(loss * v->skin);
        result->seen[exposure] += total(seen_sum * v->skin);
        result->expected[exposure] += total(expected_sum * v->skin);
    }
}

RC_LANES_INLINE void step(rc_photometry_result *result, vector *v, rc_lanes3 start, float leniency)
{
    const rc_lanes3 normal = v->spots[0].normal;
    const rc_lanes3 across = rc_lanes3_unit(
                        rc_lanes3_cross(normal, (rc_lanes3){.y = rc_lanes_all(1), .z = rc_lanes_all(1e-3F)})),
                    tangents[2] = {across, rc_lanes3_cross(normal, across)};
    /* A weak pull toward the starting normal settles directions that no light shows. */
    const float pull = (float)(1 / (RC_NORMAL_SD * RC_NORMAL_SD));
    equations sums = {.slopes = {rc_lanes_all(pull), {0}, rc_lanes_all(pull)}};
    for (int k = 0; k < 2; k++) {
        v->spots[k + 1] = v->spots[0];
        v->spots[k + 1].normal = rc_lanes3_unit(rc_lanes3_step(normal, tangents[k], rc_lanes_all(NUDGE)));
        sums.right[k] = pull * rc_lanes3_dot(start, tangents[k]);
    }
    for (size_t exposure = 0; exposure < v->problem->count; exposure++)
        add_exposure(&sums, result, v, exposure, leniency);
    for (int c = 0; c < 3; c++) {
        const float usual = v->problem->albedo[c], sd = (float)RC_ALBEDO_SD * usual;
        const rc_lanes apart = usual - v->albedo[c],
                       weight = usual > 0
                                    ? 1 / (sd * sd + leniency * apart * apart / (float)RC_CAUCHY_SQUARES)
                                    : rc_lanes_all(0);
        sums.albedo_right[c] += weight * apart;
        sums.albedo[c] = 1 / (sums.albedo[c] + weight + pull);
        const rc_lanes u = sums.cross[c][0] * sums.albedo[c], w = sums.cross[c][1] * sums.albedo[c];
        sums.slopes[0] -= u * sums.cross[c][0];
        sums.slopes[1] -= u * sums.cross[c][1];
        sums.slopes[2] -= w * sums.cross[c][1];
        sums.right[0] -= u * sums.albedo_right[c];
        sums.right[1] -= w * sums.albedo_right[c];
    }
    const rc_lanes per_area =
        1 / rc_lanes_at_least(sums.slopes[0] * sums.slopes[2] - sums.slopes[1] * sums.slopes[1], 1);
    if (result && v->problem->precision)
        rc_lanes_store(v->problem->precision + v->point, 1 / (per_area * (sums.slopes[0] + sums.slopes[2])));
    rc_lanes u = (sums.slopes[2] * sums.right[0] - sums.slopes[1] * sums.right[1]) * per_area,
             w = (sums.slopes[0] * sums.right[1] - sums.slopes[1] * sums.right[0]) * per_area;
    const rc_lanes shorter = LONGEST_STEP / rc_lanes_at_least(rc_lanes_sqrt(u * u + w * w), LONGEST_STEP);
    u *= shorter;
    w *= shorter;
    for (int c = 0; c < 3; c++)
        v->albedo[c] = rc_lanes_clamp(
            v->albedo[c] +
                (sums.albedo_right[c] - sums.cross[c][0] * u - sums.cross[c][1] * w) * sums.albedo[c],
            1e-3F, 1.5F);
    const rc_lanes3 moved = rc_lanes3_step(rc_lanes3_step(normal, tangents[0], u), tangents[1], w);
    /* What the camera sees faces it. */
    v->spots[0].normal = rc_lanes3_unit(rc_lanes3_step(
        moved, v->spots[0].to_eye, rc_lanes_at_least(0.1F - rc_lanes3_dot(moved, v->spots[0].to_eye), 0)));
}

void RC_LANES_NAME(rc_photometry_solve)(rc_photometry_result *out, const rc_face *face,
                                        const rc_photometry *problem)
{
    rc_exposed_lamps list;
    rc_exposed_lamps_list(&list, face, problem->exposures, problem->count);
    *out = (rc_photometry_result){0};
    vector v = {.face = face, .problem = problem, .list = &list};
    RC_EACH_VECTOR(point, problem->span)
    {
        v.point = point;
        v.spots[0] = rc_spots_load(face, point, face->camera.eye_m);
        if (!rc_lanes_bits(v.spots[0].present))
            continue;
        v.skin = rc_lanes_load(face->skin + point);
        for (int c = 0; c < 3; c++)
            v.albedo[c] = rc_lanes_load(face->albedo[c] + point);
        find_incidences(&v);
        const rc_lanes3 start = v.spots[0].normal;
        /* From a rough start every error is large, so the loss narrows as the steps go. */
        for (int left = problem->steps - 1; left >= 0; left--)
            step(left == 0 ? out : NULL, &v, start, left > 1 ? 1 / (float)(left * left) : 1);
        rc_lanes3_store(face->normal, point, rc_lanes3_select(v.spots[0].present, v.spots[0].normal, start));
        for (int c = 0; c < 3; c++)
            rc_lanes_store(face->albedo[c] + point, rc_lanes_where(v.spots[0].present, v.albedo[c]));
    }
}
