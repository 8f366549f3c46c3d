/* From the params and the seed to the numbers that a session is drawn with. */
#include "synth/plan.h"

#include "base/text.h"
#include "formats/studio/calibration_file.h"
#include <rigcal/rig.h>

const rc_flaw_kind rc_flaw_kinds[RC_FLAW_COUNT] = {
    [RC_FLAW_GRAIN] = {"grain", 0, 30, {1, 2.5}},
    [RC_FLAW_SLIP] = {"slip", 0, 10, {1, 2.5}},
    [RC_FLAW_POSE] = {"pose", 0, 15, {2, 5.5}},
    [RC_FLAW_TURN_ERROR] = {"turn-error", 0, 15, {1.5, 2.5}},
    [RC_FLAW_TINT] = {"tint", 0, 1, {0.05, 0.3}},
    [RC_FLAW_MAKEUP] = {"makeup", 0, 1, {0.1, 0.6}},
    [RC_FLAW_GLOW] = {"glow", 0, 1, {0.1, 0.3}},
    [RC_FLAW_LIGHT_COLOUR] = {"light-colour", 0, 0.5, {0.02, 0.04}},
    [RC_FLAW_FRINGE] = {"fringe", 0, 1, {-0.4, 0.4}},
    [RC_FLAW_HAIR] = {"hair", 0, 1, {-0.3, 0.8}},
    [RC_FLAW_BLINK] = {"blink", 0, 1, {0.2, 0.2}},
    [RC_FLAW_SMILE] = {"smile", 0, 1, {-0.3, 0.3}},
    [RC_FLAW_SCATTER] = {"scatter", 0, 15, {2, 7}},
    [RC_FLAW_ROUGHNESS] = {"roughness", -0.5, 0.5, {-0.15, 0.08}},
    [RC_FLAW_GLOSS] = {"gloss", -8, 3, {-0.7, 0.5}},
    [RC_FLAW_CONTRAST] = {"contrast", -1, 2, {-0.25, 0.25}},
    [RC_FLAW_CASTING] = {"casting", 0, 1, {1, 1}},
    [RC_FLAW_VIGNETTE] = {"vignette", 0, 1, {0.1, 0.35}},
    [RC_FLAW_BLOOM] = {"bloom", 0, 0.5, {0.02, 0.06}},
    [RC_FLAW_SHARPEN] = {"sharpen", 0, 2, {0.2, 0.6}},
    [RC_FLAW_CROP] = {"crop", 0, 0.4, {-0.2, 0.2}},
};

#define DEFAULT_POSE_DEG 36.0 /* five of six real screenshots show 35 to 39 */
#define MOST_TURN_DEG 45.0

void rc_synth_capture_name(char out[RC_NAME_SIZE], rc_page page, int ordinal)
{
    snprintf(out, RC_NAME_SIZE, ordinal == 1 ? "%s" : "%s-%d", rc_page_names[page], ordinal);
}

static double asked_turn(const rc_synth_params *params, int index)
{
    static const double orbits_deg[RC_SYNTH_MAX_CAPTURES] = {0,   25, -20, -25, 15,  0,  -10, 10,
                                                             -30, 30, 20,  -15, -25, 20, 25,  -10};
    if (params->turn_count > 0)
        return params->turns_deg[(size_t)index % params->turn_count];
    return params->orbited ? orbits_deg[index] : DEFAULT_POSE_DEG;
}

static void list_captures(rc_synth_result *out, const rc_synth_params *params)
{
    const bool in_turn = params->page == RC_SYNTH_PAGES_IN_TURN;
    out->capture_count = params->capture_count ? params->capture_count
                         : params->turn_count  ? (int)params->turn_count
                                               : 2;
    for (int i = 0; i < out->capture_count; i++) {
        rc_synth_capture *capture = &out->captures[i];
        capture->page = !in_turn ? (rc_page)params->page : i % 2 ? RC_PAGE_HAIR : RC_PAGE_FACE;
        rc_synth_capture_name(capture->name, capture->page, (in_turn ? i / 2 : i) + 1);
        capture->asked_turn_deg = asked_turn(params, i);
    }
}

double rc_synth_solo_yaw(const rc_synth_plan *plan, int index)
{
    const rc_synth_result *planted = plan->planted;
    return planted->rendered_with.yaw_offset_deg -
           (plan->params->orbited ? planted->captures[index].asked_turn_deg : 0);
}

size_t rc_synth_trial_yaws(double out[RC_SYNTH_MAX_YAWS], const rc_synth_plan *plan, int index)
{
    const rc_synth_params *params = plan->params;
    const double solo_yaw_deg = rc_synth_solo_yaw(plan, index);
    if (params->trial_yaws_deg) {
        for (size_t i = 0; i < params->trial_yaw_count; i++)
            out[i] = solo_yaw_deg + params->trial_yaws_deg[i];
        return params->trial_yaw_count;
    }
    /* A frontal folder's are those that the guide advises, which serve any turn. */
    const size_t count = params->orbited ? 5 : 8;
    for (size_t i = 0; i < count; i++)
        out[i] = (params->orbited ? solo_yaw_deg - 20 : -40) + 10.0 * (double)i;
    return count;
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

static rc_status check_captures(const rc_synth_params *params, rc_error *err)
{
    RC_TRY(check_range("captures", params->capture_count, 0, RC_SYNTH_MAX_CAPTURES, err));
    const int most_turns = params->capture_count ? params->capture_count : RC_SYNTH_MAX_CAPTURES;
    if (params->turn_count > (size_t)most_turns)
        return rc_fail(err, RC_ERR_USAGE, "turns: %zu are listed, for at most %d captures",
                       params->turn_count, most_turns);
    for (size_t i = 0; i < params->turn_count; i++)
        RC_TRY(check_range("turns", params->turns_deg[i], -MOST_TURN_DEG, MOST_TURN_DEG, err));
    return check_range("page", params->page, RC_SYNTH_PAGES_IN_TURN, RC_PAGE_HAIR, err);
}

static bool needs_built_in_head(rc_flaw flaw)
{
    return flaw == RC_FLAW_HAIR || flaw == RC_FLAW_BLINK || flaw == RC_FLAW_SMILE;
}

static rc_status check_conflicts(const rc_synth_params *params, rc_error *err)
{
    if (params->bare && (params->other_v || params->boxes || params->state_turns))
        return rc_fail(err, RC_ERR_USAGE, "a bare folder has no session or regions file, which %s needs",
                       params->other_v ? "other-v"
                       : params->boxes ? "boxes"
                                       : "state-turns");
    const char *own = params->write_mesh          ? "write-mesh"
                      : params->any_v             ? "any-v"
                      : !isnan(params->skin_tone) ? "skin"
                                                  : NULL;
    for (rc_flaw flaw = 0; flaw < RC_FLAW_COUNT; flaw++)
        if (needs_built_in_head(flaw) && params->flaws[flaw] > 0)
            own = rc_flaw_kinds[flaw].name;
    if (params->mesh && own)
        return rc_fail(err, RC_ERR_USAGE, "%s is for the built-in head, and %s is drawn as its file has it",
                       own, params->mesh);
    return RC_OK;
}

static rc_status check(const rc_synth_params *params, rc_error *err)
{
    RC_TRY(check_captures(params, err));
    RC_TRY(check_range("burst", params->burst, 1, RC_SYNTH_MAX_BURST, err));
    RC_TRY(check_yaws("yaws", params->trial_yaws_deg, params->trial_yaw_count, err));
    RC_TRY(check_yaws("solo-yaws", params->solo_yaws_deg, params->solo_yaw_count, err));
    RC_TRY(check_range("ambient", params->ambient, 0, 100, err));
    RC_TRY(check_range("gamma", params->gamma, 0.5, 2, err));
    RC_TRY(check_range("fade", params->fade, 0, 1, err));
    RC_TRY(check_size("size", params->size, err));
    RC_TRY(check_size("studio-size", params->studio_size, err));
    if (params->samples != 1 && params->samples != 4)
        return rc_fail(err, RC_ERR_USAGE, "samples: %d; it must be 1 or 4", params->samples);
    return check_conflicts(params, err);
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
    for (rc_flaw flaw = 0; flaw < RC_FLAW_COUNT; flaw++) {
        const rc_flaw_kind *kind = &rc_flaw_kinds[flaw];
        const double realistic =
            rc_max(draw(&amounts, kind->realistic[0], kind->realistic[1]), kind->least) + 0.0; /* no "-0" */
        const bool drawn = params->imperfect && !(params->mesh && needs_built_in_head(flaw));
        out->flaws[flaw] = !isnan(params->flaws[flaw]) ? params->flaws[flaw] : drawn ? realistic : 0;
        RC_TRY(check_range(kind->name, out->flaws[flaw], kind->least, kind->most, err));
    }
    list_captures(out, params);
    return RC_OK;
}
