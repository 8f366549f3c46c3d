/* The files that a fit writes, and the one rule for when a table is among them. */
#pragma once

#include "commands/fit/update.h"
#include <rigcal/report.h>

/* Each may be NULL. */
typedef struct {
    const char *output; /* .ts or .json */
    const char *update; /* a .ts file, or a checkout of the Studio */
    const char *report;
} rc_fit_paths;

typedef struct {
    rc_fit_paths written;
    rc_table_update update;
    const char *withheld; /* why a table that was asked for is not among them, or NULL */
} rc_fit_files;

/* What can be told before the fit. */
rc_status rc_fit_paths_check(const rc_fit_paths *paths, rc_error *err);
/* All of them or none. `comparison` may be NULL. *out borrows from the other arguments. */
rc_status rc_fit_files_write(rc_fit_files *out, rc_arena *arena, const rc_fit_paths *paths, rc_refit *refit,
                             const rc_comparison *comparison, rc_error *err);
