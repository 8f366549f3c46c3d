/* The lines of an OBJ or MTL file: a keyword, then its arguments. */
#pragma once

#include "os/file.h"

typedef struct {
    const char *path;
    char *next, *end;          /* the unread text, which is cut up in place */
    size_t line;               /* of the statement, from 1 */
    char *keyword, *arguments; /* without the blanks around them */
} rc_statements;

/* Refuses text that is not UTF-8 or the like. */
rc_status rc_statements_open(rc_statements *out, rc_bytes text, const char *path, rc_error *err);
/* Moves to the next line that is neither blank nor a comment. False at the end. */
bool rc_statements_next(rc_statements *statements);
/* Cuts the first word from *text, and returns it; empty at the end. */
char *rc_statements_word(char **text);
/* Cuts a number from the arguments, if one comes next. A decimal comma is read as a point. */
bool rc_statements_number(double *out, rc_statements *statements);

#define rc_statements_fail(at, err, ...)                                                                     \
    (rc_error_set(err, __VA_ARGS__), rc_error_prefix(err, "%s:%zu", (at)->path, (at)->line), RC_ERR_FORMAT)
