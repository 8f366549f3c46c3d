/* The renderer's lamps and material on a vector of the face's points, for the *.lanes.c files here. */
#pragma once

#include "base/lanes_math.h"
#include "capture/face/horizons.h"
#include "capture/face/lighting.h"
#include "fit/assumptions.h"
#include "render/lit/brdf.h"

/* Runs `point` over the first of each vector in a span. */
#define RC_EACH_VECTOR(point, span)                                                                          \
    for (size_t point = (span).first; (point) < (span).end; /* NOLINT(bugprone-macro-parentheses) */         \
         (point) +=                                                                                          \
         RC_LANE_COUNT +                                                                                     \
         (((point) + RC_LANE_COUNT) % RC_MAX_LANE_COUNT ? 0 : ((span).step - 1) * RC_MAX_LANE_COUNT))

RC_LANES_INLINE rc_lanes3 rc_lanes3_load(float *const maps[3], size_t point)
{
    return (rc_lanes3){rc_lanes_load(maps[0] + point), rc_lanes_load(maps[1] + point),
                       rc_lanes_load(maps[2] + point)};
}

RC_LANES_INLINE void rc_lanes3_store(float *const maps[3], size_t point, rc_lanes3 value)
{
    rc_lanes_store(maps[0] + point, value.x);
    rc_lanes_store(maps[1] + point, value.y);
    rc_lanes_store(maps[2] + point, value.z);
}

/* How far a plane's value is from what is expected, and the variance that its slack adds. A range that is
 * about as wide as its value is a bound: within it nothing is amiss, and beyond it the value says as much as
 * any. */
typedef struct {
    rc_lanes error, variance;
} rc_miss;

RC_LANES_INLINE rc_miss rc_miss_of(rc_lanes seen, rc_lanes slack, rc_lanes expected)
{
    const rc_lanes apart = seen - expected,
                   beyond = apart - rc_lanes_clamp(apart / (slack + 1e-12F), -1, 1) * slack;
    const rc_int_lanes bound = 3 * slack > seen, within = rc_lanes_abs(apart) < slack;
    return (rc_miss){
        rc_lanes_select(bound, beyond, apart),
        slack * slack *
            rc_lanes_select(bound, rc_lanes_where(within, rc_lanes_all(2)), rc_lanes_all(1.0F / 3))};
}

/* One light, with the maps that say which points see it. */
typedef struct {
    rc_lamp lamp;
    float candela, colour[3];
    bool casts, behind;
    float toward_camera[3], per_penumbra;
    rc_horizon horizon;
    const float *corrections[2];
    float correction_weights[2];
} rc_face_lamp;

/* The lights of `lights` that may reach the face. Returns their count. */
size_t rc_face_lamps(rc_face_lamp *out, const rc_face *face, const rc_face_lighting *lighting,
                     rc_light_set lights);

typedef struct {
    rc_lanes3 position_m, normal, to_eye;
    rc_int_lanes present;
} rc_spots;

RC_LANES_INLINE rc_spots rc_spots_load(const rc_face *face, size_t point, rc_vec3 eye_m)
{
    const rc_lanes3 position_m = rc_lanes3_load(face->position_m, point);
    return (rc_spots){position_m, rc_lanes3_load(face->normal, point),
                      rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_from_vec3(eye_m), position_m)),
                      rc_lanes_load(face->present + point) != 0};
}

/* What arrives on a surface that faces the lamp, so that `amount` is the same for any normal. */
RC_LANES_INLINE rc_arrival rc_lamp_facing(const rc_face_lamp *lamp, const rc_spots *spots)
{
    const rc_lanes3 facing =
        rc_lanes3_unit(rc_lanes3_sub(rc_lanes3_all(lamp->lamp.position_m), spots->position_m));
    rc_arrival arrival = {.to_light = facing};
    rc_lamp_arrives(&arrival, &lamp->lamp, &spots->position_m, &facing, spots->present);
    return arrival;
}

/* Light returned per unit of an arrival's amount, times pi. */
typedef struct {
    rc_lanes diffuse, gloss;
} rc_response;

RC_LANES_INLINE rc_response rc_respond(const rc_spots *spots, const rc_arrival *arrival, float roughness)
{
    rc_surface surface;
    surface.normal = spots->normal;
    surface.to_eye = spots->to_eye;
    surface.roughness = rc_lanes_all(roughness);
    surface.metalness = rc_lanes_all(0);
    /* A white channel and a black one tell the two parts apart. */
    const rc_brdf brdf = rc_brdf_of(&surface, (rc_lanes3){.x = rc_lanes_all(1)}, 1);
    const rc_lanes3 both = rc_brdf_direct(&brdf, &surface, arrival);
    return (rc_response){both.x - both.y, both.y};
}

/* 1 where the face's own shape leaves the way to the lamp clear, and 0 in its shadow. */
RC_LANES_INLINE rc_lanes rc_lamp_clear_of(const rc_face_lamp *lamp, rc_lanes first, rc_lanes second,
                                          rc_lanes3 to_light)
{
    const rc_lanes horizon = lamp->horizon.weights[0] * first + lamp->horizon.weights[1] * second;
    const rc_lanes height = rc_lanes3_dot(to_light, rc_lanes3_all(lamp->toward_camera));
    return rc_lanes_clamp((height - horizon) * lamp->per_penumbra + 0.5F, 0, 1);
}

RC_LANES_INLINE rc_lanes rc_lamp_clear(const rc_face_lamp *lamp, size_t point, rc_lanes3 to_light)
{
    return rc_lamp_clear_of(lamp, rc_lanes_load(lamp->horizon.maps[0] + point),
                            rc_lanes_load(lamp->horizon.maps[1] + point), to_light);
}

/* How much of the lamp each point sees. It may pass 1, where the frames show more than the material gives. */
RC_LANES_INLINE rc_lanes rc_lamp_seen(const rc_face_lamp *lamp, size_t point, rc_lanes clear)
{
    rc_lanes seen = lamp->casts ? clear : rc_lanes_all(1);
    for (int i = 0; i < 2; i++)
        if (lamp->corrections[i])
            seen += lamp->correction_weights[i] * rc_lanes_load(lamp->corrections[i] + point);
    return rc_lanes_clamp(seen, 0, (float)RC_MOST_SEEN);
}
