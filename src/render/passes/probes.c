#include "render/passes/probes.h"

#include "base/parallel.h"
#include "scene/camera.h"

static const rc_vec3 SIDES[RC_CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                             {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

typedef struct {
    rc_probes *probes;
    const rc_stage *stage;
} capture;

static rc_status capture_face(void *context, size_t index, rc_error *err)
{
    const capture *work = context;
    rc_lighting lighting = *work->stage->lighting;
    lighting.camera = work->probes->cameras[index / RC_CUBE_FACES][index % RC_CUBE_FACES];
    rc_render_params params = *work->stage->params;
    params.outputs = RC_RENDER_LINEAR | (params.outputs & RC_RENDER_SOLOS);
    params.quality = RC_QUALITY_FAITHFUL;
    params.samples = 1;
    return rc_render(&work->probes->faces[index / RC_CUBE_FACES][index % RC_CUBE_FACES], work->stage->mesh,
                     &lighting, &params, err);
}

rc_status rc_probes_capture(rc_probes *out, rc_arena *arena, const rc_stage *stage, rc_error *err)
{
    const rc_lighting *lighting = stage->lighting;
    const rc_environment *environment = &lighting->environment;
    const size_t count =
        environment->probe_count && stage->params->quality >= RC_QUALITY_HIGH ? environment->probe_count : 1;
    *out = (rc_probes){0};
    RC_ALLOC(out->cameras, arena, count, err);
    RC_ALLOC(out->faces, arena, count, err);
    out->count = count;
    for (size_t i = 0; i < count; i++)
        for (int side = 0; side < RC_CUBE_FACES; side++) {
            rc_camera *camera = &out->cameras[i][side];
            *camera = rc_camera_along(environment->probe_count ? environment->probes_m[i] : lighting->focus_m,
                                      SIDES[side], RC_PROBE_SIZE / 2.0, RC_PROBE_SIZE);
            camera->near_m = lighting->camera.near_m;
            camera->far_m = lighting->camera.far_m;
        }
    return rc_parallel_for(count * RC_CUBE_FACES, capture_face, &(capture){out, stage}, err);
}

void rc_probes_free(rc_probes *probes)
{
    for (size_t i = 0; i < probes->count; i++)
        for (int side = 0; side < RC_CUBE_FACES; side++)
            rc_rendering_free(&probes->faces[i][side]);
    probes->count = 0;
}

rc_probe_place rc_probes_find(const rc_probes *probes, rc_vec3 point_m, rc_vec3 direction)
{
    int nearest = 0, side = 0;
    double nearest_sq = INFINITY;
    for (int i = 0; i < (int)probes->count; i++) {
        const rc_vec3 offset = rc_vec3_sub(probes->cameras[i][0].eye_m, point_m);
        if (rc_vec3_dot(offset, offset) < nearest_sq) {
            nearest = i;
            nearest_sq = rc_vec3_dot(offset, offset);
        }
    }
    for (int i = 1; i < RC_CUBE_FACES; i++)
        side = rc_vec3_dot(direction, SIDES[i]) > rc_vec3_dot(direction, SIDES[side]) ? i : side;
    const rc_camera *camera = &probes->cameras[nearest][side];
    return (rc_probe_place){nearest * RC_CUBE_FACES + side,
                            rc_pixel_from_point(camera, rc_vec3_add(camera->eye_m, direction))};
}
