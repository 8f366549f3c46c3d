/* Names that people type. Comparisons ignore the case of ASCII letters. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stddef.h>

bool rc_text_equal(const char *a, const char *b);
bool rc_text_starts_with(const char *text, const char *prefix);
bool rc_text_ends_with(const char *text, const char *suffix);
/* A shell pattern, with *, ? and [a-z]. Here letter case counts. */
bool rc_text_matches(const char *text, const char *pattern);
/* For qsort on an array of strings: the order of their bytes. */
int rc_text_order(const void *a, const void *b);

/* Returns `status`, with "<place>: " put before the message if it is a failure. */
static inline rc_status rc_error_at(const char *place, rc_status status, rc_error *err)
{
    if (status != RC_OK)
        rc_error_prefix(err, "%s", place);
    return status;
}

/* Ends the message in `err` with the name nearest to `typed` ("; did you mean ...?"), or with the list
 * when none is near. `names` ends with NULL. */
void rc_error_suggest(rc_error *err, const char *typed, const char *const *names);

/* Finds `typed` in `names`, which ends with NULL, or fails with "unknown <what> ..." and a suggestion. */
rc_status rc_text_choose(int *index, const char *typed, const char *const *names, const char *what,
                         rc_error *err);

/* All of `text` as a finite number. */
bool rc_text_number(double *out, const char *text);
