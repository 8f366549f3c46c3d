#include "formats/mesh/mtl_file.h"

#include "base/text.h"
#include "formats/mesh/statements.h"
#include "os/path.h"
#include <stdlib.h>
#include <string.h>

/* The options of a map_Kd or map_d that place it. */
typedef struct {
    double scale[3], offset[3];
    bool clamp;
} placing;

typedef struct rc_mtl_entry {
    struct rc_mtl_entry *older;
    rc_material_source source;
    bool has_map, has_dissolve;
    placing placing;
} entry;

static rc_material_source unstated(const char *name)
{
    rc_material_source source = rc_material_source_plain(name);
    source.material.albedo.r = NAN;
    source.material.double_sided = true; /* the format cannot say */
    return source;
}

/* Cuts up to `most` numbers from the arguments, and returns how many. */
static size_t take_numbers(double *out, size_t most, rc_statements *at)
{
    size_t count = 0;
    while (count < most && rc_statements_number(&out[count], at))
        count++;
    return count;
}

static rc_status read_fraction(double *out, rc_statements *at, rc_error *err)
{
    if (take_numbers(out, 1, at) != 1)
        return rc_statements_fail(at, err, "%s takes a number from 0 to 1", at->keyword);
    *out = rc_clamp(*out, 0, 1);
    return RC_OK;
}

static rc_status read_albedo(rc_linear_rgb *out, rc_statements *at, rc_error *err)
{
    double rgb[3];
    const size_t count = take_numbers(rgb, 3, at);
    if (count != 1 && count != 3)
        return rc_statements_fail(at, err, "Kd takes red, green and blue, or one grey");
    *out = (rc_linear_rgb){rc_clamp(rgb[0], 0, 1), rc_clamp(rgb[count / 2], 0, 1),
                           rc_clamp(rgb[count - 1], 0, 1)};
    return RC_OK;
}

static rc_status read_map_option(placing *place, rc_opacity_channel *channel, rc_statements *at,
                                 rc_error *err)
{
    const char *option = rc_statements_word(&at->arguments);
    double numbers[3] = {0};
    if (rc_text_equal(option, "-s") || rc_text_equal(option, "-o")) {
        take_numbers(rc_text_equal(option, "-s") ? place->scale : place->offset, 3, at);
    } else if (rc_text_equal(option, "-mm") || rc_text_equal(option, "-t")) {
        const double neutral = numbers[1] = rc_text_equal(option, "-mm");
        take_numbers(numbers, neutral == 1 ? 2 : 3, at);
        if (numbers[0] != 0 || numbers[1] != neutral || numbers[2] != 0)
            return rc_statements_fail(at, err, "%s %s is not applied; bake it into the texture", at->keyword,
                                      option);
    } else {
        static const char channels[] = "rgbm"; /* in the order of rc_opacity_channel */
        const char *value = rc_statements_word(&at->arguments), *letter = strchr(channels, value[0]);
        if (rc_text_equal(option, "-clamp"))
            place->clamp = rc_text_equal(value, "on");
        if (rc_text_equal(option, "-imfchan"))
            *channel = letter ? (rc_opacity_channel)(letter - channels) : RC_OPACITY_GREEN;
    }
    return RC_OK;
}

static rc_status place_maps(entry *material, placing place, const rc_statements *at, rc_error *err)
{
    for (int axis = 0; material->has_map && axis < 2; axis++)
        if (place.scale[axis] != material->placing.scale[axis] ||
            place.offset[axis] != material->placing.offset[axis])
            return rc_statements_fail(at, err, "map_Kd and map_d differ in -s or -o; give both the same");
    material->has_map = true;
    material->placing = place;
    const double transform[2][3] = {{place.scale[0], 0, place.offset[0]},
                                    {0, place.scale[1], 1 - place.scale[1] - place.offset[1]}};
    memcpy(material->source.uv_transform, transform, sizeof transform);
    rc_wrap *wrap = material->source.material.texture.wrap;
    if (place.clamp)
        wrap[0] = wrap[1] = RC_WRAP_CLAMP;
    return RC_OK;
}

static rc_status read_map(entry *material, bool is_colour, rc_arena *arena, rc_statements *at, rc_error *err)
{
    placing place = {.scale = {1, 1, 1}};
    rc_opacity_channel channel = RC_OPACITY_UNSTATED;
    while (at->arguments[0] == '-')
        RC_TRY(read_map_option(&place, &channel, at, err));
    const char *name = at->arguments + (at->arguments[0] == '"');
    const char *path = rc_arena_printf(arena, "%.*s", (int)strcspn(name, "\""), name);
    if (!path)
        return rc_fail_memory(err);
    if (!*path) /* some exporters write the keyword for every material */
        return RC_OK;
    rc_material_source *source = &material->source;
    if (is_colour) {
        source->colour.path = path;
        rc_material_name_texture(&source->material, path);
    } else {
        source->opacity.path = path;
        source->opacity_channel = channel;
    }
    return place_maps(material, place, at, err);
}

static rc_status read_property(entry *material, rc_arena *arena, rc_statements *at, rc_error *err)
{
    rc_material_source *source = &material->source;
    const char *keyword = at->keyword;
    double value = 0;
    if (rc_text_equal(keyword, "Kd"))
        return read_albedo(&source->material.albedo, at, err);
    if (rc_text_equal(keyword, "map_Kd") || rc_text_equal(keyword, "map_d"))
        return read_map(material, rc_text_equal(keyword, "map_Kd"), arena, at, err);
    if (rc_text_equal(keyword, "map_Tr"))
        return rc_statements_fail(at, err, "map_Tr is not read; give the opacity as map_d");
    if (rc_text_equal(keyword, "Pm"))
        return read_fraction(&source->material.metalness, at, err);
    if (rc_text_equal(keyword, "Pr")) {
        RC_TRY(read_fraction(&value, at, err));
        source->material.roughness = value > 0 ? value : RC_SKIN_ROUGHNESS;
    } else if (rc_text_equal(keyword, "d")) {
        material->has_dissolve = true;
        RC_TRY(read_fraction(&source->alpha, at, err));
    } else if (rc_text_equal(keyword, "Tr") && !material->has_dissolve) {
        RC_TRY(read_fraction(&value, at, err));
        source->alpha = 1 - value;
    }
    return RC_OK;
}

static rc_status read_text(rc_mtl_library *library, rc_arena *arena, rc_bytes text, const char *name,
                           rc_error *err)
{
    rc_statements at;
    RC_TRY(rc_statements_open(&at, text, name, err));
    entry *material = NULL;
    while (rc_statements_next(&at)) {
        if (rc_text_equal(at.keyword, "newmtl")) {
            RC_ALLOC(material, arena, 1, err);
            *material = (entry){.older = library->newest, .source = unstated(at.arguments)};
            *library = (rc_mtl_library){material, library->count + 1};
        } else if (material) {
            RC_TRY(read_property(material, arena, &at, err));
        } else {
            return rc_statements_fail(&at, err, "\"%.40s\" comes before any newmtl", at.keyword);
        }
    }
    return RC_OK;
}

static rc_status read_file(rc_mtl_library *library, rc_import *import, const char *name, rc_error *err)
{
    rc_bytes text;
    rc_status status = rc_import_read_beside(&text, import, name, err);
    if (status == RC_OK)
        status = read_text(library, &import->arena, text, name, err);
    rc_bytes_free(&text);
    if (status != RC_OK)
        rc_error_prefix(err, "%s: its material library", import->path);
    return status;
}

/* The format separates names by spaces, but most files mean one name that has them. A pair of files that was
 * renamed still names the old library. */
rc_status rc_mtl_read(rc_mtl_library *library, rc_import *import, char *names, rc_error *err)
{
    const rc_status status = read_file(library, import, names, err);
    if (status != RC_ERR_IO)
        return status;
    if (strstr(names, ".mtl ")) {
        while (*names)
            RC_TRY(read_file(library, import, rc_statements_word(&names), err));
        return RC_OK;
    }
    const char *obj = rc_path_name(import->path);
    rc_path namesake;
    snprintf(namesake.text, sizeof namesake.text, "%.*smtl", (int)strlen(obj) - 3, obj);
    rc_error other;
    return read_file(library, import, namesake.text, &other) == RC_OK ? RC_OK : status;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const rc_material_source *)a)->material.name,
                  ((const rc_material_source *)b)->material.name);
}

rc_status rc_mtl_list(rc_import *import, const rc_mtl_library *library, rc_error *err)
{
    RC_ALLOC(import->materials, &import->arena, library->count + 1, err);
    import->materials[import->material_count++] = unstated("default");
    for (const entry *material = library->newest; material; material = material->older) {
        rc_material_source *source = &import->materials[import->material_count++];
        *source = material->source;
        if (source->opacity.path || source->alpha < RC_BLEND_CUTOFF)
            source->material.alpha_cutoff = RC_BLEND_CUTOFF;
    }
    qsort(import->materials + 1, library->count, sizeof *import->materials, by_name);
    return RC_OK;
}

size_t rc_mtl_find(const rc_import *import, const char *name)
{
    const rc_material_source wanted = unstated(name);
    const rc_material_source *found =
        bsearch(&wanted, import->materials + 1, import->material_count - 1, sizeof wanted, by_name);
    return found ? (size_t)(found - import->materials) : 0;
}
