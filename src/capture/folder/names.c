#include "capture/folder/names.h"

#include "base/text.h"
#include "os/path.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define GAPS " -_."
static const char GAME_TITLE[] = "Cyberpunk2077";
static const char *const VARIANT_WORDS[] = {"", " Before", " After", " Overlay"};

bool rc_name_has_word(const char *text, const char *word)
{
    for (const char *at = text; *at; at++)
        if (rc_text_starts_with(at, word) && (at == text || !isalpha((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

size_t rc_name_stem_length(const char *path)
{
    const char *dot = strrchr(rc_path_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

bool rc_name_same_folder(const char *a, const char *b)
{
    const size_t length = (size_t)(rc_path_name(a) - a);
    return (size_t)(rc_path_name(b) - b) == length && strncmp(a, b, length) == 0;
}

rc_shot_variant rc_name_variant(const char *path)
{
    const size_t stem = rc_name_stem_length(path);
    for (rc_shot_variant variant = RC_SHOT_BEFORE; variant <= RC_SHOT_OVERLAY; variant++) {
        const size_t length = strlen(VARIANT_WORDS[variant]);
        if (stem > length && rc_text_starts_with(path + stem - length, VARIANT_WORDS[variant]))
            return variant;
    }
    return RC_SHOT_PLAIN;
}

static size_t length_before_variant(const char *path)
{
    return rc_name_stem_length(path) - strlen(VARIANT_WORDS[rc_name_variant(path)]);
}

/* Up to the seconds of a name that ends like 21-04-11_512. */
static size_t moment_length(const char *path)
{
    const size_t length = length_before_variant(path);
    const bool timed = length > 7 && path[length - 7] == '-' && path[length - 4] == '_' &&
                       strspn(path + length - 3, DIGITS) == 3;
    return timed ? length - 4 : length;
}

bool rc_name_same_moment(const char *a, const char *b)
{
    return moment_length(a) == moment_length(b) && strncmp(a, b, moment_length(a)) == 0;
}

bool rc_name_is_screenshot(const char *path)
{
    enum { STEAM_DIGITS = 7 }; /* the game's number, or the longer date and time */
    const char *name = rc_path_name(path);
    return rc_text_starts_with(name, "Cyberpunk") || rc_text_starts_with(name, "photomode") ||
           rc_text_starts_with(name, "screenshot") || rc_name_has_word(name, "game") ||
           strspn(name, DIGITS) >= STEAM_DIGITS;
}

/* The last part of the first `length` bytes of `path`, without `word` at either end. Where only a number is
 * left, the folder above gives the name instead. */
// NOLINTNEXTLINE(misc-no-recursion): the path gets shorter
static void derive(char name[RC_NAME_SIZE], const char *path, size_t length, const char *word)
{
    size_t from = length;
    while (from > 0 && path[from - 1] != '/')
        from--;
    size_t kept = (size_t)rc_min((double)(length - from), RC_NAME_SIZE - 8);
    while (kept > 0 && ((unsigned char)path[from + kept] & 0xc0) == 0x80) /* not within a UTF-8 character */
        kept--;
    char part[RC_NAME_SIZE];
    snprintf(part, sizeof part, "%.*s", (int)kept, path + from);
    for (char *at = part; *at; at++)
        *at = iscntrl((unsigned char)*at) || *at == '\\' ? '_' : *at;
    const char *start = part, *end = part + kept;
    if (rc_text_starts_with(start, GAME_TITLE))
        start += strlen(GAME_TITLE);
    else if (rc_text_starts_with(start, word) && !isalpha((unsigned char)start[strlen(word)]))
        start += strlen(word);
    else if (rc_text_ends_with(start, word) && rc_name_has_word(start, word))
        end -= strlen(word);
    start += strspn(start, GAPS);
    while (start < end && strchr(GAPS, end[-1]))
        end--;
    const bool says_nothing = start >= end || (end - start <= 3 && start + strspn(start, DIGITS) >= end);
    if (says_nothing && from > 0)
        derive(name, path, from - 1, word);
    else if (says_nothing)
        snprintf(name, RC_NAME_SIZE, "%s", part[strspn(part, GAPS)] ? part : word);
    else
        snprintf(name, RC_NAME_SIZE, "%.*s", (int)(end - start), start);
}

void rc_name_from_picture(char name[RC_NAME_SIZE], const char *path)
{
    derive(name, path, length_before_variant(path), "game");
}

void rc_name_from_studio(char name[RC_NAME_SIZE], const char *path)
{
    derive(name, path, strlen(path), "studio");
}

bool rc_name_page(rc_page *out, const char *name)
{
    for (int page = 0; rc_page_names[page]; page++)
        if (rc_text_starts_with(name, rc_page_names[page])) {
            const char *rest = name + strlen(rc_page_names[page]);
            *out = (rc_page)page;
            return !rest[strspn(rest, GAPS DIGITS "()")];
        }
    return false;
}
