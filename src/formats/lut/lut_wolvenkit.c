/* A LUT texture that WolvenKit converted to JSON (.xbm.json). */
#include "formats/json/json.h"
#include "formats/lut/lut_source.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>

static const char *const raw_formats[] = {[RC_TEXEL_FLOAT] = "TRF_HDRFloat",
                                          [RC_TEXEL_HALF] = "TRF_HDRHalf",
                                          [RC_TEXEL_UNORM16] = "TRF_DeepColor",
                                          NULL};

static rc_status located(rc_status status, rc_json at, rc_error *err)
{
    if (status != RC_OK)
        rc_json_locate(at, err);
    return status;
}

static rc_status read_edge(int *edge, rc_json chunk, rc_error *err)
{
    int height = 0, depth = 0;
    RC_TRY(rc_json_integer(edge, rc_json_at(chunk, "width"), 1, INT32_MAX, err));
    RC_TRY(rc_json_integer(&height, rc_json_at(chunk, "height"), 1, INT32_MAX, err));
    RC_TRY(rc_json_integer(&depth, rc_json_at(chunk, "depth"), 1, INT32_MAX, err));
    if (height != *edge || depth != *edge)
        return rc_json_fail(chunk, err, "the texture is %d x %d x %d, not a cube", *edge, height, depth);
    return located(rc_lut_check_edge(*edge, err), chunk, err);
}

static rc_status read_texel_type(int *type, rc_json setup, rc_error *err)
{
    const rc_json compression = rc_json_at(setup, "compression");
    const char *name = "TCM_None";
    if (compression.item)
        RC_TRY(rc_json_string(&name, compression, err));
    if (strcmp(name, "TCM_None") != 0)
        return rc_json_fail(compression, err, "the texels are compressed (%.60s); rigcal reads TCM_None",
                            name);
    return rc_json_choice(type, rc_json_at(setup, "rawFormat"), raw_formats, err);
}

/* The cube alone, or followed by smaller mip levels. */
static bool is_whole(size_t size, size_t edge, rc_texel_type type)
{
    size_t levels_size = 0;
    for (; edge && levels_size < size; edge /= 2)
        levels_size += edge * edge * edge * rc_texel_size(type);
    return size && levels_size == size;
}

static rc_status fail_trimmed(rc_json at, rc_error *err)
{
    return rc_fail(
        err, RC_ERR_FORMAT,
        "%s: a trimmed export, with no texels in textureData.Bytes; convert the .xbm to JSON again in "
        "WolvenKit and keep the whole file, or export it as DDS",
        at.file);
}

static rc_status decode_texels(rc_lut *lut, uint8_t *scratch, rc_json bytes, int edge, rc_texel_type type,
                               rc_error *err)
{
    const char *text = bytes.item->valuestring;
    const size_t length = strlen(text),
                 needed = (size_t)edge * (size_t)edge * (size_t)edge * rc_texel_size(type);
    struct base64_decode_ctx base64;
    base64_decode_init(&base64);
    size_t size = 0;
    if (!base64_decode_update(&base64, &size, scratch, length, text) || !base64_decode_final(&base64))
        return length < needed ? fail_trimmed(bytes, err)
                               : located(rc_fail(err, RC_ERR_FORMAT, "not valid base64"), bytes, err);
    if (!is_whole(size, (size_t)edge, type))
        return rc_json_fail(bytes, err, "%zu bytes of texels, where a %s cube of edge %d has %zu%s", size,
                            raw_formats[type], edge, needed,
                            size < needed ? "; was the export trimmed?" : "");
    RC_TRY(located(rc_lut_add_cube(lut, edge, err), bytes, err));
    memcpy(lut->cube.nodes, scratch, needed);
    return located(rc_lut_unpack_texels(lut, type, err), bytes, err);
}

static rc_status read_texture(void *lut, rc_json root, rc_error *err)
{
    const rc_json chunk = rc_json_at(rc_json_at(root, "Data"), "RootChunk");
    const char *kind = cJSON_GetStringValue(rc_json_at(chunk, "$type").item);
    if (!kind || strcmp(kind, "CBitmapTexture") != 0)
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s: not a WolvenKit texture: Data.RootChunk.$type is %.60s, not CBitmapTexture",
                       root.file, kind ? kind : "missing");
    rc_json bytes = chunk;
    for (const char *const *key =
             RC_KEYS("renderTextureResource", "renderResourceBlobPC", "Data", "textureData", "Bytes");
         *key; key++)
        bytes = rc_json_at(bytes, *key);
    const char *text = cJSON_GetStringValue(bytes.item);
    if (!text || !text[0])
        return fail_trimmed(bytes, err);
    int edge = 0, type = 0;
    RC_TRY(read_edge(&edge, chunk, err));
    RC_TRY(read_texel_type(&type, rc_json_at(chunk, "setup"), err));
    uint8_t *scratch = malloc(BASE64_DECODE_LENGTH(strlen(text)));
    const rc_status status = scratch ? decode_texels(lut, scratch, bytes, edge, (rc_texel_type)type, err)
                                     : located(rc_fail_memory(err), bytes, err);
    free(scratch);
    return status;
}

rc_status rc_lut_read_wolvenkit(rc_lut *lut, const char *path, rc_error *err)
{
    return rc_json_read_file(lut, read_texture, path, err);
}
