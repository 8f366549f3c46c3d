/* A glTF file's JSON, by index, with the checks that Assimp leaves out: it trusts sizes and nesting. */
#pragma once

#include "formats/json/json.h"

/* The items of one of the document's arrays. */
typedef struct {
    rc_json *items;
    size_t count;
} rc_gltf_table;

typedef struct {
    rc_json root;
    rc_gltf_table accessors, views, buffers, nodes, meshes, skins, materials, textures, samplers, images;
} rc_gltf;

/* Refuses another version, a required extension that is not read, and nodes that are not shallow trees. */
rc_status rc_gltf_index(rc_gltf *out, rc_arena *arena, rc_json root, rc_error *err);

/* The index that `reference` holds, and the item that has it. Either output may be NULL. */
rc_status rc_gltf_look_up(size_t *index, rc_json *item, const rc_gltf_table *in, rc_json reference,
                          rc_error *err);

typedef struct {
    size_t count;
    int components, component_bytes;
    bool is_float;
    bool is_zero; /* it stores nothing, which stands for zeros */
} rc_gltf_accessor;

/* An accessor whose data lie within their buffer views. */
rc_status rc_gltf_check_accessor(rc_gltf_accessor *out, const rc_gltf *file, rc_json reference,
                                 rc_error *err);

/* The file that a "uri" names, in the arena; NULL where it is absent or holds the data itself. */
rc_status rc_gltf_file_name(const char **out, rc_arena *arena, rc_json uri, rc_error *err);
/* An object's "name", or `otherwise`. Borrowed. */
const char *rc_gltf_name(rc_json object, const char *otherwise);
rc_json rc_gltf_extension(rc_json object, const char *name);
/* The morph weights of a node that has a mesh: its own, or else the mesh's. Absent where all are zero. */
rc_json rc_gltf_weights(rc_json node, rc_json mesh);
/* Whether a primitive has triangles, and how many it makes of `corners` indices. */
bool rc_gltf_is_drawn(rc_json primitive);
size_t rc_gltf_triangles(rc_json primitive, size_t corners);
