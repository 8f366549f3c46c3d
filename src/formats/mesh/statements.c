#include "formats/mesh/statements.h"

#include "formats/decimal.h"
#include <string.h>

rc_status rc_statements_open(rc_statements *out, rc_bytes text, const char *path, rc_error *err)
{
    const size_t mark = strncmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *out = (rc_statements){.path = path, .next = text.data + mark, .end = text.data + text.size};
    if (memchr(text.data, '\0', text.size))
        return rc_fail(err, RC_ERR_FORMAT, "%s: the file is UTF-16 or is not text; save it as UTF-8", path);
    if (!strchr(text.data, '\n')) /* lines may end in a carriage return alone */
        for (char *at = text.data; (at = strchr(at, '\r'));)
            *at = '\n';
    return RC_OK;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static char *skip_blanks(char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

char *rc_statements_word(char **text)
{
    char *word = *text, *end = word;
    while (*end && !is_blank(*end))
        end++;
    *text = skip_blanks(end);
    *end = '\0';
    return word;
}

bool rc_statements_number(double *out, rc_statements *statements)
{
    char *start = statements->arguments;
    double number;
    char *end = start + (rc_decimal_read(&number, start) - start);
    if (end != start && *end == ',' && rc_is_digit(end[1])) {
        *end = '.';
        end = start + (rc_decimal_read(&number, start) - start);
    }
    if (end == start || (*end && *end != '#' && !is_blank(*end)))
        return false;
    statements->arguments = skip_blanks(end);
    *out = number;
    return true;
}

/* Ends the line that starts at `start`, joined to the next wherever it ends in a backslash. */
static void cut_line(rc_statements *statements, char *start)
{
    for (char *from = start;; from = statements->next) {
        char *newline = memchr(from, '\n', (size_t)(statements->end - from)),
             *end = newline ? newline : statements->end;
        statements->next = newline ? newline + 1 : end;
        statements->line++;
        while (end > from && is_blank(end[-1]))
            end--;
        if (!newline || *start == '#' || end == from || end[-1] != '\\') {
            *end = '\0';
            return;
        }
        memset(end - 1, ' ', (size_t)(newline - end) + 2);
    }
}

bool rc_statements_next(rc_statements *statements)
{
    while (statements->next < statements->end) {
        char *start = skip_blanks(statements->next);
        cut_line(statements, start);
        if (*start && *start != '#') {
            statements->arguments = start;
            statements->keyword = rc_statements_word(&statements->arguments);
            return true;
        }
    }
    return false;
}
