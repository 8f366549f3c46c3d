#include "formats/json/sector_file.h"

#include "base/text.h"
#include "formats/json/json.h"
#include "formats/json/sector_fields.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define WORLD_YAW_DEG (-125.0) /* of V in the creator's box */
#define SAME_PLACE_M 0.001
enum { MAX_NODES = 1000000 };

typedef struct {
    rc_sector *sector;
    rc_arena *arena;
    rc_sector_choices choices;
    const char
        *refused; /* each light's fields that a rig cannot hold, as a list for the user; may be empty */
    rc_json placements, *nodes, first_light;
    size_t node_count;
    rc_vec3 origin; /* in the world */
} import;

/* One entry of nodeData, with the node that it places. */
typedef struct {
    rc_json at, node;
    const char *type;
    char name[RC_NAME_SIZE - 8]; /* leaves room for a number that tells namesakes apart */
    int index;
} placement;

/* The world has Z up. */
static rc_vec3 rig_from_world(rc_vec3 d)
{
    const double c = cos(rc_rad_from_deg(WORLD_YAW_DEG)), s = sin(rc_rad_from_deg(WORLD_YAW_DEG));
    return (rc_vec3){d.x * c + d.y * s, d.z, d.x * s - d.y * c};
}

/* WolvenKit leaves out what is at its default, so this keeps *out where the key is absent. */
static rc_status optional_string(const char **out, rc_json object, const char *key, rc_error *err)
{
    rc_json at = rc_json_at(object, key);
    if (cJSON_IsObject(at.item))
        at = rc_json_at(at, "$value");
    return at.item ? rc_json_string(out, at, err) : RC_OK;
}

/* Numbers under the names in `keys`, which ends with NULL. */
static rc_status read_members(double *out, rc_json at, const char *const *keys, double low, double high,
                              rc_error *err)
{
    size_t count;
    RC_TRY(rc_json_map(&count, at, 16, err));
    for (size_t i = 0; keys[i]; i++)
        RC_TRY(rc_json_number(&out[i], rc_json_at(at, keys[i]), low, high, err));
    return RC_OK;
}

static rc_status read_position(rc_vec3 *out, const placement *placed, rc_error *err)
{
    double xyz[3] = {0};
    RC_TRY(read_members(xyz, rc_json_at(placed->at, "Position"), RC_KEYS("X", "Y", "Z"), -1e5, 1e5, err));
    *out = (rc_vec3){xyz[0], xyz[1], xyz[2]};
    return RC_OK;
}

/* The local +Y, turned by a quaternion of any length. */
static rc_status read_axis(rc_vec3 *out, const placement *placed, rc_error *err)
{
    const rc_json at = rc_json_at(placed->at, "Orientation");
    double q[4] = {0};
    RC_TRY(read_members(q, at, RC_KEYS("i", "j", "k", "r"), -1e3, 1e3, err));
    const double i = q[0], j = q[1], k = q[2], r = q[3];
    const rc_vec3 axis = {2 * (i * j - k * r), r * r - i * i + j * j - k * k, 2 * (j * k + i * r)};
    if (rc_vec3_length(axis) < 1e-6)
        return rc_json_fail(at, err, "all zero, so it is no rotation");
    *out = rc_vec3_unit(axis);
    return RC_OK;
}

/* "{L_Main_Face}" gives "Main_Face". A light's name is part of a file name, so it keeps to a safe set. */
static void name_placement(placement *placed, const char *debug_name)
{
    debug_name += strspn(debug_name, "{[ ");
    if (rc_text_starts_with(debug_name, "L_"))
        debug_name += 2;
    size_t length = 0;
    for (; *debug_name && length + 1 < sizeof placed->name; debug_name++)
        placed->name[length++] = isalnum((unsigned char)*debug_name) ? *debug_name : '_';
    while (length > 0 && placed->name[length - 1] == '_')
        length--;
    placed->name[length] = '\0';
    if (length == 0 || strcmp(placed->name, "None") == 0) /* the empty CName */
        snprintf(placed->name, sizeof placed->name, "Node_%d", placed->index);
}

static rc_status read_placement(placement *out, const import *job, rc_json at, rc_error *err)
{
    *out = (placement){.at = at, .type = ""};
    RC_TRY(rc_json_integer(&out->index, rc_json_at(at, "NodeIndex"), 0, (int)job->node_count - 1, err));
    out->node = rc_json_at(job->nodes[out->index], "Data");
    const char *debug_name = "";
    RC_TRY(optional_string(&out->type, out->node, "$type", err));
    RC_TRY(optional_string(&debug_name, out->node, "debugName", err));
    name_placement(out, debug_name);
    return RC_OK;
}

static bool is_spawner(const placement *placed)
{
    return strcmp(placed->type, "worldPopulationSpawnerNode") == 0;
}

static bool is_named(const placement *placed, const char *typed)
{
    double index;
    if (rc_text_number(&index, typed))
        return index == placed->index;
    placement wanted = {.index = -1};
    name_placement(&wanted, typed);
    return rc_text_equal(wanted.name, placed->name);
}

static rc_status find_origin(import *job, rc_error *err)
{
    placement first = {0};
    RC_JSON_EACH (at, job->placements) {
        placement placed;
        RC_TRY(read_placement(&placed, job, at, err));
        if (!is_spawner(&placed) || (job->choices.spawner && !is_named(&placed, job->choices.spawner)))
            continue;
        rc_vec3 position;
        RC_TRY(read_position(&position, &placed, err));
        if (!first.type) {
            first = placed;
            job->origin = position;
        } else if (rc_vec3_length(rc_vec3_sub(position, job->origin)) > SAME_PLACE_M) {
            return rc_json_fail(at, err,
                                "spawners stand in different places (%s, node %d; %s, node %d); choose V's "
                                "with --spawner",
                                first.name, first.index, placed.name, placed.index);
        }
    }
    if (first.type)
        return RC_OK;
    return rc_json_fail(job->placements, err, "no worldPopulationSpawnerNode%s%s, so V's place is unknown",
                        job->choices.spawner ? " called " : "",
                        job->choices.spawner ? job->choices.spawner : "");
}

static rc_status note(import *job, const char *light, bool skipped, const char *reason, rc_error *err)
{
    rc_sector_note *added = &job->sector->notes[job->sector->note_count++];
    *added = (rc_sector_note){rc_arena_printf(job->arena, "%s", light),
                              rc_arena_printf(job->arena, "%s", reason), skipped};
    return added->light && added->reason ? RC_OK : rc_fail_memory(err);
}

static rc_status read_beam(rc_spot *spot, rc_json node, rc_error *err)
{
    RC_TRY(rc_json_optional_number(&spot->lumen, node, "intensity", 0, 1e9, err));
    RC_TRY(rc_json_optional_number(&spot->radius_m, node, "radius", 0, 1e6, err));
    RC_TRY(rc_json_optional_number(&spot->softness, node, "softness", 0, 100, err));
    RC_TRY(rc_json_optional_number(&spot->inner_deg, node, "innerAngle", 0, 360, err));
    RC_TRY(rc_json_optional_number(&spot->outer_deg, node, "outerAngle", 0, 360, err));
    RC_TRY(rc_json_optional_number(&spot->source_radius_m, node, "sourceRadius", -1, 100, err));
    spot->source_radius_m = rc_max(spot->source_radius_m, 0);
    RC_TRY(rc_json_optional_number(&spot->roughness_bias, node, "roughnessBias", -1000, 1000, err));
    int falloff = RC_FALLOFF_INVERSE_SQUARE;
    const rc_json attenuation = rc_json_at(node, "attenuation");
    if (attenuation.item)
        RC_TRY(rc_json_choice(&falloff, attenuation, RC_KEYS("LA_InverseSquare", "LA_Linear"), err));
    spot->falloff = (rc_falloff)falloff;
    return RC_OK;
}

static rc_status read_colour_and_shadows(rc_spot *spot, rc_json node, rc_error *err)
{
    static const char *const channels[] = {"Red", "Green", "Blue"};
    const rc_json colour = rc_json_at(node, "color"), contact = rc_json_at(node, "contactShadows");
    double alpha = 0;
    RC_TRY(rc_json_optional_number(&alpha, colour, "Alpha", 0, 255, err));
    spot->has_colour = alpha > 0;
    for (size_t c = 0; spot->has_colour && c < RC_COUNT(channels); c++)
        RC_TRY(rc_json_optional_number(&spot->colour[c], colour, channels[c], 0, 255, err));

    int receivers = 0;
    if (contact.item)
        RC_TRY(rc_json_choice(&receivers, contact, RC_KEYS("CSR_None", "CSR_CharacterOnly", "CSR_All"), err));
    spot->contact_shadows = receivers != 0;
    double local = cJSON_IsTrue(rc_json_at(node, "enableLocalShadows").item);
    if (!cJSON_IsBool(rc_json_at(node, "enableLocalShadows").item))
        RC_TRY(rc_json_optional_number(&local, node, "enableLocalShadows", 0, 1, err));
    spot->shadows = local != 0;
    return RC_OK;
}

static bool name_is_taken(const rc_rig *rig, const char *name)
{
    for (size_t i = 0; i < rig->light_count; i++)
        if (rc_text_equal(rig->lights[i].name, name))
            return true;
    return false;
}

static rc_status keep(import *job, rc_spot *spot, const placement *placed, rc_error *err)
{
    rc_rig *rig = &job->sector->rig;
    if (rig->light_count == RC_MAX_LIGHTS) {
        rc_error_set(err, "more than %d spot lights reach V", RC_MAX_LIGHTS);
        rc_json_locate(placed->at, err);
        return RC_ERR_LIMIT;
    }
    snprintf(spot->name, sizeof spot->name, "%s", placed->name);
    for (unsigned char copy = 2; name_is_taken(rig, spot->name); copy++)
        snprintf(spot->name, sizeof spot->name, "%s_%d", placed->name, copy);
    rig->lights[rig->light_count++] = *spot;
    return strcmp(spot->name, placed->name) == 0
               ? RC_OK
               : note(job, spot->name, false, "renamed: an earlier light has its name", err);
}

/* V is taken as a post 2 m high, with a metre of room for arms and for the rig's yaw. */
static bool reaches_v(const rc_spot *spot)
{
    const rc_vec3 nearest = {0, rc_clamp(spot->position_m.y, 0, 2), 0};
    return rc_vec3_length(rc_vec3_sub(spot->position_m, nearest)) < spot->radius_m + 1;
}

static rc_status add_light(import *job, const placement *placed, rc_error *err)
{
    const char *type = "LT_Point", *unit = "LU_Lumen";
    RC_TRY(optional_string(&type, placed->node, "type", err));
    RC_TRY(optional_string(&unit, placed->node, "unit", err));
    char reason[160];
    if (strcmp(type, "LT_Spot") != 0) {
        snprintf(reason, sizeof reason, "its type is %.40s, and a rig holds only LT_Spot", type);
        return note(job, placed->name, true, reason, err);
    }
    if (strcmp(unit, "LU_Lumen") != 0) {
        snprintf(reason, sizeof reason, "its unit is %.40s, and only LU_Lumen is understood", unit);
        return note(job, placed->name, true, reason, err);
    }
    rc_spot spot = {.lumen = 100, .radius_m = 5, .softness = 2, .inner_deg = 30, .outer_deg = 45};
    spot.source_radius_m = 0.05;
    RC_TRY(read_beam(&spot, placed->node, err));
    RC_TRY(read_colour_and_shadows(&spot, placed->node, err));
    RC_TRY(read_position(&spot.position_m, placed, err));
    RC_TRY(read_axis(&spot.axis, placed, err));
    spot.position_m = rig_from_world(rc_vec3_sub(spot.position_m, job->origin));
    spot.axis = rig_from_world(spot.axis);
    if (spot.radius_m < 1e-3 || spot.outer_deg < 0.01)
        return note(job, placed->name, true, "its radius or outer angle is zero, so it lights nothing", err);
    if (rc_sector_light_is_dark(placed->node))
        return note(job, placed->name, true,
                    "sceneDiffuse and sceneSpecularScale are zero, so it lights nothing", err);
    if (reaches_v(&spot)) {
        if (job->sector->rig.light_count == 0)
            job->first_light = placed->node;
        RC_TRY(rc_sector_list_fields(&job->refused, job->arena, placed->node, job->first_light, placed->name,
                                     job->choices.ignored, err));
        return keep(job, &spot, placed, err);
    }
    snprintf(reason, sizeof reason, "it is %.1f m from V's feet, and its light ends at %g m",
             rc_vec3_length(spot.position_m), spot.radius_m);
    return note(job, placed->name, true, reason, err);
}

static rc_status add_lights(import *job, rc_error *err)
{
    rc_sector *sector = job->sector;
    RC_JSON_EACH (at, job->placements) {
        placement placed;
        RC_TRY(read_placement(&placed, job, at, err));
        if (strcmp(placed.type, "worldStaticLightNode") == 0)
            RC_TRY(add_light(job, &placed, err));
        else
            sector->other_count += !is_spawner(&placed);
    }
    if (job->refused[0])
        return rc_fail(err, RC_ERR_DATA,
                       "%s: a rig cannot hold these fields, which change their lights. Reset them in "
                       "WolvenKit, or name them in --ignore to import the lights without them:%s",
                       job->placements.file, job->refused);
    if (sector->rig.light_count > 0)
        return RC_OK;
    if (sector->note_count == 0)
        return rc_json_fail(job->placements, err, "no worldStaticLightNode is placed");
    return rc_json_fail(job->placements, err, "no light can be used (%zu skipped); %s: %s",
                        sector->note_count, sector->notes[0].light, sector->notes[0].reason);
}

static rc_status read_sector(void *out, rc_json root, rc_error *err)
{
    import *job = out;
    const rc_json chunk = rc_json_at(rc_json_at(root, "Data"), "RootChunk");
    const rc_json nodes = rc_json_at(chunk, "nodes");
    if (!nodes.item)
        return rc_fail(
            err, RC_ERR_FORMAT,
            "%s: has no Data.RootChunk.nodes; expected a .streamingsector that WolvenKit converted "
            "to JSON",
            root.file);
    job->placements = rc_json_at(rc_json_at(chunk, "nodeData"), "Data");
    size_t count;
    RC_TRY(rc_json_array(&count, nodes, 1, MAX_NODES, err));
    RC_ALLOC(job->nodes, job->arena, count, err);
    RC_JSON_EACH (node, nodes)
        job->nodes[job->node_count++] = node;
    RC_TRY(rc_json_array(&count, job->placements, 1, MAX_NODES, err));
    RC_ALLOC(job->sector->notes, job->arena, count, err);
    RC_TRY(find_origin(job, err));
    return add_lights(job, err);
}

rc_status rc_sector_load(rc_sector *out, rc_arena *arena, const char *path, rc_sector_choices choices,
                         rc_error *err)
{
    *out = (rc_sector){0};
    return rc_json_read_file(&(import){.sector = out, .arena = arena, .choices = choices, .refused = ""},
                             read_sector, path, err);
}
