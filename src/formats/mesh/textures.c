#include "formats/mesh/textures.h"

#include "formats/image/frame_file.h"
#include <stdlib.h>
#include <string.h>

struct rc_texture_cache {
    rc_texture_cache *next;
    const rc_material_source *source;
    rc_texture texture;
    bool has_holes;
};

static bool same_image(rc_image_source a, rc_image_source b)
{
    return a.path && b.path ? strcmp(a.path, b.path) == 0 : a.path == b.path && a.embedded == b.embedded;
}

static bool same_texels(const rc_material_source *a, const rc_material_source *b)
{
    return same_image(a->colour, b->colour) && same_image(a->opacity, b->opacity) &&
           a->opacity_channel == b->opacity_channel &&
           (a->material.alpha_cutoff > 0) == (b->material.alpha_cutoff > 0);
}

/* Leaves *out alone where there is no image. */
static rc_status decode(rc_rgba_pixels *out, const rc_import *import, rc_image_source image, rc_error *err)
{
    if (image.embedded)
        return rc_rgba_decode(out, image.embedded->data, image.embedded->size, "embedded image", err);
    if (!image.path)
        return RC_OK;
    rc_bytes bytes;
    RC_TRY(rc_import_read_beside(&bytes, import, image.path, err));
    const rc_status status = rc_rgba_decode(out, bytes.data, bytes.size, image.path, err);
    rc_bytes_free(&bytes);
    return status;
}

static bool any_holes(const uint8_t *rgba, int width, int height)
{
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        if (rgba[4 * i + 3] < 255)
            return true;
    return false;
}

/* Of an image that is stretched to the texture's size. */
static const uint8_t *texel_at(const rc_rgba_pixels *image, const rc_texture *texture, int x, int y)
{
    const int column = image->width == texture->width ? x : x * image->width / texture->width;
    const int row = image->height == texture->height ? y : y * image->height / texture->height;
    return image->rgba + 4 * ((size_t)row * (size_t)image->width + (size_t)column);
}

/* An opacity image that does not say which channel counts gives its alpha if it has any, else its grey. */
static rc_status combine(rc_texture *out, rc_arena *arena, const rc_rgba_pixels *colour,
                         const rc_rgba_pixels *opacity, const rc_material_source *source, rc_error *err)
{
    out->width = rc_max_int(colour->width, opacity->width);
    out->height = rc_max_int(colour->height, opacity->height);
    RC_ALLOC(out->rgba, arena, 4 * (size_t)out->width * (size_t)out->height, err);
    rc_opacity_channel channel = source->opacity_channel;
    if (channel == RC_OPACITY_UNSTATED)
        channel =
            any_holes(opacity->rgba, opacity->width, opacity->height) ? RC_OPACITY_ALPHA : RC_OPACITY_GREEN;
    const bool opaque = source->material.alpha_cutoff == 0;
    uint8_t *texel = out->rgba;
    for (int y = 0; y < out->height; y++)
        for (int x = 0; x < out->width; x++, texel += 4) {
            memcpy(texel, colour->rgba ? texel_at(colour, out, x, y) : (const uint8_t[]){255, 255, 255, 255},
                   4);
            if (opaque)
                texel[3] = 255;
            else if (opacity->rgba)
                texel[3] = texel_at(opacity, out, x, y)[channel];
        }
    return rc_texture_add_halvings(out, arena, err);
}

static rc_status load(rc_texture_cache *entry, rc_import *import, rc_error *err)
{
    rc_rgba_pixels colour = {0}, opacity = {0};
    rc_status status = decode(&colour, import, entry->source->colour, err);
    if (status == RC_OK)
        status = decode(&opacity, import, entry->source->opacity, err);
    if (status == RC_OK)
        status = combine(&entry->texture, &import->mesh->arena, &colour, &opacity, entry->source, err);
    free(colour.rgba);
    free(opacity.rgba);
    if (status != RC_OK)
        rc_error_prefix(err, "%s: the texture of material \"%s\"", import->path,
                        entry->source->material.name);
    else if (entry->source->material.alpha_cutoff > 0)
        entry->has_holes = any_holes(entry->texture.rgba, entry->texture.width, entry->texture.height);
    return status;
}

rc_status rc_texture_load(rc_texture *out, bool *has_holes, rc_texture_cache **cache, rc_import *import,
                          const rc_material_source *source, rc_error *err)
{
    *has_holes = false;
    if (!rc_image_source_is_set(source->colour) && !rc_image_source_is_set(source->opacity))
        return RC_OK;
    rc_texture_cache *entry = *cache;
    while (entry && !same_texels(entry->source, source))
        entry = entry->next;
    if (!entry) {
        RC_ALLOC(entry, &import->arena, 1, err);
        *entry = (rc_texture_cache){.next = *cache, .source = source};
        RC_TRY(load(entry, import, err));
        *cache = entry;
    }
    const rc_texture *loaded = &entry->texture;
    *out = (rc_texture){
        loaded->width, loaded->height, loaded->rgba, loaded->halvings, {out->wrap[0], out->wrap[1]}};
    *has_holes = entry->has_holes;
    return RC_OK;
}
