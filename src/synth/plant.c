/* From the params and the seed to the numbers that a session is drawn with. */
#include "synth/plan.h"

#include "base/text.h"
#include "formats/json/rig_file.h"
#include "formats/studio/calibration_file.h"

const rc_flaw_kind rc_flaw_kinds[RC_FLAW_COUNT] = {
    [RC_FLAW_GRAIN] = {"grain", 30, {1, 2.5}},
    [RC_FLAW_SLIP] = {"slip", 10, {0.7, 1.3}},
    [RC_FLAW_POSE] = {"pose", 15, {0.5, 1.5}},
    [RC_FLAW_TURN_ERROR] = {"turn-error", 15, {1.5, 2.5}},
    [RC_FLAW_TINT] = {"tint", 1, {0.05, 0.3}},
    [RC_FLAW_MAKEUP] = {"makeup", 1, {0.1, 0.6}},
    [RC_FLAW_GLOW] = {"glow", 1, {0.2, 0.5}},
    [RC_FLAW_LIGHT_COLOUR] = {"light-colour", 0.5, {0.02, 0.04}},
    [RC_FLAW_FRINGE] = {"fringe", 1, {0.15, 0.6}},
};

const double rc_synth_usual_yaws_deg[5] = {-20, -10, 0, 10, 20};

rc_synth_capture rc_synth_capture_at(int index)
{
    static const double turns_deg[RC_SYNTH_MAX_CAPTURES] = {0,   25, -20, -25, 15,  0,  -10, 10,
                                                            -30, 30, 20,  -15, -25, 20, 25,  -10};
    rc_synth_capture capture = {index, .page = index % 2 ? RC_PAGE_HAIR : RC_PAGE_FACE,
                                .turn_deg = turns_deg[index]};
    snprintf(capture.name, sizeof capture.name, index < 2 ? "%s" : "%s-%d", rc_page_names[capture.page],
             index / 2 + 1);
    return capture;
}

static rc_status check_range(const char *what, double value, double low, double high, rc_error *err)
{
    return value >= low && value <= high
               ? RC_OK
               : rc_fail(err, RC_ERR_USAGE, "%s: %g is outside %g to %g", what, value, low, high);
}

static rc_status check_size(const char *what, const int size[2], rc_error *err)
{
    if (size[1] < 120 || size[0] < size[1] || size[0] > RC_MAX_IMAGE_SIDE)
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: %dx%d; it must be at least 120 high, as wide as that, and at most %d wide", what,
                       size[0], size[1], RC_MAX_IMAGE_SIDE);
    return RC_OK;
}

static rc_status check_yaws(const char *what, const double *yaws_deg, size_t count, rc_error *err)
{
    if (count > RC_SYNTH_MAX_YAWS)
        return rc_fail(err, RC_ERR_LIMIT, "%s: %zu are listed, and the most is %d", what, count,
                       RC_SYNTH_MAX_YAWS);
    for (size_t i = 0; i < count; i++) {
        RC_TRY(check_range(what, yaws_deg[i], -180, 180, err));
        for (size_t earlier = 0; earlier < i; earlier++)
            if (yaws_deg[earlier] == yaws_deg[i])
                return rc_fail(err, RC_ERR_USAGE, "%s: %g is listed twice", what, yaws_deg[i]);
    }
    return RC_OK;
}

static rc_status check(const rc_synth_params *params, rc_error *err)
{
    RC_TRY(check_range("captures", params->capture_count, 1, RC_SYNTH_MAX_CAPTURES, err));
    RC_TRY(check_range("burst", params->burst, 1, RC_SYNTH_MAX_BURST, err));
    RC_TRY(check_yaws("yaws", params->trial_yaws_deg, params->trial_yaw_count, err));
    RC_TRY(check_yaws("solo-yaws", params->solo_yaws_deg, params->solo_yaw_count, err));
    RC_TRY(check_range("ambient", params->ambient, 0, 100, err));
    RC_TRY(check_size("size", params->size, err));
    RC_TRY(check_size("studio-size", params->studio_size, err));
    if (params->samples != 1 && params->samples != 4)
        return rc_fail(err, RC_ERR_USAGE, "samples: %d; it must be 1 or 4", params->samples);
    if (params->mesh && params->write_mesh)
        return rc_fail(err, RC_ERR_USAGE, "write-mesh exports the built-in head; %s is a file already",
                       params->mesh);
    return RC_OK;
}

static void set_gains(rc_calibration *calibration, rc_light_set lights, double gain)
{
    for (size_t i = 0; i < RC_MAX_LIGHTS; i++)
        if (lights & rc_light_bit(i))
            calibration->gains[i] = gain;
}

/* To a hundredth, so that the truth is easy to read. */
static double draw(rc_random *random, double low, double high)
{
    return round(100 * rc_random_uniform(random, low, high)) / 100;
}

/* The other lights keep the Studio's gains, as a default fit takes them to. */
static rc_calibration draw_calibration(const rc_synth_result *planted, uint64_t seed)
{
    rc_random random = rc_synth_random(seed, RC_DRAW_CALIBRATION, 0);
    rc_calibration truth = planted->rendered_with;
    set_gains(&truth, rc_rig_group(&planted->rig, RC_GROUP_KEY), draw(&random, 0.8, 2));
    set_gains(&truth, rc_rig_group(&planted->rig, RC_GROUP_FILLS), draw(&random, 0.25, 0.9));
    truth.exposure = draw(&random, 0.6, 1.3);
    truth.yaw_offset_deg += draw(&random, -9, 9);
    return truth;
}

static rc_status plant_calibration(rc_synth_result *out, const rc_synth_params *params, rc_error *err)
{
    rc_calibration *truth = &out->truth;
    if (rc_text_equal(params->calibration, "random"))
        *truth = draw_calibration(out, params->seed);
    else
        RC_TRY(rc_calibration_load(truth, &out->rig, params->calibration, err));
    truth->fitted[0] = '\0';
    for (const rc_named_gain *named = params->gains; named < params->gains + params->gain_count; named++) {
        rc_light_set lights;
        RC_TRY(rc_rig_find_lights(&lights, &out->rig, named->name, err));
        RC_TRY(check_range(named->name, named->gain, 0, RC_MAX_GAIN, err));
        set_gains(truth, lights, named->gain);
    }
    truth->exposure = isnan(params->exposure) ? truth->exposure : params->exposure;
    truth->yaw_offset_deg = isnan(params->yaw_deg) ? truth->yaw_offset_deg : params->yaw_deg;
    RC_TRY(check_range("exposure", truth->exposure, RC_MIN_EXPOSURE, RC_MAX_EXPOSURE, err));
    return check_range("yaw", truth->yaw_offset_deg, -360, 360, err);
}

rc_status rc_synth_plant(rc_synth_result *out, const rc_synth_params *params, rc_error *err)
{
    *out = (rc_synth_result){0};
    RC_TRY(check(params, err));
    RC_TRY(rc_rig_load(&out->rig, params->rig, err));
    RC_TRY(rc_calibration_load(&out->rendered_with, &out->rig, params->rendered_with, err));
    RC_TRY(plant_calibration(out, params, err));

    rc_random amounts = rc_synth_random(params->seed, RC_DRAW_AMOUNTS, 0);
    for (size_t i = 0; i < RC_FLAW_COUNT; i++) {
        const rc_flaw_kind *kind = &rc_flaw_kinds[i];
        const double realistic = draw(&amounts, kind->realistic[0], kind->realistic[1]);
        const double unstated = params->imperfect ? realistic : 0;
        out->flaws[i] = isnan(params->flaws[i]) ? unstated : params->flaws[i];
        RC_TRY(check_range(kind->name, out->flaws[i], 0, kind->most, err));
    }
    for (int i = 0; i < params->capture_count; i++) {
        rc_random random = rc_synth_random(params->seed, RC_DRAW_TURN, i);
        const double stated_deg = rc_synth_capture_at(i).turn_deg;
        const double error_deg = out->flaws[RC_FLAW_TURN_ERROR] * rc_random_normal(&random);
        out->true_turns_deg[i] = stated_deg == 0 ? 0 : stated_deg + error_deg;
    }
    return RC_OK;
}
