#include "render/lights/tracer.h"

#include "render/raster/texels.h"
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#if RC_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

_Static_assert(sizeof(rc_ray_packet) == sizeof(struct RTCRay4), "a packet is laid out as Embree's");

struct rc_tracer {
    RTCDevice device;
    RTCScene scene;
    const rc_mesh *mesh;
    rc_triangle_list casters;
};

static const rc_triangle *caster_at(const rc_tracer *tracer, size_t index)
{
    return &tracer->mesh->triangles[tracer->casters.items ? tracer->casters.items[index] : index];
}

/* A packet of hits holds N of each of RTCHit's members in turn. Embree's own accessors are C++ only. */
static struct RTCHit hit_at(const struct RTCFilterFunctionNArguments *hits, size_t lane)
{
    struct RTCHit hit;
    for (size_t member = 0; member <= offsetof(struct RTCHit, primID); member += sizeof(float))
        memcpy((char *)&hit + member, (const char *)hits->hit + member * hits->N + lane * sizeof(float),
               sizeof(float));
    return hit;
}

static void pass_through_holes(const struct RTCFilterFunctionNArguments *hits)
{
    const rc_tracer *tracer = hits->geometryUserPtr;
    for (unsigned i = 0; i < hits->N; i++) {
        if (!hits->valid[i])
            continue;
        const struct RTCHit hit = hit_at(hits, i);
        const rc_triangle *triangle = caster_at(tracer, hit.primID);
        const rc_material *material = &tracer->mesh->materials[triangle->material];
        if (!rc_material_has_holes(material))
            continue;
        const float shares[3] = {1 - hit.u - hit.v, hit.u, hit.v};
        rc_lanes u = {0}, v = {0};
        for (int k = 0; k < 3; k++) {
            u += shares[k] * tracer->mesh->vertices[triangle->corners[k]].uv[0];
            v += shares[k] * tracer->mesh->vertices[triangle->corners[k]].uv[1];
        }
        hits->valid[i] = rc_texels_solid(material, u, v)[0];
    }
}

static void build_scene(rc_tracer *tracer)
{
    const rc_mesh *mesh = tracer->mesh;
    RTCGeometry geometry = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    if (!geometry)
        return;
    /* Embree reads a position as 16 bytes, which the normal after it allows. */
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh->vertices, 0,
                               sizeof *mesh->vertices, mesh->vertex_count);
    uint32_t(*corners)[3] = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                    sizeof *corners, tracer->casters.count);
    bool holes = false;
    for (size_t i = 0; corners && i < tracer->casters.count; i++) {
        memcpy(corners[i], caster_at(tracer, i)->corners, sizeof corners[i]);
        holes |= rc_material_has_holes(&mesh->materials[caster_at(tracer, i)->material]);
    }
    rtcSetGeometryUserData(geometry, tracer);
    if (holes)
        rtcSetGeometryOccludedFilterFunction(geometry, pass_through_holes);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(tracer->scene, geometry);
    rtcReleaseGeometry(geometry);
}

rc_status rc_tracer_create(rc_tracer **out, const rc_mesh *mesh, rc_triangle_list casters, rc_error *err)
{
    rc_tracer *tracer = *out = malloc(sizeof *tracer);
    if (!tracer)
        return rc_fail_memory(err);
    /* Embree's own threads would only fight OpenMP's over a small mesh. */
    char settings[32];
    snprintf(settings, sizeof settings, "threads=%d",
             omp_in_parallel() || casters.count < 200000 ? 1 : omp_get_max_threads());
    *tracer = (rc_tracer){.device = rtcNewDevice(settings), .mesh = mesh, .casters = casters};
    tracer->scene = tracer->device ? rtcNewScene(tracer->device) : NULL;
    if (tracer->scene) {
        if (casters.count)
            build_scene(tracer);
        rtcCommitScene(tracer->scene);
    }
    const enum RTCError error = rtcGetDeviceError(tracer->device);
    if (tracer->scene && error == RTC_ERROR_NONE)
        return RC_OK;
    rc_tracer_free(tracer);
    *out = NULL;
    return error == RTC_ERROR_OUT_OF_MEMORY
               ? rc_fail_memory(err)
               : rc_fail(err, RC_ERR_DATA, "Embree cannot prepare the mesh for rays (its error %d)",
                         (int)error);
}

void rc_tracer_free(rc_tracer *tracer)
{
    if (!tracer)
        return;
    if (tracer->scene)
        rtcReleaseScene(tracer->scene);
    if (tracer->device)
        rtcReleaseDevice(tracer->device);
    free(tracer);
}

void rc_tracer_test(const rc_tracer *tracer, void *packet, const void *wanted, int width)
{
#if RC_EMBREE_VERSION >= 4
#define OCCLUDED(function) function(wanted, tracer->scene, packet, NULL)
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
#define OCCLUDED(function) function(wanted, tracer->scene, &context, packet)
#endif
    if (width == 16)
        OCCLUDED(rtcOccluded16);
    else if (width == 8)
        OCCLUDED(rtcOccluded8);
    else
        OCCLUDED(rtcOccluded4);
}
