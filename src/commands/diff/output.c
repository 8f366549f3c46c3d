#include "commands/diff/output.h"

#include "formats/json/calibration_json.h"

/* The second over the first: of luminance, R/G and B/G. */
static rc_vec3 ratios(const rc_region_change *change)
{
    const rc_linear_rgb a = change->from, b = change->to;
    return (rc_vec3){rc_linear_luminance(b) / rc_linear_luminance(a), b.r * a.g / (b.g * a.r),
                     b.b * a.g / (b.g * a.b)};
}

static void write_json(FILE *stream, const rc_diff *diff)
{
    rc_json_writer json = {.stream = stream};
    rc_json_begin_object(&json, NULL);
    for (int second = 0; second < 2; second++) {
        rc_json_begin_object(&json, second ? "b" : "a");
        rc_json_put_calibration(&json, &diff->rig, second ? &diff->to : &diff->from);
        rc_json_end_object(&json);
    }
    rc_json_begin_array(&json, "regions");
    for (const rc_region_change *change = diff->regions; change < diff->regions + diff->region_count;
         change++) {
        rc_json_begin_object(&json, NULL);
        rc_json_put_string(&json, "capture", change->capture);
        rc_json_put_string(&json, "region", change->region);
        rc_json_put_vec3(&json, "a", (rc_vec3){change->from.r, change->from.g, change->from.b});
        rc_json_put_vec3(&json, "b", (rc_vec3){change->to.r, change->to.g, change->to.b});
        rc_json_put_number(&json, "luminance_ratio", ratios(change).x);
        rc_json_end_object(&json);
    }
    rc_json_end_array(&json);
    rc_json_end_object(&json);
}

static void add_value(rc_rows *rows, const char *name, double a, double b, double exposure_ratio)
{
    rc_rows_add(rows, (const rc_value[]){{.text = name},
                                         {.numbers = {a}},
                                         {.numbers = {b}, .tone = a == b ? RC_TONE_PLAIN : RC_TONE_HEADING},
                                         {.numbers = {100 * (b / a * exposure_ratio - 1)}}});
}

static rc_status write_values(const rc_sink *sink, const rc_diff *diff, rc_error *err)
{
    static const rc_column columns[] = {{.name = "value"},
                                        {"A", RC_COLUMN_NUMBER, .decimals = 3},
                                        {"B", RC_COLUMN_NUMBER, .decimals = 3},
                                        {"light change %", RC_COLUMN_NUMBER, .decimals = 1}};
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    const rc_calibration *a = &diff->from, *b = &diff->to;
    for (size_t l = 0; l < diff->rig.light_count; l++)
        if (a->gains[l] != 1 || b->gains[l] != 1)
            add_value(rows, diff->rig.lights[l].name, a->gains[l], b->gains[l], b->exposure / a->exposure);
    add_value(rows, "exposure", a->exposure, b->exposure, 1);
    add_value(rows, "yawOffset", a->yaw_offset_deg, b->yaw_offset_deg, NAN);
    rc_rows_close(rows);
    return RC_OK;
}

rc_status rc_diff_write(const rc_sink *sink, const rc_diff *diff, rc_error *err)
{
    if (sink->format == RC_FORMAT_JSON) {
        write_json(sink->stream, diff);
        return RC_OK;
    }
    RC_TRY(write_values(sink, diff, err));
    rc_sink_print(sink, RC_TONE_PLAIN, "\nScene-linear luminance, and its change from A to B:\n");
    static const rc_column columns[] = {
        {.name = "capture"},
        {.name = "region"},
        {"A", RC_COLUMN_NUMBER, .decimals = 4},
        {"B", RC_COLUMN_NUMBER, .decimals = 4},
        {"change %", RC_COLUMN_NUMBER, .decimals = 1},
        {"R/G %", RC_COLUMN_NUMBER, .decimals = 1},
        {"B/G %", RC_COLUMN_NUMBER, .decimals = 1},
    };
    rc_rows *rows;
    RC_TRY(rc_rows_open(&rows, sink, columns, RC_COUNT(columns), false, err));
    for (const rc_region_change *change = diff->regions; change < diff->regions + diff->region_count;
         change++) {
        const rc_vec3 ratio = ratios(change);
        rc_rows_add(rows, (const rc_value[]){{.text = change->capture},
                                             {.text = change->region},
                                             {.numbers = {rc_linear_luminance(change->from)}},
                                             {.numbers = {rc_linear_luminance(change->to)}},
                                             {.numbers = {100 * (ratio.x - 1)}},
                                             {.numbers = {100 * (ratio.y - 1)}},
                                             {.numbers = {100 * (ratio.z - 1)}}});
    }
    rc_rows_close(rows);
    return RC_OK;
}
