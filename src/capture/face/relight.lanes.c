#include "capture/face/relight.h"

#include "capture/face/shading.h"

void RC_LANES_NAME(rc_relight)(const rc_relit *out, const rc_face *face, const rc_face_lighting *lighting,
                               rc_light_set lights, rc_span span)
{
    rc_face_lamp lamps[RC_MAX_LIGHTS];
    const size_t count = rc_face_lamps(lamps, face, lighting, lights);
    RC_EACH_VECTOR(point, span)
    {
        const rc_spots spots = rc_spots_load(face, point, lighting->lighting.camera.eye_m);
        rc_lanes3 diffuse = {0}, gloss = {0};
        for (const rc_face_lamp *lamp = lamps; lamp < lamps + count; lamp++) {
            rc_arrival arrival;
            if (!rc_lamp_arrives(&arrival, &lamp->lamp, &spots.position_m, &spots.normal, spots.present))
                continue;
            const rc_lanes lit = lamp->candela * arrival.amount *
                                 rc_lamp_seen(lamp, point, rc_lamp_clear(lamp, point, arrival.to_light));
            const rc_response response = rc_respond(&spots, &arrival, (float)face->roughness);
            diffuse = rc_lanes3_step(diffuse, rc_lanes3_all(lamp->colour), lit * response.diffuse);
            gloss = rc_lanes3_step(gloss, rc_lanes3_all(lamp->colour), lit * response.gloss);
        }
        rc_lanes3_store(out->diffuse, point, diffuse);
        rc_lanes3_store(out->gloss, point, gloss);
    }
}

bool RC_LANES_NAME(rc_relight_terms)(float *const terms[RC_TERM_COUNT], const rc_face *face,
                                     const rc_face_lighting *lighting, size_t light, rc_span span)
{
    rc_face_lamp lamp;
    if (rc_face_lamps(&lamp, face, lighting, rc_light_bit(light)) == 0)
        return false;
    const float roughness = (float)face->roughness, ratio = (float)RC_ROUGHNESS_RATIO;
    RC_EACH_VECTOR(point, span)
    {
        const rc_spots spots = rc_spots_load(face, point, lighting->lighting.camera.eye_m);
        rc_lanes values[RC_TERM_COUNT] = {0};
        rc_arrival arrival;
        if (rc_lamp_arrives(&arrival, &lamp.lamp, &spots.position_m, &spots.normal, spots.present)) {
            const rc_lanes clear = rc_lamp_clear(&lamp, point, arrival.to_light);
            const rc_lanes lit = lamp.candela * arrival.amount * rc_lamp_seen(&lamp, point, clear),
                           hidden = lamp.casts ? rc_lanes_all(0) : 1 - clear;
            const rc_response own = rc_respond(&spots, &arrival, roughness);
            values[RC_TERM_DIFFUSE] = lit * own.diffuse;
            values[RC_TERM_GLOSS] = lit * own.gloss;
            values[RC_TERM_SHARP_GLOSS] = lit * rc_respond(&spots, &arrival, roughness / ratio).gloss;
            values[RC_TERM_BROAD_GLOSS] = lit * rc_respond(&spots, &arrival, roughness * ratio).gloss;
            values[RC_TERM_HIDDEN_DIFFUSE] = hidden * values[RC_TERM_DIFFUSE];
            values[RC_TERM_HIDDEN_GLOSS] = hidden * values[RC_TERM_GLOSS];
        }
#pragma GCC unroll 8
        for (int term = 0; term < RC_TERM_COUNT; term++)
            if (term != RC_TERM_NEAR && term != RC_TERM_FAR)
                rc_lanes_store(terms[term] + point, values[term]);
    }
    return true;
}
