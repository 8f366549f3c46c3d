#include "formats/studio/ts_tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* White space to TypeScript, and common in code that was pasted from a web page. */
static bool is_no_break_space(const char *at)
{
    return strncmp(at, "\xc2\xa0", 2) == 0;
}

static bool is_in_word(const char *at)
{
    return isalnum((unsigned char)*at) || *at == '_' || *at == '$' ||
           ((*at & 0x80) && !is_no_break_space(at));
}

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (is_no_break_space(at)) {
            at += 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            at = close ? close + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* Past a string or regular expression, which stop at the end of their line. */
static const char *skip_quoted(const char *at)
{
    const char quote = *at++;
    for (bool in_class = false; *at && (*at != quote || in_class) && *at != '\n'; at++) {
        if (quote == '/' && (*at == '[' || *at == ']'))
            in_class = *at == '[';
        at += at[0] == '\\' && at[1];
    }
    return at + (*at == quote);
}

static rc_ts_token next_token(rc_ts_token token, int nesting);

/* Past a template, whose ${...} hold code, and so perhaps other templates. */
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_TEMPLATE bounds it
static const char *skip_template(const char *at, int nesting)
{
    enum { DEEPEST_TEMPLATE = 32 };
    for (at++; *at && *at != '`';) {
        if (at[0] != '$' || at[1] != '{' || nesting == DEEPEST_TEMPLATE) {
            at += 1 + (at[0] == '\\' && at[1]);
            continue;
        }
        rc_ts_token token = {RC_TS_MARK, at + 1, at + 2};
        for (int depth = 1; depth > 0 && token.kind != RC_TS_END;) {
            token = next_token(token, nesting + 1);
            depth += rc_ts_is(token, "{") - rc_ts_is(token, "}");
        }
        at = token.end;
    }
    return at + (*at == '`');
}

rc_ts_token rc_ts_first(const char *source)
{
    const char *start = source + (strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    return rc_ts_next((rc_ts_token){RC_TS_END, start, start});
}

rc_ts_token rc_ts_next(rc_ts_token token)
{
    return next_token(token, 0);
}

// NOLINTNEXTLINE(misc-no-recursion): see skip_template
static rc_ts_token next_token(rc_ts_token token, int nesting)
{
    const char *start = skip_blanks(token.end), *end = start;
    /* A slash divides after a value, and starts a regular expression anywhere else. */
    const bool after_value =
        token.kind == RC_TS_MARK ? strchr(")]}", *token.start) != NULL : !rc_ts_is(token, "return");
    if (!*start)
        return (rc_ts_token){RC_TS_END, start, end};
    if (*start == '`')
        return (rc_ts_token){RC_TS_STRING, start, skip_template(start, nesting)};
    if (strchr("\"'", *start) || (*start == '/' && !after_value))
        return (rc_ts_token){*start == '/' ? RC_TS_REGEX : RC_TS_STRING, start, skip_quoted(start)};
    if (isdigit((unsigned char)start[*start == '.'])) {
        while (is_in_word(end) || *end == '.' ||
               ((*end == '-' || *end == '+') && tolower((unsigned char)end[-1]) == 'e'))
            end++;
        return (rc_ts_token){RC_TS_NUMBER, start, end};
    }
    while (is_in_word(end))
        end++;
    return end > start ? (rc_ts_token){RC_TS_WORD, start, end} : (rc_ts_token){RC_TS_MARK, start, start + 1};
}

bool rc_ts_is(rc_ts_token token, const char *text)
{
    const size_t length = (size_t)(token.end - token.start);
    return strlen(text) == length && memcmp(token.start, text, length) == 0;
}

void rc_ts_append_text(char *out, size_t size, rc_ts_token token)
{
    const bool quoted = token.kind == RC_TS_STRING;
    size_t used = strlen(out);
    for (const char *at = token.start + quoted; at < token.end - quoted && used + 1 < size; at++) {
        char c = *at;
        if (c == '\\' && token.end - at > 6 && strncmp(at, "\\u00", 4) == 0 && at[4] < '8') {
            c = (char)strtol((const char[]){at[4], at[5], '\0'}, NULL, 16);
            at += 5;
        } else if (c == '\\') {
            c = strchr("nrt", *++at) ? ' ' : *at;
        }
        out[used++] = c;
    }
    out[used] = '\0';
}
