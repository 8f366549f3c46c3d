/* The C runtime's own expansion skips quoted words, as PowerShell makes any with a space, and folders' names.
 */
#include "os/windows/arguments.h"

#include "base/text.h"
#include "os/disk.h"
#include "os/path.h"
#include "os/windows/win32.h"
#include <shellapi.h>
#include <string.h>
#include <wchar.h>

typedef struct {
    rc_arena *arena;
    const char **items;
    size_t count;
} word_list;

/* NULL when memory runs out. */
static char *utf8(rc_arena *arena, const wchar_t *text, size_t length)
{
    char *out = rc_arena_alloc(arena, 3 * length + 1, 1);
    if (out)
        WideCharToMultiByte(CP_UTF8, 0, text, (int)length, out, 3 * (int)length, NULL, NULL);
    return out;
}

/* Room doubles at each power of two. */
static rc_status add(word_list *list, const char *word, rc_error *err)
{
    if (!word)
        return rc_fail_memory(err);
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
    for (wchar_t *at = CharLowerW(wide); (at = wcschr(at, '['));)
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

/* Completing a folder's name gives "My shots\", where Windows reads \" as a quote within the word. Where the
 * word so far is a folder, this doubles the backslash. */
static rc_status mend_folder_quotes(wchar_t **out, rc_arena *arena, const wchar_t *line, rc_error *err)
{
    wchar_t *end;
    RC_ALLOC(end, arena, 2 * wcslen(line) + 1, err);
    *out = end;
    for (const wchar_t *at = line, *opened = line; *at; *end++ = *at++) {
        if (*at != '"')
            continue;
        if (at - opened >= 2 && at[-1] == '\\' && at[-2] != '\\' && (!at[1] || at[1] == ' ')) {
            const char *word = utf8(arena, opened, (size_t)(at - opened));
            if (word && rc_path_is_folder(word))
                *end++ = '\\';
        }
        opened = at + 1;
    }
    return RC_OK;
}

static rc_status add_word(word_list *list, const wchar_t *wide, rc_error *err)
{
    const char *word = utf8(list->arena, wide, wcslen(wide));
    const size_t before = list->count;
    if (word && strpbrk(word + rc_disk_root_length(word), "*?"))
        RC_TRY(expand(list, word, rc_disk_root_length(word), err));
    return list->count > before ? RC_OK : add(list, word, err);
}

rc_status rc_arguments_read(const char ***words, size_t *count, rc_arena *arena, rc_error *err)
{
    wchar_t *line;
    RC_TRY(mend_folder_quotes(&line, arena, GetCommandLineW(), err));
    int given;
    wchar_t **wide = CommandLineToArgvW(line, &given);
    word_list list = {.arena = arena};
    rc_status status = wide ? RC_OK : rc_fail_memory(err);
    for (int i = 1; status == RC_OK && i < given; i++)
        status = add_word(&list, wide[i], err);
    LocalFree((void *)wide);
    *words = list.items;
    *count = list.count;
    return status;
}
