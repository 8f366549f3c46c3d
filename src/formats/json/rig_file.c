#include <rigcal/rig.h>

#include "base/text.h"
#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "formats/json/setup_json.h"

#define SHARED_KEYS                                                                                          \
    "name", "type", "colour", "tinted", "flicker", "objects_only", "shadows", "contact_shadows"
#define LAMP_KEYS "position", "lumen", "falloff", "radius", "source_radius", "roughness_bias"

/* A directional light is listed and drawn in plans as if it stood this far from the head slot. */
static const double DIRECTIONAL_DISTANCE_M = 3;

static rc_status read_shared_parts(rc_spot *spot, rc_json at, rc_error *err)
{
    const char *name;
    RC_TRY(rc_json_string(&name, rc_json_at(at, "name"), err));
    RC_TRY(rc_json_name(spot->name, name, rc_json_at(at, "name"), err));
    const rc_json colour = rc_json_at(at, "colour");
    spot->has_colour = colour.item != NULL;
    if (colour.item)
        RC_TRY(rc_json_colour_codes(spot->colour, colour, err));
    bool tinted = true;
    RC_TRY(rc_json_optional_bool(&tinted, at, "tinted", err));
    if (!tinted) {
        double *codes = spot->colour;
        const double grey = rc_luminance(rc_srgb_decode(codes[0] / 255), rc_srgb_decode(codes[1] / 255),
                                         rc_srgb_decode(codes[2] / 255));
        codes[0] = codes[1] = codes[2] = 255 * rc_srgb_encode(grey);
    }
    double flicker = 1;
    RC_TRY(rc_json_optional_number(&flicker, at, "flicker", 0, 10, err));
    spot->dimming = 1 - flicker;
    RC_TRY(rc_json_optional_bool(&spot->objects_only, at, "objects_only", err));
    RC_TRY(rc_json_optional_bool(&spot->shadows, at, "shadows", err));
    return rc_json_optional_bool(&spot->contact_shadows, at, "contact_shadows", err);
}

static rc_status read_lamp(rc_spot *spot, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_vec3(&spot->position_m, rc_json_at(at, "position"), err));
    RC_TRY(rc_json_number(&spot->lumen, rc_json_at(at, "lumen"), 0, 1e9, err));
    RC_TRY(rc_json_number(&spot->radius_m, rc_json_at(at, "radius"), 1e-3, 1e6, err));
    int falloff;
    RC_TRY(rc_json_choice(&falloff, rc_json_at(at, "falloff"), rc_falloff_names, err));
    spot->falloff = (rc_falloff)falloff;
    RC_TRY(rc_json_optional_number(&spot->source_radius_m, at, "source_radius", 0, 100, err));
    return rc_json_optional_number(&spot->roughness_bias, at, "roughness_bias", -1000, 1000, err);
}

static rc_status read_axis(rc_spot *spot, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_vec3(&spot->axis, rc_json_at(at, "axis"), err));
    if (rc_vec3_length(spot->axis) < 1e-6)
        return rc_json_fail(rc_json_at(at, "axis"), err, "has no direction");
    spot->axis = rc_vec3_unit(spot->axis);
    return RC_OK;
}

static rc_status read_spot(rc_spot *spot, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_object(at, RC_KEYS(SHARED_KEYS, LAMP_KEYS, "axis", "outer", "inner", "softness"), err));
    RC_TRY(read_lamp(spot, at, err));
    RC_TRY(read_axis(spot, at, err));
    RC_TRY(rc_json_number(&spot->outer_deg, rc_json_at(at, "outer"), 0.01, 360, err));
    RC_TRY(rc_json_number(&spot->inner_deg, rc_json_at(at, "inner"), 0, 360, err));
    return rc_json_number(&spot->softness, rc_json_at(at, "softness"), 0, 100, err);
}

static rc_status read_point(rc_spot *spot, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_object(at, RC_KEYS(SHARED_KEYS, LAMP_KEYS), err));
    spot->axis = (rc_vec3){0, -1, 0};
    return read_lamp(spot, at, err);
}

static rc_status read_direction(rc_spot *spot, rc_json at, rc_error *err)
{
    const rc_json axis = rc_json_at(at, "axis"), azimuth = rc_json_at(at, "azimuth"),
                  elevation = rc_json_at(at, "elevation");
    if (axis.item && (azimuth.item || elevation.item))
        return rc_json_fail(axis, err, "give either this or \"azimuth\" and \"elevation\", not both");
    if (axis.item)
        return read_axis(spot, at, err);
    double azimuth_deg, elevation_deg;
    RC_TRY(rc_json_number(&azimuth_deg, azimuth, -360, 360, err));
    RC_TRY(rc_json_number(&elevation_deg, elevation, -90, 90, err));
    const double around = rc_rad_from_deg(azimuth_deg), up = rc_rad_from_deg(elevation_deg);
    spot->axis = (rc_vec3){-sin(around) * cos(up), -sin(up), cos(around) * cos(up)};
    return RC_OK;
}

static rc_status read_directional(rc_spot *spot, rc_json at, rc_vec3 head_slot_m, rc_error *err)
{
    RC_TRY(
        rc_json_object(at, RC_KEYS(SHARED_KEYS, "lux", "axis", "azimuth", "elevation", "source_angle"), err));
    RC_TRY(rc_json_number(&spot->lumen, rc_json_at(at, "lux"), 0, 1e9, err));
    RC_TRY(read_direction(spot, at, err));
    double source_deg = 0;
    RC_TRY(rc_json_optional_number(&source_deg, at, "source_angle", 0, 90, err));
    spot->position_m = rc_vec3_sub(head_slot_m, rc_vec3_scale(spot->axis, DIRECTIONAL_DISTANCE_M));
    spot->source_radius_m = DIRECTIONAL_DISTANCE_M * tan(rc_rad_from_deg(source_deg / 2));
    return RC_OK;
}

static rc_status read_light(rc_spot *spot, rc_json at, rc_vec3 head_slot_m, rc_error *err)
{
    int type = RC_LIGHT_SPOT;
    if (rc_json_at(at, "type").item)
        RC_TRY(rc_json_choice(&type, rc_json_at(at, "type"), rc_light_type_names, err));
    spot->type = (rc_light_type)type;
    RC_TRY(type == RC_LIGHT_SPOT    ? read_spot(spot, at, err)
           : type == RC_LIGHT_POINT ? read_point(spot, at, err)
                                    : read_directional(spot, at, head_slot_m, err));
    return read_shared_parts(spot, at, err);
}

static rc_status read_rig(void *out, rc_json root, rc_error *err)
{
    rc_rig *rig = out;
    *rig = (rc_rig){0};
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "name", "head_slot", "lights", RC_SETUP_KEYS), err));
    const char *name;
    RC_TRY(rc_json_string(&name, rc_json_at(root, "name"), err));
    RC_TRY(rc_json_name(rig->name, name, rc_json_at(root, "name"), err));
    RC_TRY(rc_json_vec3(&rig->head_slot_m, rc_json_at(root, "head_slot"), err));
    size_t count;
    RC_TRY(rc_json_array(&count, rc_json_at(root, "lights"), 1, RC_MAX_LIGHTS, err));
    RC_JSON_EACH (light, rc_json_at(root, "lights")) {
        rc_spot *spot = &rig->lights[rig->light_count++];
        RC_TRY(read_light(spot, light, rig->head_slot_m, err));
        for (const rc_spot *earlier = rig->lights; earlier < spot; earlier++)
            if (rc_text_equal(earlier->name, spot->name))
                return rc_json_fail(light, err, "a second light named \"%s\"", spot->name);
    }
    return rc_json_setup(&rig->environment, &rig->presentation, root, err);
}

rc_status rc_rig_load(rc_rig *out, const char *name, rc_error *err)
{
    return rc_json_read_named(out, read_rig, "rigs", name, err);
}

void rc_rig_write(FILE *stream, const rc_rig *rig)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "version", 1);
    rc_json_put_string(&json, "name", rig->name);
    rc_json_put_vec3(&json, "head_slot", rig->head_slot_m);
    rc_json_begin_array(&json, "lights");
    for (const rc_spot *spot = rig->lights; spot < rig->lights + rig->light_count; spot++) {
        rc_json_begin_object(&json, NULL);
        rc_json_put_string(&json, "name", spot->name);
        rc_json_put_number(&json, "lumen", spot->lumen);
        if (spot->has_colour)
            rc_json_put_numbers(&json, "colour", spot->colour, 3);
        else
            rc_json_put_string(&json, "colour", NULL);
        rc_json_put_vec3(&json, "position", spot->position_m);
        rc_json_put_vec3(&json, "axis", spot->axis);
        rc_json_put_number(&json, "outer", spot->outer_deg);
        rc_json_put_number(&json, "inner", spot->inner_deg);
        rc_json_put_number(&json, "softness", spot->softness);
        rc_json_put_string(&json, "falloff", rc_falloff_names[spot->falloff]);
        rc_json_put_number(&json, "radius", spot->radius_m);
        rc_json_put_number(&json, "source_radius", spot->source_radius_m);
        rc_json_put_bool(&json, "shadows", spot->shadows);
        rc_json_put_bool(&json, "contact_shadows", spot->contact_shadows);
        rc_json_put_number(&json, "roughness_bias", spot->roughness_bias);
        rc_json_end_object(&json);
    }
    rc_json_end_array(&json);
    rc_json_end_object(&json);
}
