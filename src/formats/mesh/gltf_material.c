#include "formats/mesh/gltf_material.h"

#include <string.h>

enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648, MOST_UV_SETS = 64 };

static rc_status optional_numbers(double *out, size_t count, rc_json at, rc_error *err)
{
    return at.item ? rc_json_numbers(out, count, at, -1e9, 1e9, err) : RC_OK;
}

/* Exporters stray a little outside 0 to 1. */
static rc_status optional_fraction(double *out, rc_json object, const char *key, rc_error *err)
{
    RC_TRY(rc_json_optional_number(out, object, key, -1e9, 1e9, err));
    *out = rc_clamp(*out, 0, 1);
    return RC_OK;
}

/* KHR_texture_transform scales, turns anticlockwise, then shifts, and may name another set of coordinates. */
static rc_status read_placing(rc_material_source *out, int *uv_set, rc_json reference, rc_error *err)
{
    const rc_json transform = rc_gltf_extension(reference, "KHR_texture_transform");
    const rc_json set =
        rc_json_at(rc_json_at(transform, "texCoord").item ? transform : reference, "texCoord");
    *uv_set = 0;
    if (set.item)
        RC_TRY(rc_json_integer(uv_set, set, 0, MOST_UV_SETS, err));
    double offset[2] = {0, 0}, scale[2] = {1, 1}, turn_rad = 0;
    RC_TRY(optional_numbers(offset, 2, rc_json_at(transform, "offset"), err));
    RC_TRY(optional_numbers(scale, 2, rc_json_at(transform, "scale"), err));
    RC_TRY(rc_json_optional_number(&turn_rad, transform, "rotation", -1e9, 1e9, err));
    const double c = cos(turn_rad), s = sin(turn_rad);
    const double rows[2][3] = {{c * scale[0], s * scale[1], offset[0]},
                               {-s * scale[0], c * scale[1], offset[1]}};
    memcpy(out->uv_transform, rows, sizeof rows);
    return RC_OK;
}

static rc_status read_wrap(rc_wrap wrap[2], const rc_gltf *file, rc_json reference, rc_error *err)
{
    rc_json sampler = {0};
    if (reference.item)
        RC_TRY(rc_gltf_look_up(NULL, &sampler, &file->samplers, reference, err));
    for (int axis = 0; axis < 2; axis++) {
        const double mode = cJSON_GetNumberValue(rc_json_at(sampler, axis ? "wrapT" : "wrapS").item);
        wrap[axis] = mode == CLAMP_TO_EDGE     ? RC_WRAP_CLAMP
                     : mode == MIRRORED_REPEAT ? RC_WRAP_MIRROR
                                               : RC_WRAP_REPEAT;
    }
    return RC_OK;
}

static rc_status read_texture(rc_material_source *out, rc_arena *arena, const rc_gltf *file,
                              rc_json reference, const rc_bytes *embedded, rc_error *err)
{
    rc_json texture = {0}, image = {0};
    RC_TRY(rc_gltf_look_up(NULL, &texture, &file->textures, rc_json_at(reference, "index"), err));
    const rc_json source = rc_json_at(texture, "source"),
                  other = rc_json_first(rc_json_at(texture, "extensions"));
    if (!source.item)
        return rc_json_fail(texture, err,
                            "has no PNG or JPEG image%s%.80s; export the mesh with PNG or JPEG textures",
                            other.key ? ", only one for " : "", other.key ? other.key : "");
    size_t index = 0;
    RC_TRY(rc_gltf_look_up(&index, &image, &file->images, source, err));
    RC_TRY(rc_gltf_file_name(&out->colour.path, arena, rc_json_at(image, "uri"), err));
    out->colour.embedded = out->colour.path ? NULL : &embedded[index];
    rc_material_name_texture(&out->material, out->colour.path ? out->colour.path : rc_gltf_name(image, ""));
    return read_wrap(out->material.texture.wrap, file, rc_json_at(texture, "sampler"), err);
}

/* A texture of metalness and roughness is not read. With one, the factors are multipliers that are 1 even for
 * skin. */
static rc_status read_gloss(rc_material *out, rc_json pbr, rc_json glossy, rc_error *err)
{
    if (glossy.item) {
        double gloss = 1;
        RC_TRY(optional_fraction(&gloss, glossy, "glossinessFactor", err));
        out->roughness = rc_json_at(glossy, "specularGlossinessTexture").item ? RC_SKIN_ROUGHNESS : 1 - gloss;
        return RC_OK;
    }
    out->roughness = out->metalness = 1;
    RC_TRY(optional_fraction(&out->roughness, pbr, "roughnessFactor", err));
    RC_TRY(optional_fraction(&out->metalness, pbr, "metallicFactor", err));
    if (rc_json_at(pbr, "metallicRoughnessTexture").item) {
        out->roughness *= RC_SKIN_ROUGHNESS;
        out->metalness = 0;
    }
    return RC_OK;
}

/* Glass, such as a cornea, lets the light through as a low alpha does. */
static rc_status read_alpha(rc_material_source *out, rc_json material, rc_error *err)
{
    enum { MODE_OPAQUE, MODE_MASK, MODE_BLEND };
    int mode = MODE_OPAQUE;
    if (rc_json_at(material, "alphaMode").item)
        RC_TRY(rc_json_choice(&mode, rc_json_at(material, "alphaMode"), RC_KEYS("OPAQUE", "MASK", "BLEND"),
                              err));
    out->material.alpha_cutoff = mode == MODE_OPAQUE ? 0 : RC_BLEND_CUTOFF;
    if (mode == MODE_MASK)
        RC_TRY(rc_json_optional_number(&out->material.alpha_cutoff, material, "alphaCutoff", 0, 1e9, err));
    const rc_json glass = rc_gltf_extension(material, "KHR_materials_transmission");
    double transmission = 0;
    RC_TRY(optional_fraction(&transmission, glass, "transmissionFactor", err));
    if (1 - transmission >= RC_BLEND_CUTOFF)
        return RC_OK;
    if (rc_json_at(glass, "transmissionTexture").item)
        return rc_json_fail(glass, err, "its texture is not read; give the glass a material of its own");
    out->alpha = 0;
    out->material.alpha_cutoff = RC_BLEND_CUTOFF;
    return RC_OK;
}

/* No colour, texture, gloss or extension. By glTF's defaults that is white metal, which nobody means. */
static bool states_nothing(const rc_material_source *read, rc_json material)
{
    const rc_material *m = &read->material;
    return !rc_image_source_is_set(read->colour) &&
           m->albedo.r + m->albedo.g + m->albedo.b + read->alpha == 4 && m->metalness == 1 &&
           m->roughness == 1 && !rc_json_first(rc_json_at(material, "extensions")).item;
}

static rc_status add_notes(rc_import *import, const rc_material_source *read, rc_json material, rc_error *err)
{
    const char *name = read->material.name;
    double glow[3] = {0};
    RC_TRY(optional_numbers(glow, 3, rc_json_at(material, "emissiveFactor"), err));
    if (glow[0] + glow[1] + glow[2] > 0)
        RC_TRY(rc_import_note(import, name, "glows, which is not drawn.", err));
    if (read->material.metalness == 1 &&
        !rc_json_at(rc_json_at(material, "pbrMetallicRoughness"), "metallicFactor").item)
        RC_TRY(rc_import_note(import, name,
                              "is drawn as metal, as glTF says where there is no metallicFactor; skin has 0.",
                              err));
    return RC_OK;
}

rc_status rc_gltf_read_material(rc_material_source *out, rc_gltf_material_use *use, rc_import *import,
                                const rc_gltf *file, rc_json material, const rc_bytes *embedded,
                                rc_error *err)
{
    *out = rc_material_source_plain(rc_gltf_name(material, "unnamed"));
    *use = (rc_gltf_material_use){.uv_set = -1};
    const rc_json pbr = rc_json_at(material, "pbrMetallicRoughness"),
                  glossy = rc_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    double rgba[4] = {1, 1, 1, 1};
    RC_TRY(optional_numbers(
        rgba, 4, glossy.item ? rc_json_at(glossy, "diffuseFactor") : rc_json_at(pbr, "baseColorFactor"),
        err));
    out->material.albedo =
        (rc_linear_rgb){rc_clamp(rgba[0], 0, 1), rc_clamp(rgba[1], 0, 1), rc_clamp(rgba[2], 0, 1)};
    out->alpha = rc_clamp(rgba[3], 0, 1);
    out->material.double_sided = cJSON_IsTrue(rc_json_at(material, "doubleSided").item);
    const rc_json texture =
        glossy.item ? rc_json_at(glossy, "diffuseTexture") : rc_json_at(pbr, "baseColorTexture");
    if (texture.item) {
        RC_TRY(read_texture(out, &import->arena, file, texture, embedded, err));
        RC_TRY(read_placing(out, &use->uv_set, texture, err));
    }
    RC_TRY(read_gloss(&out->material, pbr, glossy, err));
    RC_TRY(read_alpha(out, material, err));
    if (rc_gltf_extension(material, "KHR_materials_unlit").item)
        out->material.metalness = 0;
    if (!states_nothing(out, material))
        return add_notes(import, out, material, err);
    out->material.albedo = RC_SKIN_ALBEDO;
    out->material.roughness = RC_SKIN_ROUGHNESS;
    out->material.metalness = 0;
    use->ignores_colours = true; /* WolvenKit puts the game's shader data there */
    return rc_import_note(
        import, out->material.name,
        "is empty, as in WolvenKit's exports, so it is drawn as untextured skin, without vertex colours.",
        err);
}
