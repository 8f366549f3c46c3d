#include "support/sessions.h"

void rc_test_synth(const char *options)
{
    rc_test_output("rigcal synth -o s --size 1280x720 --studio-size 660x432 %s", options);
}

void rc_test_copy_example(void)
{
    rc_test_output("cp -r \"$RIGCAL_SOURCE/captures.example\" s");
}

void rc_test_edit(const char *path, const char *filter)
{
    rc_test_output("jq '%s' %s >edited && mv edited %s", filter, path, path);
}

const cJSON *rc_test_fit(const char *options)
{
    return rc_test_json(rc_test_output("rigcal fit s --format json %s", options));
}

void rc_test_assert_intervals_hold(const cJSON *fit)
{
    const cJSON *truth = rc_test_json(rc_test_read("s/truth.json", NULL)), *interval;
    ck_assert(rc_test_item(fit, "intervals/Main_Face") && rc_test_item(fit, "intervals/Fill_Upper") &&
              rc_test_item(fit, "intervals/yawOffset"));
    cJSON_ArrayForEach (interval, rc_test_item(fit, "intervals")) {
        const cJSON *value = rc_test_item(truth, interval->string);
        value = value ? value : rc_test_item(rc_test_item(truth, "gains"), interval->string);
        const double planted = value ? cJSON_GetNumberValue(value) : 1, low = rc_test_number(interval, "0"),
                     high = rc_test_number(interval, "1");
        ck_assert_msg(low <= planted && planted <= high, "%s is %.3g to %.3g, and %g was planted",
                      interval->string, low, high, planted);
    }
}

const cJSON *rc_test_assert_recovered(const char *options, rc_test_limits within)
{
    const cJSON *fit = rc_test_fit(options), *truth = rc_test_json(rc_test_read("s/truth.json", NULL));
    ASSERT_CLOSE(rc_test_number(fit, "calibration/gains/Main_Face"), rc_test_number(truth, "gains/Main_Face"),
                 within.key);
    ASSERT_CLOSE(rc_test_number(fit, "calibration/gains/Fill_Upper"),
                 rc_test_number(truth, "gains/Fill_Upper"), within.fills);
    ASSERT_CLOSE(rc_test_number(fit, "calibration/exposure"), rc_test_number(truth, "exposure"),
                 within.exposure);
    ck_assert_double_eq_tol(rc_test_number(fit, "calibration/yawOffset"), rc_test_number(truth, "yawOffset"),
                            within.yaw_deg);
    return fit;
}
