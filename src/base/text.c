#include "base/text.h"

#include <ctype.h>
#include <rigcal/geometry.h>
#include <stdlib.h>
#include <string.h>

bool rc_text_starts_with(const char *text, const char *prefix)
{
    while (*prefix && tolower((unsigned char)*text) == tolower((unsigned char)*prefix))
        text++, prefix++;
    return !*prefix;
}

bool rc_text_equal(const char *a, const char *b)
{
    return rc_text_starts_with(a, b) && !a[strlen(b)];
}

bool rc_text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && rc_text_equal(text + length - tail, suffix);
}

/* Moves both past one character, if the pattern's first item, which is no star, takes it. */
static bool take_one(const char **text, const char **pattern)
{
    const char *item = *pattern, *close = *item == '[' ? strchr(item, ']') : NULL;
    bool taken = *item == '?' || (!close && *item == **text);
    for (const char *at = item + 1; close && at < close; at++) {
        const bool is_range = at[1] == '-' && at + 2 < close;
        taken = taken || (at[0] <= **text && **text <= at[is_range ? 2 : 0]);
        at += is_range ? 2 : 0;
    }
    if (!taken)
        return false;
    *pattern = (close ? close : item) + 1;
    do
        ++*text;
    while (*item == '?' && (**text & 0xc0) == 0x80); /* the rest of a UTF-8 sequence */
    return true;
}

bool rc_text_matches(const char *text, const char *pattern)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!take_one(&text, &pattern)) {
            if (!after_star)
                return false;
            pattern = after_star;
            text = ++star_end;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

enum { COMPARED_LETTERS = 63 };

/* Levenshtein distance over the first COMPARED_LETTERS of each. */
static int edit_distance(const char *a, const char *b)
{
    const int b_length = (int)strnlen(b, COMPARED_LETTERS);
    int row[COMPARED_LETTERS + 1] = {0};
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 0; i < COMPARED_LETTERS && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            const int replaced =
                diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = rc_min_int(replaced, rc_min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

void rc_error_suggest(rc_error *err, const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    int least = 3 + (int)strnlen(typed, COMPARED_LETTERS) / 6; /* two slips, and more in long names */
    for (const char *const *name = names; *name; name++) {
        const int distance = edit_distance(typed, *name);
        if (distance < least && distance < (int)strlen(*name)) {
            least = distance;
            nearest = *name;
        }
    }
    if (nearest) {
        rc_error_set(err, "%s; did you mean \"%s\"?", err->message, nearest);
        return;
    }
    for (const char *const *name = names; *name; name++)
        rc_error_set(err, "%s%s%s", err->message, name == names ? "; expected one of " : ", ", *name);
}

rc_status rc_text_choose(int *index, const char *typed, const char *const *names, const char *what,
                         rc_error *err)
{
    for (int i = 0; names[i]; i++)
        if (rc_text_equal(typed, names[i])) {
            *index = i;
            return RC_OK;
        }
    rc_error_set(err, "unknown %s \"%.200s\"", what, typed);
    rc_error_suggest(err, typed, names);
    return RC_ERR_USAGE;
}

bool rc_text_number(double *out, const char *text)
{
    char *end;
    *out = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*out);
}

int rc_text_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
