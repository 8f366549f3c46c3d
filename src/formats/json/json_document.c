/* From bytes to a document, and places within one. */
#include "formats/json/json.h"

#include "base/text.h"
#include "formats/embedded.h"
#include "os/file.h"
#include "os/path.h"
#include <errno.h>
#include <stdint.h>
#include <string.h>

/* The offset of the first // or slash-star that is outside a string, or SIZE_MAX. */
static size_t find_comment(const char *text)
{
    bool quoted = false;
    for (const char *at = text; *at; at++) {
        if (quoted && at[0] == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && at[0] == '/' && (at[1] == '/' || at[1] == '*'))
            return (size_t)(at - text);
    }
    return SIZE_MAX;
}

static rc_status fail_syntax(const char *text, size_t size, size_t offset, const char *file, rc_error *err)
{
    const char *cause = offset < size && text[offset] == '\\'
                            ? "write a backslash as \\\\, or use /"
                            : "look for a missing or extra comma, quote or bracket";
    const size_t comment = find_comment(text);
    if (comment <= offset) {
        offset = comment;
        cause = "a comment, which JSON does not allow; remove it, or write it as \"comment\": \"...\"";
    }
    size_t line = 1, column = 1;
    for (size_t i = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < offset && i < size; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + ((text[i] & 0xc0) != 0x80);
    }
    size_t last = size;
    while (last > 0 && strchr(" \t\r\n", text[last - 1]))
        last--;
    if (offset >= size && (last == 0 || text[last - 1] != '}'))
        return rc_fail(err, RC_ERR_FORMAT,
                       "%s:%zu:%zu: not valid JSON: the file ends too soon (line %zu, column %zu)", file,
                       line, column, line, column);
    return rc_fail(err, RC_ERR_FORMAT, "%s:%zu:%zu: not valid JSON at line %zu, column %zu: %s", file, line,
                   column, line, column, cause);
}

/* cJSON cuts a string short, without a word, at a zero byte, at \u0000, and at a \u that lacks its four
 * digits, as in the path "face\upper.png". Returns the offset of the first of these, or the length. */
static size_t find_cut(const char *text)
{
    const char *at = text;
    for (const char *slash; (slash = strchr(at, '\\')) && slash[1]; at = slash + 2)
        if (slash[1] == 'u' &&
            (strspn(slash + 2, "0123456789abcdefABCDEF") < 4 || strspn(slash + 2, "0") >= 4))
            return (size_t)(slash - text);
    return (size_t)(at - text) + strlen(at);
}

rc_status rc_json_read_text(void *out, rc_json_reader *read, const char *text, size_t size, const char *file,
                            rc_error *err)
{
    if (size >= 2 &&
        (!text[0] != !text[1] || memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
        return rc_fail(err, RC_ERR_FORMAT, "%s: the text is UTF-16; save it as UTF-8", file);
    const size_t cut = find_cut(text);
    if (cut < size)
        return fail_syntax(text, size, cut, file, err);
    const char *end = text;
    errno = 0;
    cJSON *root = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!root && errno == ENOMEM) /* cJSON reports this as it does a syntax error */
        return rc_fail(err, RC_ERR_MEMORY, "%s: out of memory", file);
    if (!root)
        return fail_syntax(text, size, (size_t)(end - text), file, err);
    const rc_status status = cJSON_IsObject(root)
                                 ? read(out, (rc_json){.item = root, .root = root, .file = file}, err)
                                 : rc_fail(err, RC_ERR_FORMAT, "%s: expected a JSON object, { ... }", file);
    cJSON_Delete(root);
    return status;
}

rc_status rc_json_read_file(void *out, rc_json_reader *read, const char *path, rc_error *err)
{
    rc_path found; /* paths in the document are relative to where it really is */
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    rc_bytes bytes;
    RC_TRY(rc_file_read(&bytes, found.text, RC_MAX_JSON_BYTES, err));
    const rc_status status = rc_json_read_text(out, read, bytes.data, bytes.size, found.text, err);
    rc_bytes_free(&bytes);
    return status;
}

rc_status rc_json_read_named(void *out, rc_json_reader *read, const char *folder, const char *name,
                             rc_error *err)
{
    rc_path path;
    snprintf(path.text, sizeof path.text, "%s/%s.json", folder, name);
    const rc_embedded *built_in = rc_embedded_find(path.text);
    if (built_in)
        return rc_json_read_text(out, read, built_in->text, built_in->size, built_in->path, err);
    const rc_status status = rc_json_read_file(out, read, name, err);
    if (status != RC_ERR_IO || strpbrk(rc_path_name(name), "."))
        return status;
    const char *lead = "; built in: ";
    for (const rc_embedded *file = rc_embedded_files; file->path; file++)
        if (rc_text_starts_with(file->path, folder)) {
            const char *stem = rc_path_name(file->path);
            rc_error_set(err, "%s%s%.*s", err->message, lead, (int)strcspn(stem, "."), stem);
            lead = ", ";
        }
    return status;
}

static rc_json place(rc_json document, const cJSON *parent, const cJSON *item, const char *key)
{
    return (rc_json){item, parent, document.root, key, document.file};
}

rc_json rc_json_at(rc_json object, const char *key)
{
    if (!object.item)
        return object;
    const cJSON *item =
        cJSON_IsObject(object.item) ? cJSON_GetObjectItemCaseSensitive(object.item, key) : NULL;
    return place(object, object.item, cJSON_IsNull(item) ? NULL : item, key);
}

rc_json rc_json_first(rc_json container)
{
    const cJSON *item = container.item ? container.item->child : NULL;
    return item ? place(container, container.item, item, item->string) : (rc_json){0};
}

rc_json rc_json_next(rc_json member)
{
    const cJSON *item = member.item->next;
    return item ? place(member, member.parent, item, item->string) : (rc_json){0};
}

enum { WAY_SIZE = 1024 };

/* Writes the steps from `node` down to `target` at way[length]. cJSON bounds the depth. */
static bool trace(char way[WAY_SIZE], size_t length, const cJSON *node, const cJSON *target)
{
    way[length] = '\0';
    if (node == target)
        return true;
    size_t index = 0;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        if (child != target && !child->child)
            continue;
        if (child->string)
            snprintf(way + length, WAY_SIZE - length, ".%.100s", child->string);
        else
            snprintf(way + length, WAY_SIZE - length, "[%zu]", index);
        if (trace(way, strlen(way), child, target))
            return true;
    }
    way[length] = '\0';
    return false;
}

void rc_json_locate(rc_json at, rc_error *err)
{
    char way[WAY_SIZE] = "";
    if (at.root)
        trace(way, 0, at.root, at.item ? at.item : at.parent);
    if (!at.item)
        snprintf(way + strlen(way), WAY_SIZE - strlen(way), ".%s", at.key);
    if (way[0])
        rc_error_prefix(err, "%s", way + 1);
    rc_error_prefix(err, "%s", at.file);
}
