/* Materials and their textures, from an imported scene. */
#include "formats/mesh/assimp_import.h"

#include "formats/image/frame_file.h"
#include "os/path.h"
#include <assimp/material.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXTURE_FILE_BYTES = 1 << 30 };
static const double PLAIN_ROUGHNESS = 0.55; /* skin's, for a material that states none */

static bool texture_name(struct aiString *name, unsigned *uv_set, const struct aiMaterial *source,
                         enum aiTextureType type)
{
    return aiGetMaterialTexture(source, type, 0, name, NULL, uv_set, NULL, NULL, NULL, NULL) ==
               aiReturn_SUCCESS &&
           name->length > 0;
}

unsigned rc_import_uv_set(const rc_import *import, unsigned material)
{
    struct aiString name;
    unsigned set = 0;
    texture_name(&name, &set, import->scene->mMaterials[material], aiTextureType_DIFFUSE);
    return set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0;
}

/* glTF writes a space in a file name as %20. */
static void decode_uri(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && strspn(in + 1, "0123456789abcdefABCDEF") >= 2) {
            *out++ = (char)strtol((const char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

/* NULL unless the name is "*<index>" of a compressed image in the file. */
static const struct aiTexture *embedded_image(const rc_import *import, const struct aiString *name)
{
    const unsigned long index = name->data[0] == '*' ? strtoul(name->data + 1, NULL, 10) : ULONG_MAX;
    const struct aiTexture *image =
        index < import->scene->mNumTextures ? import->scene->mTextures[index] : NULL;
    return image && image->mHeight == 0 && image->pcData ? image : NULL;
}

static void name_texture(rc_material *material, const rc_import *import, struct aiString name)
{
    const struct aiTexture *embedded = embedded_image(import, &name);
    if (embedded)
        name = embedded->mFilename;
    else if (!import->is_obj)
        decode_uri(name.data);
    const char *file = rc_path_name(name.data), *backslash = strrchr(file, '\\');
    file = backslash ? backslash + 1 : file;
    const char *dot = strrchr(file, '.');
    snprintf(material->texture_name, RC_NAME_SIZE, "%.*s", dot ? (int)(dot - file) : RC_NAME_SIZE - 1, file);
}

static rc_status decode_texture(rc_rgba_pixels *out, const rc_import *import, struct aiString name,
                                rc_error *err)
{
    const struct aiTexture *embedded = embedded_image(import, &name);
    if (embedded)
        return rc_rgba_decode(out, embedded->pcData, embedded->mWidth, "embedded image", err);
    if (!import->is_obj)
        decode_uri(name.data);
    rc_path path;
    RC_TRY(rc_path_resolve(&path, rc_path_folder(import->path).text, name.data, err));
    rc_bytes bytes;
    RC_TRY(rc_file_read(&bytes, path.text, MAX_TEXTURE_FILE_BYTES, err));
    const rc_status status = rc_rgba_decode(out, bytes.data, bytes.size, path.text, err);
    rc_bytes_free(&bytes);
    return status;
}

static rc_status load_texture(rc_texture *out, rc_arena *arena, const rc_import *import,
                              const struct aiString *name, rc_error *err)
{
    rc_rgba_pixels pixels;
    RC_TRY(decode_texture(&pixels, import, *name, err));
    const size_t size = 4 * (size_t)pixels.width * (size_t)pixels.height;
    *out = (rc_texture){pixels.width, pixels.height, .rgba = rc_arena_alloc(arena, size, 1)};
    if (out->rgba)
        memcpy(out->rgba, pixels.rgba, size);
    free(pixels.rgba);
    return out->rgba ? RC_OK : rc_fail_memory(err);
}

static bool has_holes(const rc_texture *texture)
{
    for (size_t i = 0; i < (size_t)texture->width * (size_t)texture->height; i++)
        if (texture->rgba[4 * i + 3] < 255)
            return true;
    return false;
}

/* OBJ keeps opacity in a texture of its own: as its alpha if it has any, else as its grey. */
static void take_opacity(rc_texture *colour, const rc_texture *opacity)
{
    const size_t channel = has_holes(opacity) ? 3 : 1;
    uint8_t *texel = colour->rgba;
    for (int y = 0; y < colour->height; y++)
        for (int x = 0; x < colour->width; x++, texel += 4) {
            const int from =
                y * opacity->height / colour->height * opacity->width + x * opacity->width / colour->width;
            texel[3] = opacity->rgba[4 * (size_t)from + channel];
        }
}

static rc_status read_opacity(rc_material *material, rc_arena *arena, const rc_import *import,
                              const struct aiString *name, rc_error *err)
{
    rc_texture opacity;
    RC_TRY(load_texture(&opacity, arena, import, name, err));
    if (!material->texture.rgba) {
        material->texture = (rc_texture){.width = opacity.width, .height = opacity.height};
        const size_t size = 4 * (size_t)opacity.width * (size_t)opacity.height;
        RC_ALLOC(material->texture.rgba, arena, size, err);
        memset(material->texture.rgba, 255, size);
    }
    take_opacity(&material->texture, &opacity);
    material->alpha_cutoff = 0.5;
    return RC_OK;
}

/* Materials often share one image, which is then decoded once. */
static const rc_texture *loaded_already(const rc_mesh *mesh, const rc_import *import, unsigned index,
                                        const char *name)
{
    for (unsigned i = 0; i < index; i++) {
        const struct aiMaterial *source = import->scene->mMaterials[i];
        struct aiString other;
        if (mesh->materials[i].texture.rgba && !texture_name(&other, NULL, source, aiTextureType_OPACITY) &&
            texture_name(&other, NULL, source, aiTextureType_DIFFUSE) && strcmp(other.data, name) == 0)
            return &mesh->materials[i].texture;
    }
    return NULL;
}

static rc_status read_textures(rc_mesh *mesh, const rc_import *import, unsigned index, rc_error *err)
{
    const struct aiMaterial *source = import->scene->mMaterials[index];
    rc_material *material = &mesh->materials[index];
    struct aiString colour, opacity;
    const bool has_opacity = texture_name(&opacity, NULL, source, aiTextureType_OPACITY);
    if (texture_name(&colour, NULL, source, aiTextureType_DIFFUSE)) {
        name_texture(material, import, colour);
        const rc_texture *shared = has_opacity ? NULL : loaded_already(mesh, import, index, colour.data);
        if (shared) {
            material->texture = *shared;
            return RC_OK;
        }
        RC_TRY(load_texture(&material->texture, &mesh->arena, import, &colour, err));
    }
    if (has_opacity)
        RC_TRY(read_opacity(material, &mesh->arena, import, &opacity, err));
    return material->texture.rgba ? rc_texture_add_halvings(&material->texture, &mesh->arena, err) : RC_OK;
}

/* From 0 to 1. The key is one of Assimp's macros, which stands for three arguments. */
static double fraction(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                       double absent)
{
    ai_real value;
    return aiGetMaterialFloatArray(source, key, type, index, &value, NULL) == aiReturn_SUCCESS
               ? rc_clamp(value, 0, 1)
               : absent;
}

static void read_gltf_factors(rc_material *material, const struct aiMaterial *source, double alpha)
{
    material->roughness = fraction(source, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    /* With a metalness texture, which is not read, the factor is a multiplier that is 1 even for skin. */
    if (aiGetMaterialTextureCount(source, aiTextureType_METALNESS) == 0)
        material->metalness = fraction(source, AI_MATKEY_METALLIC_FACTOR, 0);
    else
        material->roughness *= PLAIN_ROUGHNESS;
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->double_sided = two_sided != 0;
    struct aiString mode;
    if (aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &mode) == aiReturn_SUCCESS &&
        strcmp(mode.data, "OPAQUE") != 0)
        material->alpha_cutoff = fraction(source, "$mat.gltf.alphaCutoff", 0, 0, 0.5) / rc_max(alpha, 1e-6);
}

static void read_factors(rc_material *material, const rc_import *import, unsigned index)
{
    const struct aiMaterial *source = import->scene->mMaterials[index];
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS)
        snprintf(material->name, sizeof material->name, "%.*s", RC_NAME_SIZE - 1, name.data);
    struct aiColor4D colour = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour);
    material->albedo =
        (rc_linear_rgb){rc_clamp(colour.r, 0, 1), rc_clamp(colour.g, 0, 1), rc_clamp(colour.b, 0, 1)};
    material->roughness = PLAIN_ROUGHNESS;
    if (import->is_obj) {
        const double stated = fraction(source, AI_MATKEY_ROUGHNESS_FACTOR, 0);
        material->roughness = stated > 0 ? stated : PLAIN_ROUGHNESS;
        material->metalness = fraction(source, AI_MATKEY_METALLIC_FACTOR, 0);
        material->double_sided = true; /* the format cannot say */
    } else if (index + 1 <
               import->scene->mNumMaterials) { /* Assimp adds the last, for meshes that name none */
        read_gltf_factors(material, source, colour.a);
    }
}

rc_status rc_import_materials(rc_mesh *mesh, const rc_import *import, rc_error *err)
{
    const struct aiScene *scene = import->scene;
    bool *used;
    RC_ALLOC(used, &mesh->arena, scene->mNumMaterials, err);
    RC_ALLOC(mesh->materials, &mesh->arena, scene->mNumMaterials, err);
    mesh->material_count = scene->mNumMaterials;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        used[scene->mMeshes[i]->mMaterialIndex] = true;
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        read_factors(&mesh->materials[i], import, i);
        const rc_status status = used[i] ? read_textures(mesh, import, i, err) : RC_OK;
        if (status != RC_OK) {
            rc_error_prefix(err, "%s: the texture of material \"%s\"", import->path, mesh->materials[i].name);
            return status;
        }
    }
    return RC_OK;
}
