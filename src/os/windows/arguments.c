/* The C runtime's own expansion skips quoted words, as PowerShell makes any with a space, and folders' names.
 */
#include "os/windows/arguments.h"

#include "base/text.h"
#include "os/disk.h"
#include "os/path.h"
#include "os/windows/win32.h"
#include <string.h>
#include <wchar.h>

typedef struct {
    rc_arena *arena;
    const char **items;
    size_t count;
} word_list;

/* Room doubles at each power of two. */
static rc_status add(word_list *list, const char *word, rc_error *err)
{
    if ((list->count & (list->count - 1)) == 0) {
        const char **grown;
        RC_ALLOC(grown, list->arena, 2 * list->count + 1, err);
        for (size_t i = 0; i < list->count; i++)
            grown[i] = list->items[i];
        list->items = grown;
    }
    list->items[list->count++] = word;
    return RC_OK;
}

/* In lower case, and with ':', which no name holds, for '[': here that is no wildcard. */
static rc_path folded(const char *name, size_t length)
{
    wchar_t wide[RC_PATH_SIZE] = L"";
    MultiByteToWideChar(CP_UTF8, 0, name, (int)length, wide, RC_PATH_SIZE - 1);
    LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, wide, -1, wide, RC_PATH_SIZE);
    for (wchar_t *at = wide; (at = wcschr(at, '['));)
        *at = ':';
    rc_path out = {""};
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, out.text, RC_PATH_SIZE - 1, NULL, NULL);
    return out;
}

/* Adds the paths that `pattern` matches, in order. Its first `done` bytes hold no wildcard. */
// NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds it
static rc_status expand(word_list *list, const char *pattern, size_t done, rc_error *err)
{
    size_t start = done + strcspn(pattern + done, "*?");
    if (!pattern[start])
        return rc_path_exists(pattern) ? add(list, pattern, err) : RC_OK;
    const char *rest = pattern + start + strcspn(pattern + start, RC_SEPARATORS);
    while (start > done && !strchr(RC_SEPARATORS, pattern[start - 1]))
        start--;
    const char *folder = rc_arena_printf(list->arena, "%.*s", (int)start, pattern);
    rc_listing listing;
    if (!folder || rc_folder_list(&listing, list->arena, folder, err) != RC_OK)
        return folder ? RC_OK : rc_fail_memory(err);
    const rc_path part = folded(pattern + start, (size_t)(rest - pattern) - start);
    for (const char **name = listing.names; *name; name++) {
        if (!rc_text_matches(folded(*name, strlen(*name)).text, part.text))
            continue;
        const char *path = rc_arena_printf(list->arena, "%s%s%s", folder, *name, rest);
        RC_TRY(path ? expand(list, path, start + strlen(*name), err) : rc_fail_memory(err));
    }
    return RC_OK;
}

/* Completing a folder's name gives "My shots\", where by the usual rules \" is a quote within the word. */
static bool ends_folder(char *word, char *end, const char *after_quote)
{
    memcpy(end, "\\", 2);
    return strchr(" \t", *after_quote) && rc_path_is_folder(word);
}

/* Copies the word at `at` by the C runtime's rules, and returns what follows it. Before a quote, backslashes
 * count half, and an odd one makes the quote a letter. */
static const char *take_word(char *word, const char *at)
{
    char *end = word;
    for (bool quoted = false; *at && (quoted || !strchr(" \t", *at)); at++) {
        size_t slashes = strspn(at, "\\");
        if (at[slashes] != '"') {
            *end++ = *at;
            continue;
        }
        at += slashes;
        bool is_letter = slashes % 2;
        if (quoted && slashes == 1 && ends_folder(word, end, at + 1)) {
            slashes = 2;
            is_letter = false;
        } else if (quoted && !is_letter && at[1] == '"') {
            is_letter = true;
            at++;
        }
        end = (char *)memset(end, '\\', slashes / 2) + slashes / 2;
        if (is_letter)
            *end++ = '"';
        else
            quoted = !quoted;
    }
    *end = '\0';
    return at;
}

rc_status rc_arguments_read(const char ***words, size_t *count, rc_arena *arena, rc_error *err)
{
    const wchar_t *wide = GetCommandLineW();
    const int size = 3 * (int)wcslen(wide) + 2;
    char *line, *word;
    RC_ALLOC(line, arena, size, err);
    RC_ALLOC(word, arena, size, err);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, line, size, NULL, NULL);
    word_list list = {.arena = arena};
    for (const char *at = take_word(word, line); *(at += strspn(at, " \t")); word += strlen(word) + 1) {
        at = take_word(word, at);
        const size_t before = list.count, root = rc_disk_root_length(word);
        if (strpbrk(word + root, "*?"))
            RC_TRY(expand(&list, word, root, err));
        if (list.count == before)
            RC_TRY(add(&list, word, err));
    }
    *words = list.items;
    *count = list.count;
    return RC_OK;
}
