/* A refit, for a terminal or as JSON. The caller checks the stream. */
#pragma once

#include "os/file.h"
#include "output/rows.h"
#include <rigcal/report.h>

/* `comparison` may be NULL. */
rc_status rc_fit_write_tables(const rc_sink *sink, const rc_refit *refit, const rc_comparison *comparison,
                              rc_error *err);

/* With `hashes`, it is the record from which a run can be repeated. */
void rc_fit_write_json(FILE *stream, const rc_refit *refit, const rc_comparison *comparison,
                       const rc_sha256 *hashes);

typedef struct {
    char text[RC_NAME_SIZE];
} rc_row_name;

/* Such as "fills R/G". */
rc_row_name rc_colour_row_name(int group, bool blue);
