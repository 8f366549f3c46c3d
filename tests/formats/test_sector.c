#include "support/support.h"

#include "formats/json/sector_file.h"
#include <rigcal/rig.h>
#include <stdio.h>

#define SPAWNER "{\"$type\":\"worldPopulationSpawnerNode\",\"debugName\":{\"$value\":\"%s\"}}"
#define LIGHT(name, rest)                                                                                    \
    "{\"$type\":\"worldStaticLightNode\",\"debugName\":{\"$value\":\"" name "\"}" rest "}"
#define SPOT(name, rest) LIGHT(name, ",\"type\":\"LT_Spot\"" rest)

static const rc_vec3 feet = {-1520.5, 1210.25, 17};
static char nodes[16384], placements[16384];
static int node_count;
static rc_arena arena;
static rc_sector sector;

/* A world offset from V's feet, and the shortest turn from +Y to `axis`. */
static void place(const char *node, rc_vec3 offset, rc_vec3 axis)
{
    const rc_vec3 at = rc_vec3_add(feet, offset);
    const double norm = sqrt(2 + 2 * axis.y);
    const char *comma = node_count ? "," : "";
    sprintf(nodes + strlen(nodes), "%s{\"HandleId\":\"%d\",\"Data\":%s}", comma, node_count, node);
    sprintf(placements + strlen(placements),
            "%s{\"NodeIndex\":%d,\"Position\":{\"W\":0,\"X\":%.9f,\"Y\":%.9f,\"Z\":%.9f},"
            "\"Orientation\":{\"i\":%.9f,\"j\":0,\"k\":%.9f,\"r\":%.9f}}",
            comma, node_count, at.x, at.y, at.z, axis.z / norm, -axis.x / norm, (1 + axis.y) / norm);
    node_count++;
    FILE *file = fopen("sector.json", "w");
    ck_assert_ptr_nonnull(file);
    fprintf(file, "{\"Data\":{\"RootChunk\":{\"nodeData\":{\"Data\":[%s]},\"nodes\":[%s]}}}", placements,
            nodes);
    fclose(file);
}

static void place_at(const char *node, double east_m)
{
    place(node, (rc_vec3){east_m, 0, 0}, (rc_vec3){0, 1, 0});
}

static void place_spawner(const char *name, double east_m)
{
    char node[256];
    sprintf(node, SPAWNER, name);
    place_at(node, east_m);
}

/* cos and sin of -125 degrees. */
static rc_vec3 world_from_rig(rc_vec3 p)
{
    const double c = -0.573576436351046, s = -0.819152044288992;
    return (rc_vec3){p.x * c + p.z * s, p.x * s - p.z * c, p.y};
}

static void place_rig(const rc_rig *rig)
{
    for (const rc_spot *spot = rig->lights; spot < rig->lights + rig->light_count; spot++) {
        char node[1024];
        sprintf(node,
                SPOT("{L_%.95s}", ",\"unit\":\"LU_Lumen\",\"intensity\":%g,\"radius\":%g,\"softness\":%g,"
                                  "\"innerAngle\":%g,\"outerAngle\":%g,\"attenuation\":\"%s\","
                                  "\"enableLocalShadows\":%d,\"contactShadows\":\"%s\",\"sourceRadius\":%g,"
                                  "\"color\":{\"Red\":%g,\"Green\":%g,\"Blue\":%g,\"Alpha\":%d}"),
                spot->name, spot->lumen, spot->radius_m, spot->softness, spot->inner_deg, spot->outer_deg,
                spot->falloff == RC_FALLOFF_LINEAR ? "LA_Linear" : "LA_InverseSquare", spot->shadows,
                spot->contact_shadows ? "CSR_CharacterOnly" : "CSR_None", spot->source_radius_m,
                spot->colour[0], spot->colour[1], spot->colour[2], spot->has_colour ? 255 : 0);
        place(node, world_from_rig(spot->position_m), world_from_rig(spot->axis));
    }
    place_spawner("v", 0);
}

START_TEST(a_sector_made_from_a_rig_gives_that_rig)
{
    rc_rig rig, back;
    ASSERT_OK(rc_rig_load(&rig, "male", &err));
    place_rig(&rig);
    rc_test_output("rigcal rig import sector.json --head-height 1.67 -o rig.json");
    ASSERT_OK(rc_rig_load(&back, "rig.json", &err));
    ck_assert_double_eq(back.head_slot_m.y, rig.head_slot_m.y);
    ck_assert_uint_eq(back.light_count, rig.light_count);
    for (size_t i = 0; i < rig.light_count; i++) {
        const rc_spot *a = &rig.lights[i], *b = &back.lights[i];
        ck_assert_str_eq(b->name, a->name);
        ck_assert_double_lt(rc_vec3_length(rc_vec3_sub(a->position_m, b->position_m)), 1e-6);
        ck_assert_double_lt(rc_vec3_length(rc_vec3_sub(a->axis, b->axis)), 1e-6);
        ck_assert(a->lumen == b->lumen && a->radius_m == b->radius_m && a->softness == b->softness);
        ck_assert(a->inner_deg == b->inner_deg && a->outer_deg == b->outer_deg && a->falloff == b->falloff);
        ck_assert(a->shadows == b->shadows && a->contact_shadows == b->contact_shadows);
        ck_assert(a->has_colour == b->has_colour && a->colour[0] == b->colour[0] &&
                  a->colour[1] == b->colour[1] && a->colour[2] == b->colour[2]);
    }
}
END_TEST

START_TEST(absent_fields_take_the_games_defaults)
{
    place_spawner("v", 0);
    place_at(SPOT("Plain", ""), 1);
    ASSERT_OK(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){.spawner = NULL}, &err));
    const rc_spot *spot = &sector.rig.lights[0];
    ck_assert(spot->lumen == 100 && spot->radius_m == 5 && spot->softness == 2);
    ck_assert(spot->inner_deg == 30 && spot->outer_deg == 45 && spot->falloff == RC_FALLOFF_INVERSE_SQUARE);
    ck_assert(!spot->has_colour && !spot->shadows && !spot->contact_shadows);
}
END_TEST

START_TEST(each_skipped_light_is_listed_with_its_reason)
{
    place_spawner("v", 0);
    place_at(SPOT("Kept", ""), 1);
    place_at(LIGHT("Bulb", ""), 1);
    place_at(SPOT("Panel", ",\"unit\":\"LU_Nit\""), 1);
    place_at(SPOT("Street", ""), 40);
    place_at("{\"$type\":\"worldMeshNode\"}", 1);
    const char *said = rc_test_output("rigcal rig import sector.json -o rig.json");
    ASSERT_CONTAINS(said, "1 spot light,");
    ASSERT_CONTAINS(said, "Skipped Bulb: its type is LT_Point");
    ASSERT_CONTAINS(said, "Skipped Panel: its unit is LU_Nit");
    ASSERT_CONTAINS(said, "Skipped Street: it is 40.0 m from V's feet");
    ASSERT_CONTAINS(said, "not lights: 1");
}
END_TEST

START_TEST(fields_that_change_a_light_are_refused_by_light_and_field)
{
    place_spawner("v", 0);
    place_at(SPOT("Plain",
                  ",\"EV\":0,\"temperature\":-1,\"sceneDiffuse\":true,\"sceneSpecularScale\":100,"
                  "\"iesProfile\":{\"DepotPath\":{\"$value\":\"0\"}},\"envColorGroup\":\"ECG_Default\""),
             1);
    place_at(SPOT("Far", ",\"EV\":3"), 40);
    place_at(SPOT("Off", ",\"sceneDiffuse\":0,\"sceneSpecularScale\":0"), 1);
    ASSERT_CONTAINS(rc_test_output("rigcal rig import sector.json -o plain.json"), "Skipped Off");
    place_at(SPOT("Warm", ",\"temperature\":2700,\"EV\":2"), 1);
    place_at(SPOT("Gloss", ",\"sceneDiffuse\":false"), 1);
    place_at(
        SPOT("Lamp",
             ",\"flicker\":{\"flickerStrength\":0.5},\"iesProfile\":{\"DepotPath\":{\"$value\":\"a.ies\"}}"),
        1);
    const rc_test_run run = rc_test_shell("rigcal rig import sector.json -o rig.json");
    rc_test_refused(run, "Warm: temperature is 2700");
    const char *others[] = {"Warm: EV is 2", "Gloss: sceneDiffuse is 0", "Lamp: flickerStrength is 0.5",
                            "Lamp: iesProfile is a.ies"};
    for (size_t i = 0; i < RC_COUNT(others); i++)
        ASSERT_CONTAINS(run.errors, others[i]);
    rc_test_output("test ! -e rig.json");
    ASSERT_CONTAINS(rc_test_output("rigcal rig import sector.json -o rig.json --ignore "
                                   "temperature,ev,sceneDiffuse,flickerStrength,iesProfile"),
                    "4 spot lights");
}
END_TEST

START_TEST(a_light_on_other_channels_than_the_first_is_refused)
{
    place_spawner("v", 0);
    place_at(SPOT("Key", ",\"lightChannel\":\"LC_Channel1, LC_Character\""), 1);
    place_at(SPOT("Fill", ",\"lightChannel\":\"LC_Channel1, LC_Character\""), 1);
    ASSERT_OK(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){0}, &err));
    place_at(SPOT("Wall", ",\"lightChannel\":\"LC_ChannelWorld\""), 1);
    ASSERT_FAILS(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){0}, &err),
                 "Wall: lightChannel is LC_ChannelWorld");
}
END_TEST

START_TEST(names_become_distinct_and_safe_as_file_names)
{
    place_spawner("v", 0);
    place_at(SPOT("Rim/a b", ""), 1);
    place_at(SPOT("Rim/a b", ""), 2);
    place_at(SPOT("None", ""), 2);
    const cJSON *json =
        rc_test_json(rc_test_output("rigcal rig import sector.json -o rig.json --format json"));
    ck_assert_str_eq(rc_test_string(json, "lights/0"), "Rim_a_b");
    ck_assert_str_eq(rc_test_string(json, "renamed/0/name"), "Rim_a_b_2");
    ck_assert_str_eq(rc_test_string(json, "lights/2"), "Node_3");
}
END_TEST

START_TEST(one_of_several_spawners_must_be_chosen)
{
    place_spawner("guard", 3);
    place_spawner("v", 0);
    place_at(SPOT("Key", ""), 1);
    ASSERT_FAILS(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){.spawner = NULL}, &err),
                 "guard, node 0; v, node 1");
    ASSERT_OK(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){.spawner = "v"}, &err));
    ck_assert_double_eq_tol(rc_vec3_length(sector.rig.lights[0].position_m), 1, 1e-6);
    ASSERT_OK(rc_sector_load(&sector, &arena, "sector.json", (rc_sector_choices){.spawner = "0"}, &err));
    ck_assert_double_eq_tol(rc_vec3_length(sector.rig.lights[0].position_m), 2, 1e-6);
}
END_TEST

START_TEST(a_sector_that_gives_no_rig_is_refused_and_writes_nothing)
{
    const char *import = "rigcal rig import sector.json -o rig.json";
    rc_test_write("sector.json", "{\"Data\": {}}");
    rc_test_refused(rc_test_shell("%s", import), "has no Data.RootChunk.nodes");
    place_at(LIGHT("Bulb", ""), 1);
    rc_test_refused(rc_test_shell("%s", import), "no worldPopulationSpawnerNode");
    place_spawner("v", 0);
    rc_test_refused(rc_test_shell("%s", import), "no light can be used");
    place_at(SPOT("Key", ",\"intensity\":\"bright\""), 1);
    rc_test_refused(rc_test_shell("%s", import), "nodes[2].Data.intensity");
    rc_test_output("test ! -e rig.json");
}
END_TEST

RC_SUITE(sector, a_sector_made_from_a_rig_gives_that_rig, absent_fields_take_the_games_defaults,
         each_skipped_light_is_listed_with_its_reason,
         fields_that_change_a_light_are_refused_by_light_and_field,
         a_light_on_other_channels_than_the_first_is_refused, names_become_distinct_and_safe_as_file_names,
         one_of_several_spawners_must_be_chosen, a_sector_that_gives_no_rig_is_refused_and_writes_nothing)
