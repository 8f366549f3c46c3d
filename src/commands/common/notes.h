/* Remarks on a result, worded once for the terminal and for JSON. */
#pragma once

#include "commands/common/frame_comparison.h"
#include "formats/json/json_writer.h"
#include "output/rows.h"

/* Each remark goes into the array open in `json` or, when that is NULL, onto a line of `sink`. */
typedef struct {
    const rc_sink *sink;
    rc_json_writer *json;
} rc_notes;

void rc_notes_add(const rc_notes *notes, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A remark for each JPEG. Returns whether there was one. */
bool rc_notes_add_lossy(const rc_notes *notes, const rc_frame_comparison *comparison);
