#include "support/scenes.h"

#include "formats/image/frame_file.h"
#include <rigcal/mesh.h>
#include <stdio.h>

static rc_mesh mesh;

static rc_status load(const char *path)
{
    rc_arena_free(&mesh.arena);
    return rc_mesh_load(&mesh, path, &err);
}

/* Red over blue. */
static void write_texture(const char *path)
{
    ASSERT_OK(rc_frame_save(
        path, &(rc_frame){1, 2, {0, 0, 1, 2}, RC_SAMPLE_U8, .samples = (uint8_t[]){255, 0, 0, 0, 0, 255}},
        &err));
}

static float triangle_data[] = {0, 0, 0, 1, 0, 0, 0,     1,      0, 0.6F, 0, 0.8F,
                                0, 0, 1, 0, 0, 1, 0.25F, 0.125F, 1, 0,    0, 1};
static const char ONE_NODE[] = "{\"mesh\": 0}";

/* One triangle with an embedded texture. Gives the file's size. */
static size_t write_glb(const char *nodes, const char *more_attributes, int vertex_count)
{
    write_texture("skin.png");
    size_t png_size;
    const char *png = rc_test_read("skin.png", &png_size);
    const uint32_t data_size = (uint32_t)(sizeof triangle_data + png_size + 3) / 4 * 4;
    static char file[4096];
    memset(file, 0, sizeof file);
    uint32_t json_size = (uint32_t)snprintf(
        file + 20, 3000,
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [%s],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, \"TEXCOORD_0\": "
        "2%s}, \"material\": 0}]}],"
        "\"materials\": [{\"name\": \"hair\", \"alphaMode\": \"MASK\", \"alphaCutoff\": 0.25, "
        "\"doubleSided\": true,"
        "\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}, \"baseColorFactor\": [0.5, 1, 1, "
        "1],"
        "\"metallicFactor\": 0, \"roughnessFactor\": 0.75}}], \"textures\": [{\"source\": 0}],"
        "\"images\": [{\"name\": \"wet_road\", \"bufferView\": 1, \"mimeType\": \"image/png\"}], "
        "\"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"},"
        "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
        "{\"bufferView\": 0, \"byteOffset\": 72, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 96}, {\"buffer\": 0, \"byteOffset\": 96, "
        "\"byteLength\": %zu}],"
        "\"buffers\": [{\"byteLength\": %u}]}    ",
        nodes, more_attributes, vertex_count, png_size, data_size);
    json_size = json_size / 4 * 4;
    const uint32_t size = 28 + json_size + data_size;
    memcpy(file, (const uint32_t[]){0x46546c67, 2, size, json_size, 0x4e4f534a}, 20);
    memcpy(file + 20 + json_size, (const uint32_t[]){data_size, 0x004e4942}, 8);
    memcpy(file + 28 + json_size, triangle_data, sizeof triangle_data);
    memcpy(file + 28 + json_size + sizeof triangle_data, png, png_size);
    rc_test_write_bytes("m.glb", file, size);
    return size;
}

START_TEST(a_glb_brings_its_material_and_embedded_texture)
{
    write_glb(ONE_NODE, "", 3);
    ASSERT_OK(load("m.glb"));
    const rc_material *material = &mesh.materials[mesh.triangles[0].material];
    ck_assert_str_eq(material->name, "hair");
    ck_assert_str_eq(material->texture_name, "wet_road");
    ck_assert(material->albedo.r == 0.5 && material->roughness == 0.75 && material->metalness == 0);
    ck_assert(material->alpha_cutoff == 0.25 && material->double_sided);
    ck_assert_mem_eq(material->texture.rgba, "\xff\0\0\xff\0\0\xff\xff", 8);
    ck_assert(mesh.vertices[0].uv[0] == 0.25F && mesh.vertices[0].uv[1] == 0.125F);
}
END_TEST

START_TEST(node_transforms_compose_and_normals_follow)
{
    write_glb("{\"translation\": [0, 5, 0], \"rotation\": [0, 1, 0, 0], \"children\": [1]}, {\"mesh\": 0, "
              "\"scale\": [3, 1, 1]}",
              "", 3);
    ASSERT_OK(load("m.glb"));
    ck_assert(mesh.vertices[1].position_m[0] == -3 && mesh.vertices[1].position_m[1] == 5);
    ASSERT_CLOSE(mesh.vertices[0].normal[0], -0.2 / hypot(0.2, 0.8), 1e-6);
}
END_TEST

START_TEST(a_mirrored_node_keeps_its_outside_out)
{
    write_glb("{\"mesh\": 0, \"scale\": [-1, 1, 1]}", "", 3);
    ASSERT_OK(load("m.glb"));
    const uint32_t *corners = mesh.triangles[0].corners;
    ck_assert(corners[0] == 0 && corners[1] == 2 && corners[2] == 1);
    ck_assert_float_eq(mesh.vertices[1].normal[2], 1);
}
END_TEST

START_TEST(nodes_become_the_parts_of_a_prelit_scene)
{
    write_glb("{\"mesh\": 0, \"children\": [1, 2]}, {\"mesh\": 0, \"name\": \"Figure.001\"}, {\"mesh\": 0, "
              "\"name\": \"object_car\"}",
              ", \"COLOR_0\": 1", 3);
    ASSERT_OK(load("m.glb"));
    ck_assert_uint_eq(mesh.part_count, 3);
    ck_assert(mesh.parts[0].kind == RC_PART_WORLD && mesh.parts[1].kind == RC_PART_FIGURE &&
              mesh.parts[2].kind == RC_PART_OBJECT);
    ck_assert_uint_eq(mesh.parts[2].first_triangle, 2);
    ck_assert_float_eq(mesh.colours[0][0], 0.6F);
}
END_TEST

START_TEST(every_truncation_of_a_glb_is_refused)
{
    const size_t size = write_glb(ONE_NODE, "", 3);
    const char *bytes = rc_test_read("m.glb", NULL);
    for (size_t length = 0; length + 4 < size; length++) {
        rc_test_write_bytes("cut.glb", bytes, length);
        ASSERT_FAILS(load("cut.glb"), "cut.glb");
    }
}
END_TEST

START_TEST(a_glb_that_points_outside_itself_is_refused)
{
    write_glb(ONE_NODE, "", 9);
    ASSERT_FAILS(load("m.glb"), "accessors[0]: reaches past the end");
    write_glb("{\"mesh\": 0, \"children\": [0]}", "", 3);
    ASSERT_FAILS(load("m.glb"), "its own ancestor");
}
END_TEST

START_TEST(too_many_triangles_are_refused_before_they_are_read)
{
    write_glb(ONE_NODE, "", 15000003);
    ASSERT_FAILS(load("m.glb"), "more than 5000000 triangles");
    rc_test_output("seq 500001 | sed 's/.*/f 1 2 3 1 2 3 1 2 3 1 2 3/' >big.obj");
    ASSERT_FAILS(load("big.obj"), "more than 5000000 triangles");
}
END_TEST

START_TEST(a_vertex_that_is_not_a_number_is_named)
{
    triangle_data[4] = NAN;
    write_glb("{\"mesh\": 0, \"name\": \"head\"}", "", 3);
    triangle_data[4] = 0;
    ASSERT_FAILS(load("m.glb"), "vertex 1 of \"head\"");
}
END_TEST

static const char QUAD[] =
    "mtllib quad.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.75\nf 1/1 2/1 3/1 4/1\n";

START_TEST(an_obj_finds_its_texture_by_a_windows_path)
{
    rc_test_output("mkdir -p 'my head/Maps'");
    write_texture("my head/Maps/Skin tone.png");
    rc_test_write("my head/quad.obj", QUAD);
    rc_test_write("my head/quad.mtl", "newmtl skin\r\nKd 0.5 0.5 0.5\r\nmap_Kd maps\\skin tone.png\r\n");
    ASSERT_OK(load("my head/quad.obj"));
    const rc_material *material = &mesh.materials[mesh.triangles[0].material];
    ck_assert_uint_eq(mesh.triangle_count, 2);
    ck_assert_int_eq(material->texture.height, 2);
    ck_assert_str_eq(material->texture_name, "skin tone");
    ck_assert(material->albedo.g == 0.5 && material->roughness == 0.55 && material->metalness == 0);
    ck_assert_float_eq(mesh.vertices[0].uv[1], 0.25F);
}
END_TEST

START_TEST(a_byte_order_mark_and_indents_lose_nothing_of_an_obj)
{
    rc_test_write("quad.obj",
                  "\xef\xbb\xbfv 0 0 7\n  v 1 0 0\n\tv 1 1 0\nmtllib quad.mtl\nusemtl skin\n f 1 2 3");
    rc_test_write("quad.mtl", "\xef\xbb\xbfnewmtl skin\n\tKd 0.25 0.5 0.5");
    ASSERT_OK(load("quad.obj"));
    ck_assert_float_eq(mesh.vertices[0].position_m[2], 7);
    ck_assert_double_eq(mesh.materials[mesh.triangles[0].material].albedo.r, 0.25);
}
END_TEST

START_TEST(a_missing_material_library_or_texture_is_named)
{
    rc_test_write("quad.obj", QUAD);
    ASSERT_FAILS(load("quad.obj"), "quad.mtl");
    rc_test_write("quad.mtl", "newmtl skin\nmap_Kd gone.png\n");
    ASSERT_FAILS(load("quad.obj"), "gone.png");
}
END_TEST

START_TEST(a_property_before_any_material_is_refused)
{
    rc_test_write("quad.obj", QUAD);
    rc_test_write("quad.mtl", "Kd 1 1 1\nmap_Kd skin.png\n");
    ASSERT_FAILS(load("quad.obj"), "quad.mtl:1");
}
END_TEST

START_TEST(a_mesh_without_triangles_is_refused)
{
    const char *texts[] = {"", "# nothing but a remark\n", "v 0 0 0\nv 1 0 0\nv 0 1 0\n",
                           "v 0 0 0\nv 1 0 0\nl 1 2\n"};
    for (size_t i = 0; i < RC_COUNT(texts); i++) {
        rc_test_write("empty.obj", texts[i]);
        ASSERT_FAILS(load("empty.obj"), "no triangles");
    }
}
END_TEST

START_TEST(landmarks_come_from_the_file_beside_the_mesh)
{
    write_glb(ONE_NODE, "", 3);
    rc_test_write("m.landmarks.json", "{\"version\": 1, \"chin\": [0, 1.5, -0.08]}");
    ASSERT_OK(load("m.glb"));
    ck_assert_uint_eq(mesh.landmark_count, 1);
    ck_assert_str_eq(mesh.landmarks[0].name, "chin");
    ck_assert_double_eq(mesh.landmarks[0].position_m.z, -0.08);
}
END_TEST

static rc_status place(rc_vec3 centre, double scale)
{
    rc_test_scene *scene = rc_test_scene_new(1, 1, 0);
    rc_test_add_sheet(scene, rc_vec3_scale(centre, scale), (rc_vec3){-0.2 * scale, 0, 0},
                      (rc_vec3){0, 0.3 * scale, 0}, 2, 0);
    return rc_mesh_check_placement(&scene->mesh, (rc_vec3){0, 1.62, 0}, "head.glb", &err);
}

START_TEST(a_misplaced_mesh_is_told_its_likely_cause)
{
    const rc_vec3 slot = {0, 1.62, 0};
    ASSERT_OK(place(slot, 1));
    ASSERT_FAILS(place(slot, 100), "centimetres");
    ASSERT_FAILS(place(slot, 1000), "millimetres");
    ASSERT_FAILS(place(slot, 1 / 0.0254), "inches");
    ASSERT_FAILS(place(slot, 0.01), "units");
    ASSERT_FAILS(place((rc_vec3){0, 0, 1.62}, 1), "Z up");
    ASSERT_FAILS(place((rc_vec3){0}, 1), "origin");
    ASSERT_FAILS(place((rc_vec3){30, 1.62, 0}, 1), "move the head");
}
END_TEST

RC_SUITE(mesh_file, a_glb_brings_its_material_and_embedded_texture,
         node_transforms_compose_and_normals_follow, a_mirrored_node_keeps_its_outside_out,
         nodes_become_the_parts_of_a_prelit_scene, every_truncation_of_a_glb_is_refused,
         a_glb_that_points_outside_itself_is_refused, too_many_triangles_are_refused_before_they_are_read,
         a_vertex_that_is_not_a_number_is_named, an_obj_finds_its_texture_by_a_windows_path,
         a_byte_order_mark_and_indents_lose_nothing_of_an_obj, a_missing_material_library_or_texture_is_named,
         a_property_before_any_material_is_refused, a_mesh_without_triangles_is_refused,
         landmarks_come_from_the_file_beside_the_mesh, a_misplaced_mesh_is_told_its_likely_cause)
