/* Comments on CREATOR_CALIBRATION that an update makes untrue. */
#include "formats/studio/ts_table.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COMMENTS = 32, MOST_QUOTED = 160 };

/* Part of a word, a date or a version, and no number by itself. A times sign may be written as x. */
static bool is_glued(const char *start, const char *end, span line)
{
    const unsigned char before = start > line.start ? (unsigned char)start[-1] : ' ';
    const bool dash_before = before == '-' && start - 1 > line.start && isalnum((unsigned char)start[-2]);
    return (isalnum(before) && before != 'x') || before == '_' || before == '.' || dash_before ||
           (*end && strchr("-./", *end) && isdigit((unsigned char)end[1]));
}

/* Signs are left out, since a comment may say "to the right" in their place. */
static bool quotes(span line, double value)
{
    for (const char *at = line.start; at < line.end; at++) {
        if (!isdigit((unsigned char)*at))
            continue;
        char *end;
        const double number = strtod(at, &end);
        if (number == fabs(value) && !is_glued(at, end, line))
            return true;
        at = end - 1;
    }
    return false;
}

static bool is_stale(rc_stale_comment *out, span line, const ts_table *table,
                     const rc_calibration *calibration)
{
    const rc_calibration *old = &table->calibration;
    for (size_t i = 0; i < table->lights.count; i++)
        if (table->gains[i].start && old->gains[i] != calibration->gains[i] && quotes(line, old->gains[i])) {
            *out = (rc_stale_comment){.name = table->lights.names[i], .value = old->gains[i]};
            return true;
        }
    *out = (rc_stale_comment){.name = "yawOffset", .value = old->yaw_offset_deg};
    if (old->yaw_offset_deg != calibration->yaw_offset_deg && quotes(line, out->value))
        return true;
    *out = (rc_stale_comment){.name = "exposure", .value = old->exposure};
    return old->exposure != calibration->exposure && quotes(line, out->value);
}

static rc_status search(rc_stale_comment *out, size_t *count, rc_arena *arena, const ts_table *table,
                        const rc_calibration *calibration, rc_error *err)
{
    /* All that lies between two tokens is white space and comments. */
    const char *at = table->source;
    for (rc_ts_token token = rc_ts_first(at); token.start < table->whole.end; token = rc_ts_next(token)) {
        while (at >= table->whole.start && at < token.start && *count < MOST_COMMENTS) {
            at += strspn(at, " \t\r\n");
            const char *line_end = at + strcspn(at, "\r\n");
            const span line = {at, line_end < token.start ? line_end : token.start};
            if (is_stale(&out[*count], line, table, calibration)) {
                out[*count].text =
                    rc_arena_printf(arena, "%.*s", (int)rc_min((double)(line.end - at), MOST_QUOTED), at);
                if (!out[(*count)++].text)
                    return rc_fail_memory(err);
            }
            at = line.end;
        }
        at = token.end;
    }
    return RC_OK;
}

rc_status rc_calibration_stale_comments(rc_stale_comment **out, size_t *count, rc_arena *arena,
                                        const char *path, const rc_rig *rig,
                                        const rc_calibration *calibration, rc_error *err)
{
    *count = 0;
    RC_ALLOC(*out, arena, MOST_COMMENTS, err);
    rc_bytes source;
    RC_TRY(rc_file_read(&source, path, RC_MAX_JSON_BYTES, err));
    ts_table table;
    rc_status status = rc_ts_table_parse(&table, &source, path, rig, err);
    if (status == RC_OK)
        status = search(*out, count, arena, &table, calibration, err);
    rc_bytes_free(&source);
    return status;
}
