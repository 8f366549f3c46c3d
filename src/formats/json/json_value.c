/* Typed values from a JSON document. */
#include "formats/json/json.h"

#include "base/text.h"
#include "os/path.h"
#include <stdlib.h>
#include <string.h>

static rc_status fail_type(rc_json at, const char *expected, rc_error *err)
{
    return rc_json_fail(at, err, "%sexpected %s", at.item ? "" : "missing; ", expected);
}

rc_status rc_json_number(double *out, rc_json at, double low, double high, rc_error *err)
{
    if (!at.item || !cJSON_IsNumber(at.item))
        return fail_type(at, cJSON_IsString(at.item) ? "a number, without quotes" : "a number", err);
    const double value = at.item->valuedouble;
    if (!isfinite(value))
        return fail_type(at, "a finite number", err);
    if (value < low || value > high)
        return rc_json_fail(at, err, "%g is outside %g to %g", value, low, high);
    *out = value;
    return RC_OK;
}

rc_status rc_json_optional_number(double *out, rc_json object, const char *key, double low, double high,
                                  rc_error *err)
{
    const rc_json at = rc_json_at(object, key);
    return at.item ? rc_json_number(out, at, low, high, err) : RC_OK;
}

rc_status rc_json_integer(int *out, rc_json at, int low, int high, rc_error *err)
{
    double value = 0;
    RC_TRY(rc_json_number(&value, at, low, high, err));
    if (value != floor(value))
        return fail_type(at, "a whole number", err);
    *out = (int)value;
    return RC_OK;
}

rc_status rc_json_numbers(double *out, size_t count, rc_json at, double low, double high, rc_error *err)
{
    if (!cJSON_IsArray(at.item) || (size_t)cJSON_GetArraySize(at.item) != count)
        return rc_json_fail(at, err, "%sexpected a list of %zu numbers", at.item ? "" : "missing; ", count);
    RC_JSON_EACH (number, at)
        RC_TRY(rc_json_number(out++, number, low, high, err));
    return RC_OK;
}

rc_status rc_json_vec3(rc_vec3 *out, rc_json at, rc_error *err)
{
    double xyz[3] = {0};
    RC_TRY(rc_json_numbers(xyz, 3, at, -1e6, 1e6, err));
    *out = (rc_vec3){xyz[0], xyz[1], xyz[2]};
    return RC_OK;
}

rc_status rc_json_bool(bool *out, rc_json at, rc_error *err)
{
    if (!cJSON_IsBool(at.item))
        return fail_type(at, "true or false", err);
    *out = cJSON_IsTrue(at.item);
    return RC_OK;
}

rc_status rc_json_string(const char **out, rc_json at, rc_error *err)
{
    if (!at.item || !cJSON_IsString(at.item))
        return fail_type(at, "text in quotes", err);
    *out = at.item->valuestring;
    return RC_OK;
}

static bool has_control_character(const char *text)
{
    while ((unsigned char)*text >= ' ')
        text++;
    return *text != '\0';
}

rc_status rc_json_name(char out[RC_NAME_SIZE], const char *text, rc_json at, rc_error *err)
{
    const size_t length = strlen(text);
    if (length == 0 || length >= RC_NAME_SIZE || has_control_character(text))
        return rc_json_fail(at, err, "a name takes 1 to %d bytes and no control characters",
                            RC_NAME_SIZE - 1);
    memcpy(out, text, length + 1);
    return RC_OK;
}

rc_status rc_json_choice(int *out, rc_json at, const char *const *names, rc_error *err)
{
    const char *text = "";
    if (at.item)
        RC_TRY(rc_json_string(&text, at, err));
    if (rc_text_choose(out, text, names, "value", err) == RC_OK)
        return RC_OK;
    if (!at.item) {
        rc_error_set(err, "missing");
        rc_error_suggest(err, "", names);
    }
    rc_json_locate(at, err);
    return RC_ERR_FORMAT;
}

rc_status rc_json_path(const char **out, rc_arena *arena, rc_json at, rc_error *err)
{
    const char *text = "";
    RC_TRY(rc_json_string(&text, at, err));
    if (!text[0])
        return fail_type(at, "a path", err);
    if (has_control_character(text))
        return rc_json_fail(at, err,
                            "a single backslash made a control character in this path; write \\\\ or /");
    const rc_path folder = rc_path_folder(at.file);
    rc_path path;
    RC_TRY(rc_path_resolve(&path, folder.text, text, err));
    *out = rc_arena_printf(arena, "%s", path.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status count_members(size_t *count, rc_json at, size_t least, size_t most, rc_error *err)
{
    *count = (size_t)cJSON_GetArraySize(at.item);
    if (*count > most) {
        (void)rc_json_fail(at, err, "%zu entries; the limit is %zu", *count, most);
        return RC_ERR_LIMIT;
    }
    return *count < least ? rc_json_fail(at, err, "%zu entries; expected at least %zu", *count, least)
                          : RC_OK;
}

rc_status rc_json_array(size_t *count, rc_json at, size_t least, size_t most, rc_error *err)
{
    if (!cJSON_IsArray(at.item))
        return fail_type(at, "a list, [ ... ]", err);
    return count_members(count, at, least, most, err);
}

rc_status rc_json_map(size_t *count, rc_json at, size_t most, rc_error *err)
{
    if (!cJSON_IsObject(at.item))
        return fail_type(at, "an object, { ... }", err);
    RC_TRY(count_members(count, at, 0, most, err));
    const char **keys = calloc(*count + 1, sizeof *keys);
    if (!keys)
        return rc_fail_memory(err);
    size_t used = 0;
    RC_JSON_EACH (member, at)
        keys[used++] = member.key;
    qsort(keys, used, sizeof *keys, rc_text_order);
    rc_status status = RC_OK;
    for (size_t i = 1; i < used && status == RC_OK; i++)
        if (strcmp(keys[i - 1], keys[i]) == 0)
            status = rc_json_fail(at, err, "\"%.200s\" appears twice", keys[i]);
    free(keys);
    return status;
}

rc_status rc_json_object(rc_json at, const char *const *keys, rc_error *err)
{
    size_t count;
    RC_TRY(rc_json_map(&count, at, RC_MAX_BOXES, err));
    RC_JSON_EACH (member, at) {
        bool known = strcmp(member.key, "$schema") == 0 || strcmp(member.key, "comment") == 0;
        for (const char *const *key = keys; *key && !known; key++)
            known = strcmp(*key, member.key) == 0;
        if (!known) {
            rc_error_set(err, "unknown key \"%.200s\"", member.key);
            rc_error_suggest(err, member.key, keys);
            rc_json_locate(at, err);
            return RC_ERR_FORMAT;
        }
    }
    return RC_OK;
}

rc_status rc_json_version(rc_json root, int newest, rc_error *err)
{
    const rc_json at = rc_json_at(root, "version");
    int version = 1;
    if (at.item)
        RC_TRY(rc_json_integer(&version, at, 1, 1000000, err));
    if (version > newest)
        return rc_json_fail(at, err, "version %d needs a newer rigcal; this one reads up to %d", version,
                            newest);
    return RC_OK;
}
