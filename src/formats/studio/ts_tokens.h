/* Enough of TypeScript's lexical grammar to find one constant in a source file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { RC_TS_END, RC_TS_WORD, RC_TS_NUMBER, RC_TS_STRING, RC_TS_REGEX, RC_TS_MARK } rc_ts_kind;

/* Bytes [start, end) of the source. Comments and white space are not tokens; a mark is one character. */
typedef struct {
    rc_ts_kind kind;
    const char *start, *end;
} rc_ts_token;

/* `source` ends with a terminator. */
rc_ts_token rc_ts_first(const char *source);
rc_ts_token rc_ts_next(rc_ts_token token);
bool rc_ts_is(rc_ts_token token, const char *text);
/* Appends a word, or a string without its quotes and escapes, to `out`; cuts what does not fit. */
void rc_ts_append_text(char *out, size_t size, rc_ts_token token);
