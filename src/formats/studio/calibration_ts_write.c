/* Writing CREATOR_CALIBRATION as TypeScript: alone, or into the source that holds it. */
#include "formats/json/json_writer.h"
#include "formats/studio/ts_table.h"
#include "os/path.h"
#include <ctype.h>
#include <string.h>

/* A JSON string or number is a TypeScript one too. */
static void write_string(FILE *stream, const char *text)
{
    rc_json_put_string(&(rc_json_writer){.stream = stream}, NULL, text);
}

static void write_number(FILE *stream, double value)
{
    rc_json_put_number(&(rc_json_writer){.stream = stream}, NULL, value);
}

static void write_gain(FILE *stream, const char *name, double gain)
{
    bool is_identifier = !isdigit((unsigned char)name[0]);
    for (const char *c = name; *c; c++)
        is_identifier = is_identifier && (isalnum((unsigned char)*c) || *c == '_');
    if (is_identifier)
        fputs(name, stream);
    else
        write_string(stream, name);
    fputs(": ", stream);
    write_number(stream, gain);
}

void rc_calibration_write_ts(FILE *stream, const rc_rig *rig, const rc_calibration *calibration)
{
    fputs("export const CREATOR_CALIBRATION: Readonly<{\n"
          "  fitted: string;\n  gains: Readonly<Record<string, number>>;\n  exposure: number;\n  yawOffset: "
          "number;\n"
          "}> = Object.freeze({\n  fitted: ",
          stream);
    write_string(stream, calibration->fitted);
    fputs(",\n  gains: Object.freeze({\n", stream);
    const rc_table_lights lights = rc_table_lights_of(rig);
    for (size_t i = 0; i < lights.count; i++)
        if (calibration->gains[i] != 1) {
            fputs("    ", stream);
            write_gain(stream, lights.names[i], calibration->gains[i]);
            fputs(",\n", stream);
        }
    fputs("  }),\n  exposure: ", stream);
    write_number(stream, calibration->exposure);
    fputs(",\n  yawOffset: ", stream);
    write_number(stream, calibration->yaw_offset_deg);
    fputs(",\n});\n", stream);
}

/* Where and how the lights that the table does not name yet go in. */
typedef struct {
    const char *comma_at; /* where the last gain needs a comma, or NULL */
    const char *at, *gap;
    int gap_length;
    bool comma_ends; /* the last of them has a comma too */
} insertion;

/* After the last gain, spaced as that one is. A comment that ends its line stays with it. */
static insertion plan_insertion(const ts_table *table)
{
    const char *end = table->last_gain_end;
    if (!end)
        return (insertion){.at = table->fields[GAINS].start + 1, .gap = " ", .gap_length = 1};
    insertion plan = {.comma_at = end, .at = end, .gap = table->last_gain_start};
    for (; strchr(" \t\r\n", plan.gap[-1]); plan.gap_length++)
        plan.gap--;
    const char *comment = end + strspn(end, " \t,");
    if (strncmp(comment, "//", 2) == 0 && memchr(plan.gap, '\n', (size_t)plan.gap_length)) {
        plan.at = comment + strcspn(comment, "\r\n");
        plan.comma_ends = memchr(end, ',', (size_t)(comment - end)) != NULL;
        plan.comma_at = plan.comma_ends ? NULL : end;
    }
    return plan;
}

static void write_new_gains(FILE *stream, const char *at, const insertion *plan, const ts_table *table,
                            const rc_calibration *calibration)
{
    bool follows = false;
    for (size_t i = 0; i < table->lights.count; i++) {
        if (table->gains[i].start || calibration->gains[i] == 1)
            continue;
        if (follows ? at == plan->at : at == plan->comma_at)
            fputc(',', stream);
        if (at == plan->at) {
            fprintf(stream, "%.*s", plan->gap_length, plan->gap);
            write_gain(stream, table->lights.names[i], calibration->gains[i]);
        }
        follows = true;
    }
    if (follows && at == plan->at && plan->comma_ends)
        fputc(',', stream);
}

/* If the value at `at` is one to replace, writes the new one and returns where the old one ends. */
static const char *replace_value(FILE *stream, const char *at, const ts_table *table,
                                 const rc_calibration *calibration)
{
    if (at == table->fields[FITTED].start) {
        write_string(stream, calibration->fitted);
        return table->fields[FITTED].end;
    }
    const rc_calibration *old = &table->calibration;
    if (at == table->fields[EXPOSURE].start && calibration->exposure != old->exposure) {
        write_number(stream, calibration->exposure);
        return table->fields[EXPOSURE].end;
    }
    if (at == table->fields[YAW_OFFSET].start && calibration->yaw_offset_deg != old->yaw_offset_deg) {
        write_number(stream, calibration->yaw_offset_deg);
        return table->fields[YAW_OFFSET].end;
    }
    for (size_t i = 0; i < table->lights.count; i++)
        if (at == table->gains[i].start && calibration->gains[i] != old->gains[i]) {
            write_number(stream, calibration->gains[i]);
            return table->gains[i].end;
        }
    return NULL;
}

static void write_updated(FILE *stream, const ts_table *table, const rc_calibration *calibration)
{
    const insertion plan = plan_insertion(table);
    for (const char *at = table->source; *at;) {
        if (at == plan.at || at == plan.comma_at)
            write_new_gains(stream, at, &plan, table, calibration);
        const char *past = replace_value(stream, at, table, calibration);
        if (past)
            at = past;
        else
            fputc(*at++, stream);
    }
}

rc_status rc_calibration_update_ts(rc_output *output, const char *path, const rc_rig *rig,
                                   const rc_calibration *calibration, rc_error *err)
{
    *output = (rc_output){0};
    rc_path found;
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    rc_bytes source;
    RC_TRY(rc_file_read(&source, found.text, RC_MAX_JSON_BYTES, err));
    ts_table table;
    rc_status status = rc_ts_table_parse(&table, &source, path, rig, err);
    if (status == RC_OK)
        status = rc_output_open_in_place(output, found.text, err);
    if (status == RC_OK)
        write_updated(output->stream, &table, calibration);
    rc_bytes_free(&source);
    return status;
}
