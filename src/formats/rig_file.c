#include <rigcal/formats/rig_file.h>

#include "formats/json.h"
#include "formats/json_writer.h"
#include <rigcal/base/text.h>

static rc_status read_optional_parts(rc_spot *spot, rc_json at, rc_error *err)
{
    const rc_json colour = rc_json_at(at, "colour"), source = rc_json_at(at, "source_radius");
    const rc_json shadows = rc_json_at(at, "shadows"), contact = rc_json_at(at, "contact_shadows");
    const rc_json bias = rc_json_at(at, "roughness_bias");
    spot->has_colour = colour.item != NULL;
    if (colour.item)
        RC_TRY(rc_json_numbers(spot->colour, 3, colour, 0, 255, err));
    if (source.item)
        RC_TRY(rc_json_number(&spot->source_radius_m, source, 0, 100, err));
    if (shadows.item)
        RC_TRY(rc_json_bool(&spot->shadows, shadows, err));
    if (contact.item)
        RC_TRY(rc_json_bool(&spot->contact_shadows, contact, err));
    return bias.item ? rc_json_number(&spot->roughness_bias, bias, -1000, 1000, err) : RC_OK;
}

static rc_status read_spot(rc_spot *spot, rc_json at, rc_error *err)
{
    RC_TRY(rc_json_object(at,
                          RC_KEYS("name", "position", "axis", "lumen", "colour", "outer", "inner", "falloff",
                                  "radius", "softness", "source_radius", "shadows", "contact_shadows",
                                  "roughness_bias"),
                          err));
    const char *name;
    RC_TRY(rc_json_string(&name, rc_json_at(at, "name"), err));
    RC_TRY(rc_json_name(spot->name, name, rc_json_at(at, "name"), err));
    RC_TRY(rc_json_vec3(&spot->position_m, rc_json_at(at, "position"), err));
    RC_TRY(rc_json_vec3(&spot->axis, rc_json_at(at, "axis"), err));
    if (rc_vec3_length(spot->axis) < 1e-6)
        return rc_json_fail(rc_json_at(at, "axis"), err, "has no direction");
    spot->axis = rc_vec3_unit(spot->axis);
    RC_TRY(rc_json_number(&spot->lumen, rc_json_at(at, "lumen"), 0, 1e9, err));
    RC_TRY(rc_json_number(&spot->outer_deg, rc_json_at(at, "outer"), 0.01, 360, err));
    RC_TRY(rc_json_number(&spot->inner_deg, rc_json_at(at, "inner"), 0, 360, err));
    RC_TRY(rc_json_number(&spot->radius_m, rc_json_at(at, "radius"), 1e-3, 1e6, err));
    RC_TRY(rc_json_number(&spot->softness, rc_json_at(at, "softness"), 0, 100, err));
    int falloff;
    RC_TRY(rc_json_choice(&falloff, rc_json_at(at, "falloff"), rc_falloff_names, err));
    spot->falloff = (rc_falloff)falloff;
    return read_optional_parts(spot, at, err);
}

static rc_status read_rig(void *out, rc_json root, rc_error *err)
{
    rc_rig *rig = out;
    *rig = (rc_rig){0};
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "name", "head_slot", "lights"), err));
    const char *name;
    RC_TRY(rc_json_string(&name, rc_json_at(root, "name"), err));
    RC_TRY(rc_json_name(rig->name, name, rc_json_at(root, "name"), err));
    RC_TRY(rc_json_vec3(&rig->head_slot_m, rc_json_at(root, "head_slot"), err));
    size_t count;
    RC_TRY(rc_json_array(&count, rc_json_at(root, "lights"), 1, RC_MAX_LIGHTS, err));
    RC_JSON_EACH (light, rc_json_at(root, "lights")) {
        rc_spot *spot = &rig->lights[rig->light_count++];
        RC_TRY(read_spot(spot, light, err));
        for (const rc_spot *earlier = rig->lights; earlier < spot; earlier++)
            if (rc_text_equal(earlier->name, spot->name))
                return rc_json_fail(light, err, "a second light named \"%s\"", spot->name);
    }
    return RC_OK;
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
