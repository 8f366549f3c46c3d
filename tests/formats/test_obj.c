/* What OBJ and MTL files draw. */
#include "support/support.h"

#include "formats/image/frame_file.h"
#include "scene/mesh.h"
#include <rigcal/mesh.h>
#include <stdio.h>

static rc_mesh mesh;

static rc_status load(const char *text)
{
    rc_test_write("m.obj", text);
    rc_arena_free(&mesh.arena);
    return rc_mesh_load(&mesh, "m.obj", &err);
}

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

/* One triangle, with these lines in its material. t.png is two texels wide, and dot.png one. */
static rc_status load_material(const char *lines)
{
    ASSERT_OK(rc_frame_save(
        "t.png",
        &(rc_frame){2, 1, {0, 0, 2, 1}, RC_SAMPLE_U8, .samples = (uint8_t[]){200, 40, 10, 0, 255, 0}}, &err));
    ASSERT_OK(rc_frame_save(
        "dot.png", &(rc_frame){1, 1, {0, 0, 1, 1}, RC_SAMPLE_U8, .samples = (uint8_t[]){1, 2, 3}}, &err));
    char text[256];
    snprintf(text, sizeof text, "newmtl other\nKd 0 0 0\nnewmtl my skin\n%s\n", lines);
    rc_test_write("m.mtl", text);
    return load("mtllib m.mtl\nusemtl my skin\n" CORNERS "vt 0.25 0.125\nf 1/1 2/1 3/1\n");
}

static const rc_material *material_of(size_t triangle)
{
    return &mesh.materials[mesh.triangles[triangle].material];
}

static bool is_at(const float position[3], float x, float y, float z)
{
    return position[0] == x && position[1] == y && position[2] == z;
}

START_TEST(a_texture_without_kd_is_the_whole_albedo)
{
    ASSERT_OK(load_material("map_Kd t.png"));
    ck_assert(material_of(0)->albedo.g == 1 && !mesh.albedo_unknown);
    ASSERT_OK(load_material("map_Kd t.png\nKd 0.6"));
    ck_assert(material_of(0)->albedo.r == 0.6 && material_of(0)->albedo.b == 0.6);
}
END_TEST

START_TEST(vertex_colours_without_kd_are_the_whole_albedo)
{
    ASSERT_OK(load("v 0 0 0 0.5 0 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nf 1 2 3\n"));
    ck_assert(material_of(0)->albedo.r == 1 && mesh.colours[0][0] == 0.5F && !mesh.albedo_unknown);
    ASSERT_OK(load(CORNERS "f 1 2 3\n"));
    ck_assert(mesh.albedo_unknown);
    ASSERT_CONTAINS(mesh.notes[0], "untextured skin");
}
END_TEST

START_TEST(a_map_is_scaled_shifted_and_clamped_by_its_options)
{
    ASSERT_OK(load_material("map_Kd -s 2 4 -bm 1 -o 0.125 0.25 0 -clamp on \"t.png\""));
    ck_assert(mesh.vertices[0].uv[0] == 0.625F && mesh.vertices[0].uv[1] == 1 - 0.75F);
    ck_assert(material_of(0)->texture.wrap[1] == RC_WRAP_CLAMP);
    ASSERT_FAILS(load_material("map_Kd -mm 0.2 1 t.png"), "m.mtl:4: map_Kd -mm is not applied");
    ASSERT_FAILS(load_material("map_Kd -s 2 t.png\nmap_d t.png"), "differ in -s or -o");
}
END_TEST

START_TEST(dissolve_and_transparency_hide_a_material)
{
    const struct {
        const char *lines;
        bool hidden;
    } cases[] = {{"d 0", true},   {"d 0,9", false},     {"Tr 1", true},
                 {"Tr 0", false}, {"d 1\nTr 1", false}, {"d 0.1\nmap_Kd t.png", true}};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        ASSERT_OK(load_material(cases[i].lines));
        const rc_material *material = material_of(0);
        ck_assert_msg((material->alpha_cutoff > 0 && material->texture.rgba[3] == 0) == cases[i].hidden, "%s",
                      cases[i].lines);
    }
}
END_TEST

START_TEST(an_opacity_map_keeps_its_detail_and_its_channel)
{
    ASSERT_OK(load_material("map_Kd dot.png\nmap_d t.png\nd 0.8"));
    ck_assert_mem_eq(material_of(0)->texture.rgba, ((uint8_t[]){1, 2, 3, 40, 1, 2, 3, 255}), 8);
    ck_assert_double_eq_tol(material_of(0)->alpha_cutoff, 0.5 / 0.8, 1e-12);
    ASSERT_OK(load_material("map_d -imfchan r t.png"));
    ck_assert_mem_eq(material_of(0)->texture.rgba, ((uint8_t[]){255, 255, 255, 200, 255, 255, 255, 0}), 8);
}
END_TEST

START_TEST(objects_and_materials_follow_the_order_of_the_file)
{
    rc_test_write("a.mtl", "newmtl a\nKd 0.25\n");
    rc_test_write("b.mtl", "newmtl b\nKd 0.75\n");
    ASSERT_OK(load("mtllib a.mtl b.mtl\n" CORNERS
                   "v 1 1 0 # a remark\nf 1 2 3\no one\nusemtl b\nf 1 2 \\\r\n 4 3\nusemtl a\nf -1 -2 -3\n"
                   "g figure\nl 1 2\nf 1 2 3\no one\nusemtl lost\nf 1 2 3\n"));
    const double albedos[] = {0.155, 0.75, 0.75, 0.25, 0.25, 0.155};
    ck_assert_uint_eq(mesh.triangle_count, RC_COUNT(albedos));
    for (size_t t = 0; t < RC_COUNT(albedos); t++)
        ck_assert_double_eq(material_of(t)->albedo.g, albedos[t]);
    ck_assert_uint_eq(mesh.part_count, 4);
    ck_assert(mesh.parts[2].kind == RC_PART_FIGURE && mesh.parts[2].first_triangle == 4);
    ck_assert(is_at(mesh.vertices[mesh.triangles[3].corners[0]].position_m, 1, 1, 0));
    ASSERT_CONTAINS(mesh.notes[1], "\"lost\" is in no material library");
}
END_TEST

START_TEST(numbers_are_read_however_they_are_spelled)
{
    ASSERT_OK(load("f 001//1 2//1 3//1\rv .5 +2,25 -1e1 1\rv\t1 0 0 0 0.5 0 1\rv 0 1 0\rvn 0 0 2"));
    ck_assert(is_at(mesh.vertices[0].position_m, 0.5F, 2.25F, -10));
    ck_assert(mesh.vertices[0].normal[2] == 1 && mesh.colours[0][1] == 1 && mesh.colours[1][1] == 0.5F);
}
END_TEST

/* A U of area 5, from each of its corners in turn and in both directions. */
START_TEST(a_concave_face_is_covered_exactly)
{
    for (int start = 0; start < 16; start++) {
        char text[256] = "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf";
        for (int i = 0; i < 8; i++)
            sprintf(text + strlen(text), " %d", 1 + (start < 8 ? start + i : start - i) % 8);
        ASSERT_OK(load(text));
        double area = 0;
        for (size_t t = 0; t < mesh.triangle_count; t++) {
            rc_vec3 at[3];
            for (int i = 0; i < 3; i++)
                at[i] = rc_vec3_from_floats(mesh.vertices[mesh.triangles[t].corners[i]].position_m);
            const double signed_area =
                rc_vec3_cross(rc_vec3_sub(at[1], at[0]), rc_vec3_sub(at[2], at[0])).z / (start < 8 ? 2 : -2);
            ck_assert_double_ge(signed_area, 0);
            area += signed_area;
        }
        ck_assert_double_eq(area, 5);
    }
}
END_TEST

START_TEST(a_line_that_would_be_misread_is_refused_by_its_number)
{
    ASSERT_FAILS(load("v 0 0\n" CORNERS "f 1 2 3\n"), "m.obj:1: \"v\" has too few numbers");
    ASSERT_FAILS(load("\nv 0 zero 0\n" CORNERS "f 1 2 3\n"), "m.obj:2: \"zero\" is not a number");
    ASSERT_FAILS(load("v 0 nan 0\n" CORNERS "f 1 2 3\n"),
                 "m.obj:1: a vertex has a position that is not a finite");
    ASSERT_FAILS(load(CORNERS "v 0 0 0 255 1 1\nf 1 2 3\n"), "m.obj:4: a vertex's colour");
    ASSERT_FAILS(load(CORNERS "f 1 2 3 x\n"), "m.obj:4: \"x\" is not a corner");
    ASSERT_FAILS(load(CORNERS "f 0 1 2\n"), "numbered from 1");
    ASSERT_FAILS(load(CORNERS "f 1 2 -4\n"), "m.obj:4: the corner \"-4\" is out of range");
    ASSERT_FAILS(load(CORNERS "f 1 2 3//1\nf 1 2 3\n"),
                 "m.obj:4: 1 is out of range: the file has 0 \"vn\" lines");
    ASSERT_FAILS(load_material("Kd spectral skin.rfl"), "m.mtl:4: Kd takes");
}
END_TEST

RC_SUITE(obj, a_texture_without_kd_is_the_whole_albedo, vertex_colours_without_kd_are_the_whole_albedo,
         a_map_is_scaled_shifted_and_clamped_by_its_options, dissolve_and_transparency_hide_a_material,
         an_opacity_map_keeps_its_detail_and_its_channel, objects_and_materials_follow_the_order_of_the_file,
         numbers_are_read_however_they_are_spelled, a_concave_face_is_covered_exactly,
         a_line_that_would_be_misread_is_refused_by_its_number)
