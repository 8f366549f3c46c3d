/* Reading CREATOR_CALIBRATION from TypeScript. */
#include "formats/studio/calibration_ts.h"

#include "base/text.h"
#include "formats/studio/calibration_file.h"
#include "formats/studio/ts_table.h"
#include "os/path.h"
#include <string.h>

static const char *const FIELD_NAMES[] = {"fitted", "gains", "exposure", "yawOffset", NULL};

static rc_status locate(const ts_table *table, rc_error *err)
{
    size_t line = 1;
    for (const char *at = table->source; at < table->token.start; at++)
        line += *at == '\n';
    rc_error_prefix(err, "%s:%zu", table->path, line);
    return RC_ERR_FORMAT;
}

static rc_status fail_expected(const ts_table *table, const char *expected, rc_error *err)
{
    rc_error_set(err, "CREATOR_CALIBRATION: expected %s, found \"%.*s\"", expected,
                 (int)rc_min((double)(table->token.end - table->token.start), 40), table->token.start);
    return locate(table, err);
}

static void advance(ts_table *table)
{
    table->taken_end = table->token.end;
    table->token = rc_ts_next(table->token);
}

static bool accept(ts_table *table, const char *text)
{
    const bool found = rc_ts_is(table->token, text);
    if (found)
        advance(table);
    return found;
}

/* Past a type, up to the first of `stops` outside its brackets. */
static void skip_type(ts_table *table, const char *stops)
{
    for (int depth = 0; table->token.kind != RC_TS_END; advance(table)) {
        const char *at = table->token.start;
        const bool in_arrow = at[0] == '=' ? at[1] == '>' : at[0] == '>' && at[-1] == '=';
        const char mark = table->token.kind == RC_TS_MARK && !in_arrow ? *at : ' ';
        if (depth <= 0 && strchr(stops, mark))
            return;
        depth += (strchr("<{([", mark) != NULL) - (strchr(">})]", mark) != NULL);
    }
}

/* Up to the "{" of an object literal, bare or inside Object.freeze( ). */
static rc_status find_brace(ts_table *table, bool *frozen, rc_error *err)
{
    *frozen = accept(table, "Object") && accept(table, ".") && accept(table, "freeze");
    if (*frozen) {
        skip_type(table, "(");
        advance(table);
    }
    return rc_ts_is(table->token, "{") ? RC_OK : fail_expected(table, "an object literal", err);
}

static rc_status read_key(char key[RC_NAME_SIZE], ts_table *table, rc_error *err)
{
    if (table->token.kind != RC_TS_WORD && table->token.kind != RC_TS_STRING)
        return fail_expected(table, "a name", err);
    key[0] = '\0';
    rc_ts_append_text(key, RC_NAME_SIZE, table->token);
    advance(table);
    return accept(table, ":") ? RC_OK : fail_expected(table, "\":\"", err);
}

static rc_status end_member(ts_table *table, rc_error *err)
{
    return accept(table, ",") || rc_ts_is(table->token, "}")
               ? RC_OK
               : fail_expected(table, "\",\" or \"}\" after a literal value", err);
}

static rc_status read_number(double *out, span *where, ts_table *table, double low, double high,
                             rc_error *err)
{
    where->start = table->token.start;
    const bool negative = !accept(table, "+") && accept(table, "-");
    char digits[64] = "";
    rc_ts_append_text(digits, sizeof digits, table->token);
    if (table->token.kind != RC_TS_NUMBER || !rc_text_number(out, digits))
        return fail_expected(table, "a literal number", err);
    *out = negative ? -*out : *out;
    if (*out < low || *out > high) {
        rc_error_set(err, "%g is outside %g to %g", *out, low, high);
        return locate(table, err);
    }
    advance(table);
    where->end = table->taken_end;
    return RC_OK;
}

static rc_status read_gains(ts_table *table, rc_error *err)
{
    bool frozen;
    RC_TRY(find_brace(table, &frozen, err));
    table->fields[GAINS].start = table->token.start;
    for (advance(table); !accept(table, "}");) {
        char name[RC_NAME_SIZE];
        size_t light;
        table->last_gain_start = table->token.start;
        RC_TRY(read_key(name, table, err));
        if (rc_table_find_light(&light, &table->lights, name, err) != RC_OK)
            return locate(table, err);
        if (table->gains[light].start)
            return fail_expected(table, "one gain for each light", err);
        RC_TRY(
            read_number(&table->calibration.gains[light], &table->gains[light], table, 0, RC_MAX_GAIN, err));
        table->last_gain_end = table->taken_end;
        RC_TRY(end_member(table, err));
    }
    table->fields[GAINS].end = table->taken_end;
    if (frozen) {
        skip_type(table, ")");
        advance(table);
    }
    if (accept(table, "as") || accept(table, "satisfies"))
        skip_type(table, ",}");
    return RC_OK;
}

static rc_status read_fitted(ts_table *table, rc_error *err)
{
    table->fields[FITTED].start = table->token.start;
    do {
        if (table->token.kind != RC_TS_STRING)
            return fail_expected(table, "a literal string", err);
        rc_ts_append_text(table->calibration.fitted, sizeof table->calibration.fitted, table->token);
        advance(table);
        table->fields[FITTED].end = table->taken_end;
    } while (accept(table, "+"));
    return RC_OK;
}

static rc_status read_field(ts_table *table, rc_error *err)
{
    char name[RC_NAME_SIZE];
    int field;
    RC_TRY(read_key(name, table, err));
    if (rc_text_choose(&field, name, FIELD_NAMES, "field", err) != RC_OK)
        return locate(table, err);
    if (table->fields[field].start)
        return fail_expected(table, "each field once", err);
    if (field == EXPOSURE)
        return read_number(&table->calibration.exposure, &table->fields[field], table, RC_MIN_EXPOSURE,
                           RC_MAX_EXPOSURE, err);
    if (field == YAW_OFFSET)
        return read_number(&table->calibration.yaw_offset_deg, &table->fields[field], table, -360, 360, err);
    return field == GAINS ? read_gains(table, err) : read_fitted(table, err);
}

static bool declares_table(rc_ts_token token)
{
    return rc_ts_is(token, "const") && rc_ts_is(rc_ts_next(token), "CREATOR_CALIBRATION");
}

/* False at the end of the source. */
static bool find_declaration(ts_table *table)
{
    while (table->token.kind != RC_TS_END && !declares_table(table->token)) {
        if (!table->whole.end && !rc_ts_is(table->token, "export"))
            table->whole.start = table->token.end;
        advance(table);
    }
    return table->token.kind != RC_TS_END;
}

rc_status rc_ts_table_parse(ts_table *table, const rc_bytes *source, const char *path, const rc_rig *rig,
                            rc_error *err)
{
    if (strlen(source->data) != source->size)
        return rc_fail(err, RC_ERR_FORMAT, "%s: not UTF-8 text (UTF-16?); save it as UTF-8", path);
    *table = (ts_table){.path = path,
                        .source = source->data,
                        .lights = rc_table_lights_of(rig),
                        .whole.start = source->data,
                        .token = rc_ts_first(source->data),
                        .calibration = rc_calibration_none()};
    if (!find_declaration(table))
        return rc_fail(err, RC_ERR_FORMAT, "%s: has no \"const CREATOR_CALIBRATION\"", path);
    skip_type(table, "=");
    advance(table);
    bool frozen;
    RC_TRY(find_brace(table, &frozen, err));
    for (advance(table); !rc_ts_is(table->token, "}");) {
        RC_TRY(read_field(table, err));
        RC_TRY(end_member(table, err));
    }
    table->whole.end = table->token.end;
    for (int field = 0; field < FIELD_COUNT; field++)
        if (!table->fields[field].start)
            return fail_expected(table, FIELD_NAMES[field], err);
    if (!find_declaration(table))
        return RC_OK;
    rc_error_set(err, "a second CREATOR_CALIBRATION; keep only the one that the Studio uses");
    return locate(table, err);
}

rc_status rc_calibration_read_ts(rc_calibration *out, const rc_rig *rig, const char *path, rc_error *err)
{
    rc_bytes source;
    RC_TRY(rc_file_read(&source, path, RC_MAX_JSON_BYTES, err));
    ts_table table;
    const rc_status status = rc_ts_table_parse(&table, &source, path, rig, err);
    if (status == RC_OK)
        *out = table.calibration;
    rc_bytes_free(&source);
    return status;
}

rc_status rc_calibration_check_replaceable(const char *path, rc_error *err)
{
    rc_bytes source;
    if (!rc_path_exists(path) || rc_file_peek(&source, path, RC_MAX_JSON_BYTES, err) != RC_OK)
        return RC_OK; /* writing it will say what is wrong */
    size_t tables = 0, others = 0;
    for (rc_ts_token token = rc_ts_first(source.data); token.kind != RC_TS_END; token = rc_ts_next(token)) {
        const bool is_table = declares_table(token);
        tables += is_table;
        others += !is_table && (rc_ts_is(token, "const") || rc_ts_is(token, "function") ||
                                rc_ts_is(token, "import") || rc_ts_is(token, "class"));
    }
    rc_bytes_free(&source);
    if (tables > 0 && others > 0)
        return rc_fail(
            err, RC_ERR_USAGE,
            "%s: holds other code besides CREATOR_CALIBRATION; --update changes the table and keeps the rest",
            path);
    return RC_OK;
}
