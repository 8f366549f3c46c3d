#include "formats/frame_list.h"

#include "base/text.h"
#include <errno.h>
#include <string.h>

static rc_status read_entry(rc_path *out, rc_frame_list *list, rc_error *err)
{
    const int separator = list->null_separated ? '\0' : '\n';
    size_t size = 0;
    list->line++;
    for (int c; (c = getc(list->stream)) != EOF && c != separator;) {
        if (c == '\0')
            return rc_fail(err, RC_ERR_FORMAT,
                           "%s:%zu: a zero byte in the list of frames; save a UTF-16 list as UTF-8, or give "
                           "--null for the output of find -print0",
                           list->name, list->line);
        if (size + 1 == sizeof out->text)
            return rc_fail(err, RC_ERR_LIMIT, "%s:%zu: a path of more than %zu bytes", list->name, list->line,
                           size);
        out->text[size++] = (char)c;
    }
    out->text[size] = '\0';
    if (ferror(list->stream))
        return rc_fail(err, RC_ERR_IO, "%s: cannot read: %s", list->name, strerror(errno));
    return RC_OK;
}

static void trim(char *text)
{
    const char *start = text + (rc_text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
    start += strspn(start, " \t");
    size_t size = strlen(start);
    while (size > 0 && strchr(" \t\r", start[size - 1]))
        size--;
    if (size >= 2 && start[0] == '"' && start[size - 1] == '"') {
        start++;
        size -= 2;
    }
    memmove(text, start, size);
    text[size] = '\0';
}

rc_status rc_frame_list_next(rc_path *out, rc_frame_list *list, rc_error *err)
{
    out->text[0] = '\0';
    while (!out->text[0] && !feof(list->stream)) {
        RC_TRY(read_entry(out, list, err));
        if (list->line == 1 && rc_text_starts_with(out->text, "\x89PNG"))
            return rc_fail(err, RC_ERR_FORMAT, "%s: holds a PNG, but should list frames' paths, one a line",
                           list->name);
        if (!list->null_separated)
            trim(out->text);
    }
    return RC_OK;
}
