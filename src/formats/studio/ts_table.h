/* CREATOR_CALIBRATION as it stands in a source file: its values, and where each is written. */
#pragma once

#include "formats/studio/calibration_file.h"
#include "formats/studio/table_lights.h"
#include "formats/studio/ts_tokens.h"

enum { FITTED, GAINS, EXPOSURE, YAW_OFFSET, FIELD_COUNT };

/* The bytes of one value, without the comments around it. */
typedef struct {
    const char *start, *end;
} span;

typedef struct {
    const char *path, *source;
    rc_table_lights lights;
    rc_ts_token token;
    const char *taken_end; /* of the token before */
    rc_calibration calibration;
    span whole;                  /* from the end of the statement before it, so with its comments */
    span fields[FIELD_COUNT];    /* for the gains, from "{" to "}" */
    span gains[RC_MAX_LIGHTS];   /* of the lights that the table names */
    const char *last_gain_end;   /* NULL for an empty table */
    const char *last_gain_start; /* of its name */
} ts_table;

/* The table borrows the other arguments. */
rc_status rc_ts_table_parse(ts_table *table, const rc_bytes *source, const char *path, const rc_rig *rig,
                            rc_error *err);
