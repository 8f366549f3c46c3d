/* What the glTF 2.0 specification says a file draws, on one triangle. */
#include "support/support.h"

#include "formats/image/frame_file.h"
#include "scene/mesh.h"
#include <rigcal/mesh.h>
#include <stdio.h>

static rc_mesh mesh;

/* Each member is a buffer view, and the accessor of the same number. */
static struct {
    float position[3][3], uv[3][2], other_uv[3][2], lift[3][3], colour[3][4], weights[3][4], bind[2][16];
    uint8_t joints[3][4], indices[4];
    float moved[3];
} data = {
    .position = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
    .uv = {{0.25F, 0.5F}},
    .other_uv = {{0.75F, 0.125F}},
    .lift = {{0, 0, 1}, {0, 0, 2}, {0, 0, 4}},
    .colour = {{0.5F, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}},
    .weights = {{1}, {0, 1}, {0.25F, 0.75F}},
    .bind = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1},
             {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1}},
    .joints = {{0, 1}, {0, 1}, {0, 1}},
    .indices = {1, 0, 2},
    .moved = {7, 8, 9},
};

#define VIEW(at, size) "{'buffer': 0, 'byteOffset': " #at ", 'byteLength': " #size "}"
#define ACCESSOR(view, component, type)                                                                      \
    "{'bufferView': " #view ", 'componentType': " #component ", 'count': 3, 'type': '" #type "'},"
#define SPARSE                                                                                               \
    "'sparse': {'count': 1, 'indices': {'bufferView': 8, 'componentType': 5121}, 'values': {'bufferView': "  \
    "9}}"
static const char TABLES[] =
    "'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'buffers': [{'uri': 'my%20data.bin', "
    "'byteLength': 372}],"
    "'bufferViews': [" VIEW(0, 36) "," VIEW(36, 24) "," VIEW(60, 24) "," VIEW(84, 36) "," VIEW(
        120,
        48) "," VIEW(168,
                     48) "," VIEW(216,
                                  128) "," VIEW(344,
                                                12) "," VIEW(356,
                                                             4) "," VIEW(360,
                                                                         12) "], 'accessors': [" ACCESSOR(0,
                                                                                                          5126,
                                                                                                          VEC3)
        ACCESSOR(1, 5126, VEC2) ACCESSOR(2, 5126, VEC2) ACCESSOR(3, 5126, VEC3) ACCESSOR(4, 5126, VEC4)
            ACCESSOR(
                5, 5126,
                VEC4) "{'bufferView': 6, 'componentType': 5126, 'count': 2, 'type': 'MAT4'}," ACCESSOR(7,
                                                                                                       5121,
                                                                                                       VEC4)
                ACCESSOR(8, 5121, SCALAR)
    /* 9 is all zeros; 10 and 11 are zeros and the positions, each with vertex 1 replaced. */
    "{'componentType': 5126, 'count': 3, 'type': 'VEC3'}, {'componentType': 5126, 'count': 3, 'type': "
    "'VEC3', " SPARSE "},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', " SPARSE "}],"
    "'images': [{'uri': 'skin%20tone.png'}, {'uri': 'skin.dds'}], 'samplers': [{'wrapS': 33071, 'wrapT': "
    "33648}],"
    "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}, {'source': 1}, {'extensions': "
    "{'EXT_texture_webp': {'source': 1}}}]";

/* Members that are left out have a plain default. Quotes are written as apostrophes. */
typedef struct {
    const char *nodes, *attributes, *primitive, *shape, *material, *root;
} gltf;

static const char *either(const char *given, const char *otherwise)
{
    return given ? given : otherwise;
}

static rc_status load_gltf(gltf parts)
{
    char text[8192];
    snprintf(text, sizeof text,
             "{%s, 'nodes': [%s], 'meshes': [{'primitives': [{'attributes': {%s}, %s}]%s}], 'materials': "
             "[{%s}]%s}",
             TABLES, either(parts.nodes, "{'mesh': 0}"),
             either(parts.attributes, "'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2"),
             either(parts.primitive, "'material': 0"), either(parts.shape, ""),
             either(parts.material, "'pbrMetallicRoughness': {'metallicFactor': 0}"), either(parts.root, ""));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    rc_test_write("m.gltf", text);
    rc_test_write_bytes("my data.bin", &data, sizeof data);
    ASSERT_OK(rc_frame_save(
        "skin tone.png", &(rc_frame){1, 1, {0, 0, 1, 1}, RC_SAMPLE_U8, .samples = (uint8_t[]){200, 40, 40}},
        &err));
    rc_arena_free(&mesh.arena);
    return rc_mesh_load(&mesh, "m.gltf", &err);
}
#define LOAD(...) load_gltf((gltf){__VA_ARGS__})
#define TEXTURED(reference)                                                                                  \
    "'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorTexture': {" reference "}}"
#define TRANSFORMED(members) TEXTURED("'index': 0, 'extensions': {'KHR_texture_transform': {" members "}}")
#define ALPHA(value) "'pbrMetallicRoughness': {'metallicFactor': 0, 'baseColorFactor': [1, 1, 1, " #value "]}"

static const rc_material *material(void)
{
    return &mesh.materials[mesh.triangles[0].material];
}

static void assert_uv(double u, double v)
{
    ck_assert_double_eq_tol(mesh.vertices[0].uv[0], u, 1e-6);
    ck_assert_double_eq_tol(mesh.vertices[0].uv[1], v, 1e-6);
}

static void assert_position(int vertex, double x, double y, double z)
{
    const rc_vec3 found = rc_vec3_from_floats(mesh.vertices[vertex].position_m);
    ck_assert_msg(rc_vec3_length(rc_vec3_sub(found, (rc_vec3){x, y, z})) < 1e-6, "at %g %g %g", found.x,
                  found.y, found.z);
}

static bool is_drawn(void)
{
    const rc_material *m = material();
    return !m->texture.rgba || m->texture.rgba[3] / 255.0 >= m->alpha_cutoff;
}

START_TEST(a_texture_transform_scales_then_turns_then_shifts)
{
    ASSERT_OK(LOAD(.material = TRANSFORMED("'scale': [2, 3]")));
    assert_uv(0.5, 1.5);
    ASSERT_OK(LOAD(.material = TRANSFORMED("'scale': [2, 3], 'rotation': 1.57079633, 'offset': [0.1, 0.2]")));
    assert_uv(1.5 + 0.1, -0.5 + 0.2);
}
END_TEST

START_TEST(a_texture_takes_the_coordinates_that_it_names)
{
    ASSERT_OK(LOAD(.material = TEXTURED("'index': 0, 'texCoord': 1")));
    assert_uv(0.75, 0.125);
    ck_assert_str_eq(material()->texture_name, "skin tone");
    ck_assert(!mesh.albedo_unknown && mesh.note_count == 0);
    ASSERT_OK(LOAD(.material = TRANSFORMED("'texCoord': 1")));
    assert_uv(0.75, 0.125);
    ASSERT_FAILS(LOAD(.material = TEXTURED("'index': 0, 'texCoord': 2")), "lacks TEXCOORD_2");
}
END_TEST

START_TEST(a_sampler_gives_each_axis_its_wrap)
{
    ASSERT_OK(LOAD(.material = TEXTURED("'index': 1")));
    ck_assert(material()->texture.wrap[0] == RC_WRAP_CLAMP && material()->texture.wrap[1] == RC_WRAP_MIRROR);
}
END_TEST

START_TEST(a_texture_in_another_format_is_named)
{
    rc_test_write("skin.dds", "DDS |");
    ASSERT_FAILS(LOAD(.material = TEXTURED("'index': 2")), "skin.dds");
    ASSERT_FAILS(LOAD(.material = TEXTURED("'index': 3")), "EXT_texture_webp");
}
END_TEST

START_TEST(a_required_extension_that_is_not_read_is_named)
{
    ASSERT_FAILS(LOAD(.root = ", 'extensionsRequired': ['EXT_meshopt_compression']"),
                 "EXT_meshopt_compression");
    ASSERT_OK(
        LOAD(.root =
                 ", 'extensionsRequired': ['KHR_texture_transform'], 'animations': [{'channels': [{}]}]"));
}
END_TEST

START_TEST(a_specular_glossiness_material_gives_its_diffuse_colour)
{
    ASSERT_OK(
        LOAD(.material =
                 "'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseTexture': {'index': 0},"
                 "'diffuseFactor': [0.5, 1, 1, 1], 'glossinessFactor': 0.25}}"));
    ck_assert(material()->albedo.r == 0.5 && material()->roughness == 0.75 && material()->metalness == 0);
    ck_assert_int_eq(material()->texture.rgba[0], 200);
}
END_TEST

START_TEST(an_empty_material_is_untextured_skin_without_vertex_colours)
{
    ASSERT_OK(LOAD(.attributes = "'POSITION': 0, 'COLOR_0': 4",
                   .material = "'name': 'Default', 'pbrMetallicRoughness': {}"));
    ck_assert(!mesh.colours && mesh.albedo_unknown && material()->metalness == 0);
    ck_assert(material()->albedo.r > material()->albedo.b && material()->albedo.b > 0.1);
    ck_assert_uint_eq(mesh.note_count, 1);
    ASSERT_CONTAINS(mesh.notes[0], "untextured skin");
    ASSERT_OK(LOAD(.attributes = "'POSITION': 0, 'COLOR_0': 4"));
    ck_assert(mesh.colours[0][0] == 0.5F && !mesh.albedo_unknown);
}
END_TEST

START_TEST(a_factor_of_alpha_counts_unless_the_material_is_opaque)
{
    const struct {
        const char *material;
        bool drawn;
    } cases[] = {
        {ALPHA(0), true},
        {ALPHA(0) ", 'alphaMode': 'MASK'", false},
        {ALPHA(0.4) ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3", true},
        {ALPHA(0) ", 'alphaMode': 'MASK', 'alphaCutoff': 0", true},
        {ALPHA(0.4) ", 'alphaMode': 'BLEND', 'alphaCutoff': 0.3", false},
        {ALPHA(0.9) ", 'alphaMode': 'BLEND'", true},
        {ALPHA(1) ", 'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}", false}};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        ASSERT_OK(LOAD(.material = cases[i].material));
        ck_assert_msg(is_drawn() == cases[i].drawn, "%s", cases[i].material);
    }
}
END_TEST

START_TEST(the_alpha_of_vertices_multiplies_the_factor)
{
    const char *coloured = "'POSITION': 0, 'COLOR_0': 4", *masked = ALPHA(0.8) ", 'alphaMode': 'MASK'";
    data.colour[0][3] = data.colour[1][3] = data.colour[2][3] = 0.7F;
    ASSERT_OK(LOAD(.attributes = coloured, .material = masked));
    ck_assert(is_drawn());
    data.colour[0][3] = 0.6F;
    ASSERT_FAILS(LOAD(.attributes = coloured, .material = masked),
                 "fades by the alpha of its vertex colours");
    data.colour[1][3] = data.colour[2][3] = 0.1F;
    ASSERT_OK(LOAD(.attributes = coloured, .material = masked));
    ck_assert(!is_drawn());
    ASSERT_OK(LOAD(.attributes = "'POSITION': 0, 'COLOR_0': 3", .material = masked)); /* three components */
    ck_assert(is_drawn());
}
END_TEST

START_TEST(morph_targets_add_by_their_default_weights)
{
    const char *targets = "'targets': [{'POSITION': 9}, {'POSITION': 3}, {}, {'POSITION': 10}]";
    ASSERT_OK(LOAD(.primitive = targets));
    assert_position(1, 1, 0, 0);
    ASSERT_OK(LOAD(.primitive = targets, .shape = ", 'weights': [1, 0.5, 1, 0]"));
    assert_position(1, 1, 0, 1);
    ASSERT_OK(LOAD(.nodes = "{'mesh': 0, 'weights': [0, 0, 0, 2]}", .primitive = targets,
                   .shape = ", 'weights': [1, 0.5, 1, 0]"));
    assert_position(1, 15, 16, 18);
    assert_position(2, 0, 1, 0);
}
END_TEST

START_TEST(a_sparse_accessor_replaces_its_elements)
{
    ASSERT_OK(LOAD(.attributes = "'POSITION': 11"));
    assert_position(1, 7, 8, 9);
    assert_position(2, 0, 1, 0);
}
END_TEST

#define ARMATURE(second_joint)                                                                               \
    "{'translation': [0, 2, 0], 'children': [1, 2, 3]}, {'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]}, {}, "    \
    "{" second_joint "}"
static const char SKINNED[] = "'POSITION': 0, 'JOINTS_0': 7, 'WEIGHTS_0': 5",
                  SKIN[] = ", 'skins': [{'joints': [2, 3], 'inverseBindMatrices': 6}]";

START_TEST(a_skin_is_placed_by_its_joints_and_not_by_its_node)
{
    ASSERT_OK(LOAD(ARMATURE(""), SKINNED, .root = SKIN));
    assert_position(2, 0, 1, 0);
    ASSERT_OK(LOAD(ARMATURE(""), SKINNED, .root = ", 'skins': [{'joints': [2, 3]}]"));
    assert_position(2, 0, 3, 0);
    ASSERT_OK(LOAD(ARMATURE("'translation': [0, 0, 4]"), SKINNED, .root = SKIN));
    assert_position(0, 0, 0, 0);
    assert_position(1, 1, 0, 4);
    assert_position(2, 0, 1, 3);
}
END_TEST

START_TEST(integer_weights_do_for_a_skin_at_rest_alone)
{
    const char *attributes = "'POSITION': 0, 'JOINTS_0': 7, 'WEIGHTS_0': 7";
    ASSERT_OK(LOAD(ARMATURE(""), attributes, .root = SKIN));
    assert_position(2, 0, 1, 0);
    ASSERT_FAILS(LOAD(ARMATURE("'translation': [0, 0, 4]"), attributes, .root = SKIN), "rest pose");
}
END_TEST

START_TEST(an_index_past_the_vertices_is_refused)
{
    ASSERT_OK(LOAD(.primitive = "'indices': 8"));
    ck_assert_uint_eq(mesh.triangles[0].corners[0], 1);
    data.indices[2] = 3;
    ASSERT_FAILS(LOAD(.primitive = "'indices': 8"), "m.gltf");
}
END_TEST

START_TEST(lines_beside_triangles_are_left_out)
{
    ASSERT_OK(LOAD(.primitive = "'mode': 1}, {'attributes': {'POSITION': 11}"));
    ck_assert_uint_eq(mesh.triangle_count, 1);
    assert_position(1, 7, 8, 9);
}
END_TEST

RC_SUITE(gltf, a_texture_transform_scales_then_turns_then_shifts,
         a_texture_takes_the_coordinates_that_it_names, a_sampler_gives_each_axis_its_wrap,
         a_texture_in_another_format_is_named, a_required_extension_that_is_not_read_is_named,
         a_specular_glossiness_material_gives_its_diffuse_colour,
         an_empty_material_is_untextured_skin_without_vertex_colours,
         a_factor_of_alpha_counts_unless_the_material_is_opaque, the_alpha_of_vertices_multiplies_the_factor,
         morph_targets_add_by_their_default_weights, a_sparse_accessor_replaces_its_elements,
         a_skin_is_placed_by_its_joints_and_not_by_its_node, integer_weights_do_for_a_skin_at_rest_alone,
         an_index_past_the_vertices_is_refused, lines_beside_triangles_are_left_out)
