/* Says why a mesh would give a black frame, before it is drawn. */
#include <rigcal/render.h>

#include "render/raster/raster.h"
#include "scene/mesh.h"

/* A head is about 0.25 m tall, and shadow maps cover 0.45 m around the slot. */
static const double SMALLEST_M = 0.04, NEAR_SLOT_M = 0.45;

static bool holds(rc_bounds bounds, rc_vec3 point_m, double units_per_m)
{
    return rc_bounds_distance(bounds, rc_vec3_scale(point_m, units_per_m)) <= NEAR_SLOT_M * units_per_m;
}

static const char *likely_cause(rc_bounds bounds, rc_vec3 slot_m, double size)
{
    if (size >= 10 && holds(bounds, slot_m, 100))
        return "its units look like centimetres: scale it by 0.01";
    if (size >= 100 && holds(bounds, slot_m, 1000))
        return "its units look like millimetres: scale it by 0.001";
    if (size >= 4 && holds(bounds, slot_m, 1 / 0.0254))
        return "its units look like inches: scale it by 0.0254";
    if (size < SMALLEST_M || size > 3)
        return "its units do not look like metres: a head is about 0.25 m tall";
    if (holds(bounds, (rc_vec3){slot_m.x, slot_m.z, slot_m.y}, 1) ||
        holds(bounds, (rc_vec3){slot_m.x, slot_m.z, -slot_m.y}, 1))
        return "it looks exported with Z up: export it with Y up";
    if (holds(bounds, (rc_vec3){0}, 1))
        return "it lies at the origin, which is V's feet: move the head up to the slot";
    return "move the head to the slot (metres from V's feet, Y up, facing -Z)";
}

/* The whole mesh's bounds would not do: those of a head a hundred times too large can hold the slot. */
static bool comes_near(const rc_mesh *mesh, rc_vec3 slot_m)
{
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (holds(rc_mesh_bounds(mesh, i, 1), slot_m, 1))
            return true;
    return false;
}

rc_status rc_mesh_check_placement(const rc_mesh *mesh, rc_vec3 head_slot_m, const char *name, rc_error *err)
{
    const rc_bounds bounds = rc_mesh_bounds(mesh, 0, mesh->triangle_count);
    const rc_vec3 extent = rc_vec3_sub(bounds.high_m, bounds.low_m);
    if (mesh->triangle_count == 0 || !isfinite(extent.x + extent.y + extent.z))
        return rc_fail(err, RC_ERR_DATA, "%s: the mesh has no triangles to draw", name);
    const double size = rc_max(extent.x, rc_max(extent.y, extent.z));
    if (size >= SMALLEST_M && comes_near(mesh, head_slot_m))
        return RC_OK;
    return rc_fail(
        err, RC_ERR_DATA,
        "%s: the mesh spans (%.3g, %.3g, %.3g) to (%.3g, %.3g, %.3g), but the camera looks for a head at "
        "the head slot, (%.3g, %.3g, %.3g) m; %s",
        name, bounds.low_m.x, bounds.low_m.y, bounds.low_m.z, bounds.high_m.x, bounds.high_m.y,
        bounds.high_m.z, head_slot_m.x, head_slot_m.y, head_slot_m.z,
        likely_cause(bounds, head_slot_m, size));
}

static rc_status count_in_view(size_t *count, rc_arena *arena, const rc_mesh *mesh, const rc_camera *camera,
                               rc_error *err)
{
    rc_projection projection;
    rc_bins bins;
    RC_TRY(rc_project(&projection, arena, mesh, camera, err));
    RC_TRY(rc_bin_triangles(&bins, arena, &projection, err));
    *count = bins.starts[bins.columns * bins.rows];
    return RC_OK;
}

rc_status rc_mesh_check_view(const rc_mesh *mesh, const rc_camera *camera, const char *name, rc_error *err)
{
    rc_arena arena = {0};
    size_t count = 0;
    const rc_status status = count_in_view(&count, &arena, mesh, camera, err);
    rc_arena_free(&arena);
    const rc_bounds bounds = rc_mesh_bounds(mesh, 0, mesh->triangle_count);
    if (status != RC_OK || (count > 0 && rc_bounds_distance(bounds, camera->eye_m) < camera->far_m))
        return status;
    return rc_fail(err, RC_ERR_DATA,
                   "%s: the camera at (%.3g, %.3g, %.3g) m sees the front of no triangle; the mesh spans "
                   "(%.3g, %.3g, %.3g) to (%.3g, %.3g, %.3g)",
                   name, camera->eye_m.x, camera->eye_m.y, camera->eye_m.z, bounds.low_m.x, bounds.low_m.y,
                   bounds.low_m.z, bounds.high_m.x, bounds.high_m.y, bounds.high_m.z);
}
