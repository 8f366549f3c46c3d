#include "formats/json/setup_json.h"

#include <rigcal/grade.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

rc_status rc_json_optional_bool(bool *out, rc_json object, const char *key, rc_error *err)
{
    const rc_json at = rc_json_at(object, key);
    return at.item ? rc_json_bool(out, at, err) : RC_OK;
}

rc_status rc_json_colour_codes(double codes[3], rc_json at, rc_error *err)
{
    if (!cJSON_IsString(at.item))
        return rc_json_numbers(codes, 3, at, 0, 255, err);
    const char *text = at.item->valuestring;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return rc_json_fail(at, err, "expected a colour such as \"#fff2e9\" or [255, 242, 233]");
    const long packed = strtol(text + 1, NULL, 16);
    for (int c = 0; c < 3; c++)
        codes[c] = (double)(packed >> (16 - 8 * c) & 255);
    return RC_OK;
}

static rc_status read_colour(rc_linear_rgb *out, rc_json at, double strength, rc_error *err)
{
    double codes[3] = {255, 255, 255};
    if (at.item)
        RC_TRY(rc_json_colour_codes(codes, at, err));
    *out =
        (rc_linear_rgb){strength * rc_srgb_decode(codes[0] / 255), strength * rc_srgb_decode(codes[1] / 255),
                        strength * rc_srgb_decode(codes[2] / 255)};
    return RC_OK;
}

static rc_status read_room(rc_linear_rgb room[RC_CUBE_FACES], rc_json at, rc_error *err)
{
    const char *const *keys = RC_KEYS("+x", "-x", "+y", "-y", "+z", "-z", "colour", "strength");
    RC_TRY(rc_json_object(at, keys, err));
    double strength = 1;
    RC_TRY(rc_json_optional_number(&strength, at, "strength", 0, 1e6, err));
    for (int face = 0; face < RC_CUBE_FACES; face++) {
        const rc_json own = rc_json_at(at, keys[face]);
        RC_TRY(read_colour(&room[face], own.item ? own : rc_json_at(at, "colour"), strength, err));
    }
    return RC_OK;
}

static rc_status read_fog(rc_fog *fog, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_object(at, RC_KEYS("colour", "start", "end"), err));
    RC_TRY(read_colour(&fog->colour, rc_json_at(at, "colour"), 1, err));
    RC_TRY(rc_json_number(&fog->start_m, rc_json_at(at, "start"), 0, 1e6, err));
    return rc_json_number(&fog->end_m, rc_json_at(at, "end"), fog->start_m + 1e-3, 2e6, err);
}

static rc_status read_finishes(rc_environment *environment, rc_json at, rc_error *err)
{
    size_t count;
    RC_TRY(rc_json_map(&count, at, RC_MAX_FINISHES, err));
    RC_JSON_EACH (member, at) {
        rc_finish *finish = &environment->finishes[environment->finish_count++];
        finish->reflectance = 0.04; /* water and glass are near this */
        RC_TRY(rc_json_name(finish->name, member.key, member, err));
        RC_TRY(rc_json_object(member, RC_KEYS("environment_map", "roughness", "reflectance"), err));
        RC_TRY(rc_json_optional_bool(&finish->environment_map, member, "environment_map", err));
        RC_TRY(rc_json_optional_number(&finish->roughness, member, "roughness", 0, 1, err));
        RC_TRY(rc_json_optional_number(&finish->reflectance, member, "reflectance", 0, 1, err));
    }
    return RC_OK;
}

static rc_status read_probes(rc_environment *environment, rc_json at, rc_error *err)
{
    size_t count;
    RC_TRY(rc_json_array(&count, at, 0, RC_MAX_PROBES, err));
    RC_JSON_EACH (probe, at)
        RC_TRY(rc_json_vec3(&environment->probes_m[environment->probe_count++], probe, err));
    return RC_OK;
}

static rc_status read_environment(rc_environment *environment, rc_json root, rc_error *err)
{
    const rc_json room = rc_json_at(root, "room"), backdrop = rc_json_at(root, "backdrop"),
                  fog = rc_json_at(root, "fog");
    const rc_json surfaces = rc_json_at(root, "surfaces"), probes = rc_json_at(root, "probes");
    if (room.item)
        RC_TRY(read_room(environment->room, room, err));
    if (backdrop.item)
        RC_TRY(read_colour(&environment->backdrop, backdrop, 1, err));
    if (fog.item)
        RC_TRY(read_fog(&environment->fog, fog, err));
    if (surfaces.item)
        RC_TRY(read_finishes(environment, surfaces, err));
    if (probes.item)
        RC_TRY(read_probes(environment, probes, err));
    RC_TRY(rc_json_optional_number(&environment->shadow_cover_m, root, "shadow_cover", 0.01, 1000, err));
    RC_TRY(
        rc_json_optional_number(&environment->occlusion_radius_m, root, "occlusion_radius", 0.001, 100, err));
    return rc_json_optional_bool(&environment->prelit, root, "prelit", err);
}

static rc_status read_view(rc_view *view, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_object(at, RC_KEYS("target", "distance", "orbit", "elevation", "fov", "far"), err));
    RC_TRY(rc_json_vec3(&view->target_m, rc_json_at(at, "target"), err));
    RC_TRY(rc_json_number(&view->distance_m, rc_json_at(at, "distance"), 0.1, 1e4, err));
    RC_TRY(rc_json_number(&view->vertical_fov_deg, rc_json_at(at, "fov"), 0.1, 150, err));
    RC_TRY(rc_json_optional_number(&view->orbit_deg, at, "orbit", -360, 360, err));
    RC_TRY(rc_json_optional_number(&view->elevation_deg, at, "elevation", -90, 90, err));
    view->far_m = view->distance_m + 1000;
    return rc_json_optional_number(&view->far_m, at, "far", view->distance_m, 1e6, err);
}

static rc_status read_built_in(char out[RC_NAME_SIZE], rc_json at, const char *const *names, rc_error *err)
{
    int index;
    if (!at.item)
        return RC_OK;
    RC_TRY(rc_json_choice(&index, at, names, err));
    snprintf(out, RC_NAME_SIZE, "%s", names[index]);
    return RC_OK;
}

rc_status rc_json_setup(rc_environment *environment, rc_presentation *presentation, rc_json root,
                        rc_error *err)
{
    RC_TRY(read_environment(environment, root, err));
    RC_TRY(rc_json_optional_number(&presentation->exposure, root, "exposure", 1e-6, 1e6, err));
    RC_TRY(read_built_in(presentation->lut, rc_json_at(root, "lut"), rc_lut_built_in_names, err));
    RC_TRY(read_built_in(presentation->mesh, rc_json_at(root, "mesh"), RC_KEYS("head", "street"), err));
    const rc_json camera = rc_json_at(root, "camera");
    presentation->has_view = camera.item != NULL;
    return camera.item ? read_view(&presentation->view, camera, err) : RC_OK;
}
