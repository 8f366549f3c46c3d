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

START_TEST(landmarks_lie_where_other_heads_have_them)
{
    /* Millimetres from the slot: the mean of Lee Perry-Smith's scan and two MakeHuman figures, level at the
     * eyes. Faces differ by about 8 mm. */
    static const rc_mesh_landmark scan[] = {{"eye_right", {29.8, 17.8, -75.3}},
                                            {"eye_left", {-29.8, 17.8, -75.3}},
                                            {"nose_tip", {0, -13, -106.6}},
                                            {"mouth", {0, -45.5, -93.1}},
                                            {"chin", {0, -84, -82.8}}};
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
        for (size_t i = 0; i < 4; i++)                         /* skin, ears, eyes and hair */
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

static rc_mesh built(const rc_head_params *params)
{
    rc_mesh mesh;
    ASSERT_OK(rc_head_build_from(&mesh, params, slot, &err));
    return mesh;
}

/* The name of the material that the eye of someone in front of V meets at a landmark's place. */
static const char *seen_at(const rc_mesh *mesh, size_t landmark)
{
    const rc_vec3 at = mesh->landmarks[landmark].position_m;
    const char *name = "";
    double nearest = INFINITY;
    for (const rc_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++) {
        rc_vec3 p[3];
        for (int i = 0; i < 3; i++)
            p[i] = rc_vec3_sub(vector(mesh->vertices[t->corners[i]].position_m), at);
        double area = 0, depth = 0, least = INFINITY;
        for (int i = 0; i < 3; i++) {
            const double weight = -rc_vec3_cross(p[(i + 1) % 3], p[(i + 2) % 3]).z;
            area += weight;
            depth += weight * p[i].z;
            least = rc_min(least, weight);
        }
        if (least >= 0 && area > 0 && depth / area < nearest) {
            nearest = depth / area;
            name = mesh->materials[t->material].name;
        }
    }
    return name;
}

START_TEST(the_average_face_is_the_same_at_any_seed)
{
    rc_head_params params = rc_head_average();
    rc_mesh first = built(&params);
    params.seed = 99;
    rc_mesh second = built(&params);
    ck_assert_mem_eq(first.vertices, second.vertices, first.vertex_count * sizeof(rc_vertex));
    ck_assert_double_eq_tol(first.landmarks[0].position_m.x - first.landmarks[1].position_m.x, 0.061, 1e-6);
    for (size_t i = 2; i < 5; i++)
        ck_assert_double_eq(first.landmarks[i].position_m.x, 0);
    rc_arena_free(&first.arena);
    rc_arena_free(&second.arena);
}
END_TEST

START_TEST(a_blink_or_the_hair_hides_an_eye)
{
    static const struct {
        double blink, cover;
        const char *right, *left;
    } cases[] = {{0, 0, "eyes", "eyes"},
                 {1, 0, "skin", "skin"},
                 {0, 1, "strands", "eyes"},
                 {0, -1, "eyes", "strands"}};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        rc_head_params params = rc_head_average();
        params.hair = RC_HAIR_LONG;
        params.blink = cases[i].blink;
        params.hair_cover = cases[i].cover;
        rc_mesh mesh = built(&params);
        ck_assert_str_eq(seen_at(&mesh, 0), cases[i].right);
        ck_assert_str_eq(seen_at(&mesh, 1), cases[i].left);
        ck_assert_str_eq(seen_at(&mesh, 2), "skin");
        rc_arena_free(&mesh.arena);
    }
}
END_TEST

START_TEST(any_random_head_is_a_head_in_size)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        rc_head_params params = rc_head_random(seed);
        params.texture_size = 0;
        rc_mesh mesh = built(&params);
        size_t astray = 0;
        for (size_t v = 0; v < mesh.vertex_count; v++)
            astray += !(rc_vec3_length(rc_vec3_sub(vector(mesh.vertices[v].position_m), slot)) < 0.45);
        ck_assert_uint_eq(astray, 0);
        rc_arena_free(&mesh.arena);
    }
}
END_TEST

START_TEST(a_param_out_of_range_is_named)
{
    rc_head_params params = rc_head_average();
    params.skin_tone = 1.5;
    rc_mesh mesh;
    rc_error problem;
    ck_assert_int_eq(rc_head_build_from(&mesh, &params, slot, &problem), RC_ERR_USAGE);
    ck_assert_ptr_nonnull(strstr(problem.message, "skin_tone"));
}
END_TEST

RC_SUITE(head, the_average_face_is_the_same_at_any_seed, a_blink_or_the_hair_hides_an_eye,
         any_random_head_is_a_head_in_size, a_param_out_of_range_is_named,
         landmarks_lie_where_other_heads_have_them, landmarks_lie_on_the_surface,
         faces_and_normals_point_outward, the_seed_alone_decides_the_head)
