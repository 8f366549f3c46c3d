#include "formats/json/calibration_json.h"

#include "base/text.h"
#include "formats/studio/calibration_file.h"
#include "formats/studio/calibration_ts.h"
#include "formats/studio/checkout.h"
#include "formats/studio/table_lights.h"

rc_status rc_json_calibration(rc_calibration *out, rc_json at, const rc_rig *rig, rc_error *err)
{
    *out = rc_calibration_none();
    RC_TRY(rc_json_object(at, RC_KEYS("version", "fitted", "gains", "exposure", "yawOffset"), err));
    if (rc_json_at(at, "fitted").item) {
        const char *fitted;
        RC_TRY(rc_json_string(&fitted, rc_json_at(at, "fitted"), err));
        snprintf(out->fitted, sizeof out->fitted, "%s", fitted);
    }
    size_t count;
    RC_TRY(rc_json_map(&count, rc_json_at(at, "gains"), RC_MAX_LIGHTS, err));
    const rc_table_lights lights = rc_table_lights_of(rig);
    rc_light_set named = 0;
    RC_JSON_EACH (gain, rc_json_at(at, "gains")) {
        size_t light;
        if (rc_table_find_light(&light, &lights, gain.key, err) != RC_OK)
            return rc_json_fail(gain, err, "%s", err->message);
        if (named & rc_light_bit(light))
            return rc_json_fail(gain, err, "a second gain for %s", lights.names[light]);
        named |= rc_light_bit(light);
        RC_TRY(rc_json_number(&out->gains[light], gain, 0, RC_MAX_GAIN, err));
    }
    RC_TRY(rc_json_number(&out->exposure, rc_json_at(at, "exposure"), RC_MIN_EXPOSURE, RC_MAX_EXPOSURE, err));
    return rc_json_number(&out->yaw_offset_deg, rc_json_at(at, "yawOffset"), -360, 360, err);
}

void rc_json_put_calibration(rc_json_writer *json, const rc_rig *rig, const rc_calibration *calibration)
{
    if (calibration->fitted[0])
        rc_json_put_string(json, "fitted", calibration->fitted);
    rc_json_begin_object(json, "gains");
    const rc_table_lights lights = rc_table_lights_of(rig);
    for (size_t i = 0; i < lights.count; i++)
        if (calibration->gains[i] != 1)
            rc_json_put_number(json, lights.names[i], calibration->gains[i]);
    rc_json_end_object(json);
    rc_json_put_number(json, "exposure", calibration->exposure);
    rc_json_put_number(json, "yawOffset", calibration->yaw_offset_deg);
}

typedef struct {
    rc_calibration *calibration;
    const rc_rig *rig;
} calibration_target;

/* The table itself, or a fit's result or a truth.json that holds one under "calibration". */
static rc_status read_document(void *out, rc_json root, rc_error *err)
{
    const calibration_target *target = out;
    RC_TRY(rc_json_version(root, 1, err));
    const rc_json nested = rc_json_at(root, "calibration");
    return rc_json_calibration(target->calibration, nested.item ? nested : root, target->rig, err);
}

rc_status rc_calibration_load(rc_calibration *out, const rc_rig *rig, const char *name, rc_error *err)
{
    if (rc_text_equal(name, "none") || rc_text_equal(name, "shipped")) {
        *out = rc_text_equal(name, "none") ? rc_calibration_none() : rc_calibration_shipped(rig);
        return RC_OK;
    }
    rc_path file;
    RC_TRY(rc_checkout_table(&file, name, err));
    if (rc_text_ends_with(file.text, ".ts"))
        return rc_calibration_read_ts(out, rig, file.text, err);
    return rc_json_read_file(&(calibration_target){out, rig}, read_document, name, err);
}
