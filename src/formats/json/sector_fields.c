#include "formats/json/sector_fields.h"

#include "base/text.h"
#include <string.h>

enum { LONGEST_LIST = 1000 }; /* more would not fit in a message */

/* The defaults are those of WolvenKit's class. */
static const struct {
    const char *key, *within; /* `within` is the member that holds it, or NULL */
    double low, high;         /* the numbers that change nothing */
    const char *plain;        /* for text: what changes nothing */
    bool follows_first;       /* the first light's text, where it has one, replaces `plain` */
} fields[] = {
    {"temperature", .low = -INFINITY, .high = 0},
    {"EV", .low = 0, .high = 0},
    {"sceneDiffuse", .low = 1, .high = 1},
    {"sceneSpecular", .low = 1, .high = 1}, /* what older sectors have for the next */
    {"sceneSpecularScale", .low = 100, .high = 100},
    {"directional", .low = 0, .high = 0},
    {"spotCapsule", .low = 0, .high = 0},
    {"flickerStrength", "flicker", .low = 0, .high = 0},
    {"positionOffset", "flicker", .low = 0, .high = 0},
    {"rayTracingIntensityScale", .low = 1, .high = 1},
    {"enableLocalShadowsForceStaticsOnly", .low = 0, .high = 0},
    {"iesProfile", .plain = "0"},
    {"envColorGroup", .plain = "ECG_Default"},
    /* Which channels V takes is not known, only that lights on the same ones reach her alike. */
    {"lightChannel", .plain = "0", .follows_first = true},
};

rc_status rc_sector_ignore(unsigned *ignored, const char *name, rc_error *err)
{
    const char *names[RC_COUNT(fields) + 1] = {0};
    for (size_t i = 0; i < RC_COUNT(fields); i++)
        names[i] = fields[i].key;
    int index = 0;
    RC_TRY(rc_text_choose(&index, name, names, "field", err));
    *ignored |= 1U << index;
    return RC_OK;
}

/* WolvenKit writes a flag as 0 or 1, or as false or true. NaN for anything but these and numbers. */
static double number_of(rc_json at)
{
    return cJSON_IsBool(at.item) ? cJSON_IsTrue(at.item) : cJSON_GetNumberValue(at.item);
}

/* A name or a resource may be wrapped in objects. An empty resource has the path 0. */
static const char *text_of(rc_json at)
{
    if (cJSON_IsObject(at.item) && rc_json_at(at, "DepotPath").item)
        at = rc_json_at(at, "DepotPath");
    if (cJSON_IsObject(at.item))
        at = rc_json_at(at, "$value");
    return cJSON_IsNumber(at.item) && at.item->valuedouble != 0 ? "a resource"
                                                                : cJSON_GetStringValue(at.item);
}

rc_status rc_sector_list_fields(const char **list, rc_arena *arena, rc_json node, rc_json first,
                                const char *light, unsigned ignored, rc_error *err)
{
    for (size_t i = 0; i < RC_COUNT(fields) && strlen(*list) < LONGEST_LIST; i++) {
        const rc_json at =
            rc_json_at(fields[i].within ? rc_json_at(node, fields[i].within) : node, fields[i].key);
        if (!at.item || ignored >> i & 1)
            continue;
        const char *text = text_of(at), *model = text_of(rc_json_at(first, fields[i].key));
        const char *plain = fields[i].follows_first && model ? model : fields[i].plain;
        double number = number_of(at);
        if (!plain && isnan(number))
            RC_TRY(rc_json_number(&number, at, -INFINITY, INFINITY, err));
        if (!plain && (number < fields[i].low || number > fields[i].high))
            *list = rc_arena_printf(arena, "%s\n  %s: %s is %g", *list, light, fields[i].key, number);
        else if (plain && text && *text && strcmp(text, plain) != 0)
            *list = rc_arena_printf(arena, "%s\n  %s: %s is %.80s", *list, light, fields[i].key, text);
        if (!*list)
            return rc_fail_memory(err);
    }
    return RC_OK;
}

bool rc_sector_light_is_dark(rc_json node)
{
    return number_of(rc_json_at(node, "sceneDiffuse")) == 0 &&
           number_of(rc_json_at(node, "sceneSpecularScale")) == 0;
}
