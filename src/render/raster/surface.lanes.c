/* Attributes come from where each sample's ray meets its triangle's plane, which is perspective-correct and
 * owes nothing to clipping or snapping. */
#include "render/raster/surface.h"

#include "render/raster/texels.h"

/* A block holds few triangles, so spreading each over its lanes costs less than gathering. */
RC_LANES_INLINE rc_corner load_corner(const rc_mesh *mesh, const rc_hits *hits, rc_int_lanes covered,
                                      int which)
{
    rc_corner c = {0};
    RC_EACH_DISTINCT (lane, hits->triangles, covered) {
        const rc_vertex *vertex = &mesh->vertices[mesh->triangles[hits->triangles[lane]].corners[which]];
        const rc_int_lanes here = hits->triangles == hits->triangles[lane];
        c.position_m = rc_lanes3_select(here, rc_lanes3_all(vertex->position_m), c.position_m);
        c.normal = rc_lanes3_select(here, rc_lanes3_all(vertex->normal), c.normal);
        c.u = rc_lanes_select(here, rc_lanes_all(vertex->uv[0]), c.u);
        c.v = rc_lanes_select(here, rc_lanes_all(vertex->uv[1]), c.v);
    }
    return c;
}

RC_LANES_INLINE rc_lanes3 blend(rc_lanes3 a, rc_lanes3 b, rc_lanes3 c, rc_lanes to_b, rc_lanes to_c)
{
    return rc_lanes3_step(rc_lanes3_step(a, rc_lanes3_sub(b, a), to_b), rc_lanes3_sub(c, a), to_c);
}

/* The level at which a sample covers one to four texels. `footprint` is its area in the unit square. */
RC_LANES_INLINE rc_int_lanes level_for(const rc_texture *texture, rc_lanes footprint)
{
    const float smallest = (float)rc_min_int(texture->width, texture->height);
    const rc_lanes texels = footprint * ((float)texture->width * (float)texture->height);
    return (((rc_int_lanes)rc_lanes_clamp(texels, 1, texture->halvings ? smallest * smallest : 1) >> 23) -
            127) >>
           1;
}

RC_LANES_INLINE void paint(rc_surface *out, const rc_material *material, rc_int_lanes here, rc_lanes u,
                           rc_lanes v, rc_lanes footprint)
{
    const rc_lanes3 factor = rc_lanes3_from_rgb(material->albedo);
    out->roughness = rc_lanes_select(here, rc_lanes_all((float)material->roughness), out->roughness);
    out->metalness = rc_lanes_select(here, rc_lanes_all((float)material->metalness), out->metalness);
    out->albedo = rc_lanes3_select(here, factor, out->albedo);
    if (!material->texture.rgba)
        return;
    const rc_int_lanes levels = level_for(&material->texture, footprint);
    RC_EACH_DISTINCT (lane, levels, here) {
        const rc_texel_quad quad = rc_texels_fetch(&material->texture, levels[lane], u, v);
        const rc_lanes3 texel = {rc_texels_linear(&quad, 0), rc_texels_linear(&quad, 1),
                                 rc_texels_linear(&quad, 2)};
        out->albedo =
            rc_lanes3_select(here & (levels == levels[lane]), rc_lanes3_times(factor, texel), out->albedo);
    }
}

RC_LANES_INLINE void load_colours(rc_surface *out, const rc_mesh *mesh)
{
    RC_EACH_DISTINCT (lane, out->triangles, out->covered) {
        const uint32_t *corners = mesh->triangles[out->triangles[lane]].corners;
        const rc_int_lanes here = out->triangles == out->triangles[lane];
        for (int k = 0; k < 3; k++)
            out->corners[k].colour =
                rc_lanes3_select(here, rc_lanes3_all(mesh->colours[corners[k]]), out->corners[k].colour);
    }
}

void RC_LANES_NAME(rc_surface_resolve)(rc_surface *out, const rc_mesh *mesh, const rc_camera *camera,
                                       const rc_hits *hits)
{
    const rc_int_lanes covered = hits->triangles != RC_NO_TRIANGLE;
    const rc_corner a = load_corner(mesh, hits, covered, 0), b = load_corner(mesh, hits, covered, 1);
    const rc_corner c = load_corner(mesh, hits, covered, 2);
    rc_int_lanes materials = {0};
    RC_EACH_DISTINCT (lane, hits->triangles, covered)
        materials |= (hits->triangles == hits->triangles[lane]) &
                     (int32_t)mesh->triangles[hits->triangles[lane]].material;

    /* Möller and Trumbore's intersection, held inside the triangle where snapping let a sample stray. */
    const rc_lanes3 ray = rc_block_rays(camera, hits->x, hits->y);
    const rc_lanes3 ab = rc_lanes3_sub(b.position_m, a.position_m),
                    ac = rc_lanes3_sub(c.position_m, a.position_m);
    const rc_lanes3 to_eye = rc_lanes3_sub(rc_lanes3_from_vec3(camera->eye_m), a.position_m);
    const rc_lanes3 face = rc_lanes3_cross(ab, ac), swept = rc_lanes3_cross(to_eye, ray);
    const rc_lanes per_facing = -1 / rc_lanes3_dot(ray, face);
    const rc_lanes to_b = rc_lanes_clamp(rc_lanes3_dot(ac, swept) * per_facing, 0, 1);
    const rc_lanes to_c =
        rc_lanes_min(rc_lanes_at_least(-rc_lanes3_dot(ab, swept) * per_facing, 0), 1 - to_b);

    out->covered = covered;
    out->triangles = hits->triangles, out->materials = materials;
    out->corners[0] = a, out->corners[1] = b, out->corners[2] = c;
    out->shares[0] = 1 - to_b - to_c, out->shares[1] = to_b, out->shares[2] = to_c;
    out->x = hits->x, out->y = hits->y;
    out->position_m = rc_lanes3_step(rc_lanes3_step(a.position_m, ab, to_b), ac, to_c);
    out->to_eye = rc_lanes3_scale(rc_lanes3_unit(ray), rc_lanes_all(-1));
    const rc_lanes3 smooth = blend(a.normal, b.normal, c.normal, to_b, to_c);
    const rc_lanes length_sq = rc_lanes3_dot(smooth, smooth);
    out->normal = rc_lanes3_unit(rc_lanes3_select((length_sq > 1e-12F) & (length_sq < 1e12F), smooth, face));

    const rc_lanes u = a.u + (b.u - a.u) * to_b + (c.u - a.u) * to_c,
                   v = a.v + (b.v - a.v) * to_b + (c.v - a.v) * to_c;
    const rc_lanes pixel_m = rc_lanes3_dot(to_eye, face) * per_facing * (float)(1 / camera->focal_px);
    const rc_lanes uv_area = (b.u - a.u) * (c.v - a.v) - (c.u - a.u) * (b.v - a.v);
    const rc_lanes footprint =
        rc_lanes_abs(uv_area * per_facing) * pixel_m * pixel_m * (1 / (float)hits->samples_per_pixel);
    out->albedo = (rc_lanes3){0};
    out->side = out->roughness = rc_lanes_all(1);
    out->metalness = rc_lanes_all(0);
    RC_EACH_DISTINCT (lane, materials, covered) {
        const rc_material *material = &mesh->materials[materials[lane]];
        const rc_int_lanes here = covered & (materials == materials[lane]);
        paint(out, material, here, u, v, footprint);
        if (material->double_sided)
            out->side = rc_lanes_select(here & (per_facing < 0), rc_lanes_all(-1), out->side);
    }
    out->normal = rc_lanes3_scale(out->normal, out->side);
    if (mesh->colours)
        load_colours(out, mesh);
}
