#include "support/support.h"

#include <rigcal/render.h>

enum { SEEDS = 4 };
static const rc_vec3 slot = {0, 1.67, 0};

static rc_mesh head_of(uint64_t seed)
{
    rc_mesh mesh;
    ASSERT_OK(rc_head_build(&mesh, seed, slot, &err));
    return mesh;
}

static rc_vec3 vector(const float *xyz)
{
    return (rc_vec3){xyz[0], xyz[1], xyz[2]};
}

START_TEST(landmarks_lie_where_a_scanned_heads_do)
{
    /* Millimetres from the slot, on Lee Perry-Smith's scan; faces differ by about 8 mm. */
    static const rc_mesh_landmark scan[] = {{"eye_right", {32, 17.8, -75.4}},
                                            {"eye_left", {-29, 17.8, -75.2}},
                                            {"nose_tip", {2.3, -11.5, -106.4}},
                                            {"mouth", {0.9, -45.4, -88.2}},
                                            {"chin", {0.9, -87.9, -87.2}}};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        rc_mesh mesh = head_of(seed);
        ck_assert_uint_eq(mesh.landmark_count, RC_COUNT(scan));
        for (size_t i = 0; i < RC_COUNT(scan); i++) {
            ck_assert_str_eq(mesh.landmarks[i].name, scan[i].name);
            const rc_vec3 mm = rc_vec3_scale(rc_vec3_sub(mesh.landmarks[i].position_m, slot), 1000);
            ck_assert_double_lt(rc_vec3_length(rc_vec3_sub(mm, scan[i].position_m)), 10);
        }
        rc_arena_free(&mesh.arena);
    }
}
END_TEST

START_TEST(landmarks_lie_on_the_surface)
{
    rc_mesh mesh = head_of(7);
    for (size_t i = 0; i < mesh.landmark_count; i++) {
        double nearest_m = 1;
        for (size_t v = 0; v < mesh.vertex_count; v++) {
            const rc_vec3 apart =
                rc_vec3_sub(vector(mesh.vertices[v].position_m), mesh.landmarks[i].position_m);
            nearest_m = rc_min(nearest_m, rc_vec3_length(apart));
        }
        ck_assert_double_lt(nearest_m, 0.002); /* vertices are up to 3 mm apart there */
    }
    rc_arena_free(&mesh.arena);
}
END_TEST

/* By the divergence theorem, outward faces give each material a positive volume. */
START_TEST(faces_and_normals_point_outward)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        rc_mesh mesh = head_of(seed);
        double volumes[8] = {0};
        size_t against = 0, not_unit = 0;
        for (const rc_triangle *t = mesh.triangles; t < mesh.triangles + mesh.triangle_count; t++) {
            const rc_vertex *first = &mesh.vertices[t->corners[0]];
            const rc_vec3 a = vector(first->position_m);
            const rc_vec3 face =
                rc_vec3_cross(rc_vec3_sub(vector(mesh.vertices[t->corners[1]].position_m), a),
                              rc_vec3_sub(vector(mesh.vertices[t->corners[2]].position_m), a));
            not_unit += !(fabs(rc_vec3_length(vector(first->normal)) - 1) < 1e-5);
            against += rc_vec3_dot(face, vector(first->normal)) < 0;
            volumes[t->material] += rc_vec3_dot(face, rc_vec3_sub(a, slot));
        }
        ck_assert_uint_eq(not_unit, 0);
        ck_assert_uint_lt(against, mesh.triangle_count / 200); /* a few, in the sharpest folds */
        for (size_t i = 0; i < mesh.material_count; i++)
            ck_assert_double_gt(volumes[i], 0);
        rc_arena_free(&mesh.arena);
    }
}
END_TEST

START_TEST(the_seed_alone_decides_the_head)
{
    rc_mesh first = head_of(3), again = head_of(3), other = head_of(4);
    const rc_texture *skin = &first.materials[0].texture;
    ck_assert_mem_eq(first.vertices, again.vertices, first.vertex_count * sizeof(rc_vertex));
    ck_assert_mem_eq(skin->rgba, again.materials[0].texture.rgba, (size_t)skin->width * skin->height * 4);
    ck_assert_double_gt(
        rc_vec3_length(rc_vec3_sub(first.landmarks[4].position_m, other.landmarks[4].position_m)), 5e-4);
    rc_arena_free(&first.arena);
    rc_arena_free(&again.arena);
    rc_arena_free(&other.arena);
}
END_TEST

RC_SUITE(head, landmarks_lie_where_a_scanned_heads_do, landmarks_lie_on_the_surface,
         faces_and_normals_point_outward, the_seed_alone_decides_the_head)
