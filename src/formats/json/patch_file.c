#include "formats/json/patch_file.h"

#include "base/text.h"
#include "formats/json/json.h"
#include <string.h>

typedef struct {
    rc_patch_set *set;
    rc_arena *arena;
} patch_reading;

static rc_status read_box(rc_box *out, rc_json at, bool fractions, rc_error *err)
{
    double v[4] = {0};
    RC_TRY(rc_json_numbers(v, 4, at, -1e6, 1e6, err));
    if (v[2] <= 0 || v[3] <= 0)
        return rc_json_fail(at, err, "expected [x, y, width, height] with a width and height above 0");
    if (fractions && rc_max(rc_max(v[0], v[1]), rc_max(v[2], v[3])) > 1)
        return rc_json_fail(at, err,
                            "fractions run from 0 to 1; if these are pixels, set \"units\" to \"pixels\"");
    *out = (rc_box){v[0], v[1], v[0] + v[2], v[1] + v[3]};
    return RC_OK;
}

/* A misspelt override would leave the game's box in force on the Studio's frame, so it is an error. */
static rc_status refuse_override(const patch_reading *reading, rc_json at, rc_error *err)
{
    const char **names;
    RC_ALLOC(names, reading->arena, reading->set->count + 1, err);
    for (size_t i = 0; i < reading->set->count; i++)
        names[i] = reading->set->items[i].name;
    rc_error_set(err, "\"game\" has no patch of this name");
    rc_error_suggest(err, at.key, names);
    rc_json_locate(at, err);
    return RC_ERR_FORMAT;
}

static rc_status read_overrides(const patch_reading *reading, rc_json studio, rc_error *err)
{
    const rc_patch_set *set = reading->set;
    size_t count, next = 0;
    RC_TRY(rc_json_map(&count, studio, RC_MAX_BOXES, err));
    RC_JSON_EACH (member, studio) {
        /* Overrides usually keep the game's order, so the search resumes where the last one ended. */
        size_t tried = 0;
        for (; tried < set->count && strcmp(set->items[next].name, member.key) != 0; tried++)
            next = (next + 1) % set->count;
        if (tried == set->count)
            return refuse_override(reading, member, err);
        RC_TRY(read_box(&set->items[next].studio, member, set->fractions, err));
    }
    return RC_OK;
}

static rc_status read_patches(void *out, rc_json root, rc_error *err)
{
    const patch_reading *reading = out;
    rc_patch_set *set = reading->set;
    const rc_json game = rc_json_at(root, "game"), studio = rc_json_at(root, "studio");
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "units", "game", "studio"), err));
    if (cJSON_IsObject(rc_json_at(game, "landmarks").item) || cJSON_IsObject(rc_json_at(game, "boxes").item))
        return rc_json_fail(root, err, "this is a regions file, not a patch file; give it with --regions");
    int units;
    RC_TRY(rc_json_choice(&units, rc_json_at(root, "units"), RC_KEYS("pixels", "fractions"), err));
    set->fractions = units == 1;
    RC_TRY(rc_json_map(&set->count, game, RC_MAX_BOXES, err));
    if (set->count == 0)
        return rc_json_fail(game, err, "holds no patch");
    RC_ALLOC(set->items, reading->arena, set->count, err);
    rc_patch *patch = set->items;
    RC_JSON_EACH (member, game) {
        RC_TRY(rc_json_name(patch->name, member.key, member, err));
        RC_TRY(read_box(&patch->game, member, set->fractions, err));
        patch->studio = patch->game;
        patch++;
    }
    return studio.item ? read_overrides(reading, studio, err) : RC_OK;
}

rc_status rc_patch_set_load(rc_patch_set *out, rc_arena *arena, const char *path, rc_error *err)
{
    *out = (rc_patch_set){0};
    return rc_json_read_file(&(patch_reading){out, arena}, read_patches, path, err);
}
