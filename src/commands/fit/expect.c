#include "commands/fit/expect.h"

#include "formats/studio/calibration_file.h"

static void expect(rc_expectation *out, const char *name, double value, rc_interval interval)
{
    if (isnan(interval.low))
        return;
    const bool held = interval.low <= value && value <= interval.high;
    out->values[out->count++] = (rc_expected_value){name, value, interval, held};
    out->missed += !held;
}

rc_status rc_expectation_check(rc_expectation *out, const rc_refit *refit, const char *table, rc_error *err)
{
    const rc_rig *rig = &refit->session->rig;
    const rc_fit_result *fit = &refit->fit;
    rc_calibration truth;
    RC_TRY(rc_calibration_load(&truth, rig, table, err));
    *out = (rc_expectation){0};
    for (size_t l = 0; l < rig->light_count; l++)
        expect(out, rig->lights[l].name, truth.gains[l], fit->gains[l]);
    expect(out, "exposure", truth.exposure, fit->exposure);
    const double yaw_deg = fit->calibration.yaw_offset_deg,
                 whole_turns = round((truth.yaw_offset_deg - yaw_deg) / 360);
    expect(out, "yawOffset", truth.yaw_offset_deg - 360 * whole_turns, fit->yaw_deg);
    return RC_OK;
}

void rc_expectation_put(rc_json_writer *json, const rc_expectation *expectation)
{
    rc_json_begin_object(json, "expected");
    for (size_t i = 0; i < expectation->count; i++)
        rc_json_put_bool(json, expectation->values[i].name, expectation->values[i].held);
    rc_json_end_object(json);
}

rc_status rc_expectation_write(const rc_sink *sink, const rc_expectation *expectation, rc_error *err)
{
    static const rc_column columns[] = {{.name = "value"},
                                        {"expected", RC_COLUMN_NUMBER, .decimals = 3},
                                        {"low", RC_COLUMN_NUMBER, .decimals = 3},
                                        {"high", RC_COLUMN_NUMBER, .decimals = 3},
                                        {.name = "interval"}};
    rc_sink_print(sink, expectation->missed ? RC_TONE_BAD : RC_TONE_HEADING,
                  "\n%zu of %zu intervals hold the expected value\n",
                  expectation->count - expectation->missed, expectation->count);
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (const rc_expected_value *v = expectation->values; v < expectation->values + expectation->count; v++)
        rc_rows_add(rows, (const rc_value[]){{.text = v->name},
                                             {.numbers = {v->value}},
                                             {.numbers = {v->interval.low}},
                                             {.numbers = {v->interval.high}},
                                             {.text = v->held ? "holds" : "misses"}});
    rc_rows_close(rows);
    return RC_OK;
}
