/* A fit against a table that is known to be right: `fit --expect`. */
#pragma once

#include "formats/json/json_writer.h"
#include "output/rows.h"
#include <rigcal/refit.h>

typedef struct {
    const char *name; /* borrowed from the refit */
    double value;     /* the table's */
    rc_interval interval;
    bool held;
} rc_expected_value;

/* One entry for each value that has an interval. */
typedef struct rc_expectation {
    rc_expected_value values[RC_MAX_LIGHTS + 2];
    size_t count, missed;
} rc_expectation;

/* `table` is what rc_calibration_load takes. */
rc_status rc_expectation_check(rc_expectation *out, const rc_refit *refit, const char *table, rc_error *err);
/* The key "expected", into an object that is open. */
void rc_expectation_put(rc_json_writer *json, const rc_expectation *expectation);
rc_status rc_expectation_write(const rc_sink *sink, const rc_expectation *expectation, rc_error *err);
