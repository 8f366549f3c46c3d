#include "sitter.h"
#include "scene/mesh.h"

#include <string.h>

bool rc_material_is(const rc_material *material, const char *name)
{
    return strcmp(material->name, name) == 0;
}

static rc_status copy_head(rc_sitter *sitter, const rc_mesh *head, rc_error *err)
{
    rc_mesh *mesh = &sitter->mesh;
    const size_t hair = 2 * RC_MAX_LOCKS * RC_LOCK_JOINTS;
    RC_ALLOC(mesh->vertices, &mesh->arena, head->vertex_count + hair, err);
    RC_ALLOC(mesh->colours, &mesh->arena, head->vertex_count + hair, err);
    RC_ALLOC(mesh->triangles, &mesh->arena, head->triangle_count + hair, err);
    RC_ALLOC(mesh->materials, &mesh->arena, head->material_count + 1, err);
    memcpy(mesh->vertices, head->vertices, head->vertex_count * sizeof *mesh->vertices);
    memcpy(mesh->triangles, head->triangles, head->triangle_count * sizeof *mesh->triangles);
    memcpy(mesh->materials, head->materials, head->material_count * sizeof *mesh->materials);
    mesh->vertex_count = head->vertex_count;
    mesh->triangle_count = head->triangle_count;
    mesh->material_count = head->material_count + 1;
    sitter->lock_material = (uint32_t)head->material_count;
    for (size_t i = 0; i < head->landmark_count; i++)
        for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
            if (strcmp(head->landmarks[i].name, rc_face_landmark_names[k]) == 0)
                sitter->marks[k] = head->landmarks[i].position_m;
    return RC_OK;
}

static rc_vec3 moved(rc_vec3 p, rc_vec3 from, double scale, rc_vec3 to)
{
    p = rc_vec3_scale(rc_vec3_sub(p, from), scale);
    return rc_vec3_add((rc_vec3){p.x, p.y, -p.z}, to);
}

/* Between face space and the rig's frame, whose z is opposite. */
static void change_space(rc_sitter *sitter, rc_vec3 from, double scale, rc_vec3 to)
{
    for (size_t i = 0; i < sitter->mesh.vertex_count; i++) {
        float *position = sitter->mesh.vertices[i].position_m;
        rc_floats_from_vec3(position, moved(rc_vec3_from_floats(position), from, scale, to));
    }
    for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
        sitter->marks[k] = moved(sitter->marks[k], from, scale, to);
}

/* Keeps the front of the skin, spread around the head's upright axis. The normals stay, since a texture often
 * has some shading baked in. */
static void unwrap(rc_mesh *mesh, rc_vec3 eyes_m, rc_random *random)
{
    const double axis_z = eyes_m.z + rc_random_uniform(random, 0.07, 0.11);
    const double radius = (axis_z - eyes_m.z) * rc_random_uniform(random, 0.7, 1.35);
    const double droop = rc_random_uniform(random, -0.01, 0.02), taper = rc_random_uniform(random, -1, 2);
    const bool eyes = rc_random_chance(random, 0.3);
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const rc_triangle triangle = mesh->triangles[i];
        const rc_material *material = &mesh->materials[triangle.material];
        if ((rc_material_is(material, "skin") || rc_material_is(material, "ears") ||
             (eyes && rc_material_is(material, "eyes"))) &&
            mesh->vertices[triangle.corners[0]].position_m[2] < axis_z + 0.04)
            mesh->triangles[kept++] = triangle;
    }
    mesh->triangle_count = kept;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *p = mesh->vertices[i].position_m;
        const double around = atan2(p[0], axis_z - p[2]);
        p[0] = (float)(radius * around * (1 + taper * (p[1] - eyes_m.y)));
        p[1] -= (float)(droop * around * around);
        p[2] = (float)(eyes_m.z + 0.05 * (p[2] - eyes_m.z));
    }
}

static void find_normals(rc_mesh *mesh)
{
    for (size_t i = 0; i < mesh->vertex_count; i++)
        rc_floats_from_vec3(mesh->vertices[i].normal, (rc_vec3){0, 1e-12, 0});
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        rc_vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = rc_vec3_from_floats(mesh->vertices[corners[k]].position_m);
        const rc_vec3 area = rc_vec3_cross(rc_vec3_sub(p[1], p[0]), rc_vec3_sub(p[2], p[0]));
        for (int k = 0; k < 3; k++) {
            float *normal = mesh->vertices[corners[k]].normal;
            rc_floats_from_vec3(normal, rc_vec3_add(rc_vec3_from_floats(normal), area));
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *normal = mesh->vertices[i].normal;
        rc_floats_from_vec3(normal, rc_vec3_unit(rc_vec3_from_floats(normal)));
    }
}

/* Light that scatters under the skin hides small relief, as blunter normals do. */
static void soften_normals(rc_mesh *mesh, rc_vec3 eyes_m, double softness)
{
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        rc_vertex *v = &mesh->vertices[i];
        const rc_vec3 outward =
            rc_vec3_unit((rc_vec3){v->position_m[0], 0, v->position_m[2] - eyes_m.z - 0.07});
        rc_floats_from_vec3(v->normal, rc_vec3_unit(rc_vec3_add(rc_vec3_from_floats(v->normal),
                                                                rc_vec3_scale(outward, softness))));
    }
}

rc_status rc_sitter_make(rc_sitter *out, const rc_mesh *head, bool unwrapped, rc_random *random,
                         rc_error *err)
{
    *out = (rc_sitter){0};
    RC_TRY(copy_head(out, head, err));
    const rc_vec3 eyes_m =
        rc_vec3_scale(rc_vec3_add(out->marks[RC_FACE_EYE_RIGHT], out->marks[RC_FACE_EYE_LEFT]), 0.5);
    change_space(out, eyes_m, 1000, (rc_vec3){0});
    rc_sitter_paint(out, random);
    bool loose_hair = false;
    for (size_t i = 0; i < head->material_count; i++)
        loose_hair |= rc_material_is(&head->materials[i], "strands") && head->materials[i].texture.rgba;
    if (rc_random_chance(random, loose_hair ? 0.1 : 0.45))
        rc_sitter_add_hair(out, random);
    rc_sitter_reshape(out, random);
    change_space(out, (rc_vec3){0}, 0.001, eyes_m);
    find_normals(&out->mesh);
    soften_normals(&out->mesh, eyes_m, rc_max(rc_random_uniform(random, -0.7, 0.7), 0));
    if (unwrapped)
        unwrap(&out->mesh, eyes_m, random);
    return RC_OK;
}
