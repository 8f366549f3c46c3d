/* Reading JSON through cJSON, with errors that name the file and the place in it. */
#pragma once

#include <cjson/cJSON.h>
#include <rigcal/arena.h>
#include <rigcal/error.h>
#include <rigcal/geometry.h>

/* A place in a document, borrowed from it. `item` is NULL where a key is absent or null. */
typedef struct {
    const cJSON *item, *parent, *root;
    const char *key, *file;
} rc_json;

typedef rc_status rc_json_reader(void *out, rc_json root, rc_error *err);

/* Each parses a document, whose root must be an object, hands it to `read` and releases it. */
rc_status rc_json_read_text(void *out, rc_json_reader *read, const char *text, size_t size, const char *file,
                            rc_error *err);
rc_status rc_json_read_file(void *out, rc_json_reader *read, const char *path, rc_error *err);
/* The compiled-in <folder>/<name>.json if there is one, or else the file at the path `name`. */
rc_status rc_json_read_named(void *out, rc_json_reader *read, const char *folder, const char *name,
                             rc_error *err);

/* A key of an object. Any key of an absent place is absent. */
rc_json rc_json_at(rc_json object, const char *key);

/* Visits the members of an object (with `.key`) or the items of an array. */
#define RC_JSON_EACH(member, container)                                                                      \
    for (rc_json member = rc_json_first(container); (member).parent;                                         \
         (member) = rc_json_next(member)) // NOLINT(bugprone-macro-parentheses)
rc_json rc_json_first(rc_json container);
rc_json rc_json_next(rc_json member);

/* Puts "file: captures[1].turn: " before the message in `err`. */
void rc_json_locate(rc_json at, rc_error *err);
#define rc_json_fail(at, err, ...) (rc_error_set(err, __VA_ARGS__), rc_json_locate(at, err), RC_ERR_FORMAT)

/* Each fails where the value is absent, of another type or out of range. For an optional one, test `.item`
 * first. */
rc_status rc_json_number(double *out, rc_json at, double low, double high, rc_error *err);
/* Leaves *out alone where the object lacks the key. */
rc_status rc_json_optional_number(double *out, rc_json object, const char *key, double low, double high,
                                  rc_error *err);
rc_status rc_json_integer(int *out, rc_json at, int low, int high, rc_error *err);
rc_status rc_json_numbers(double *out, size_t count, rc_json at, double low, double high, rc_error *err);
rc_status rc_json_vec3(rc_vec3 *out, rc_json at, rc_error *err);
rc_status rc_json_bool(bool *out, rc_json at, rc_error *err);
/* Borrowed from the document. */
rc_status rc_json_string(const char **out, rc_json at, rc_error *err);
/* Copies `text`, the key or string found at `at`, as a name: not empty, not too long, no control characters.
 */
rc_status rc_json_name(char out[RC_NAME_SIZE], const char *text, rc_json at, rc_error *err);
/* One of `names`, which ends with NULL. */
rc_status rc_json_choice(int *out, rc_json at, const char *const *names, rc_error *err);
/* A path relative to the document's folder, resolved as rc_path_resolve does, in the arena. */
rc_status rc_json_path(const char **out, rc_arena *arena, rc_json at, rc_error *err);
/* An array of `least` to `most` items. */
rc_status rc_json_array(size_t *count, rc_json at, size_t least, size_t most, rc_error *err);
/* An object of at most `most` members, no key twice. */
rc_status rc_json_map(size_t *count, rc_json at, size_t most, rc_error *err);
/* An object with no key twice and none but `keys`, which ends with NULL, "$schema" and "comment". */
rc_status rc_json_object(rc_json at, const char *const *keys, rc_error *err);
#define RC_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* The root's "version", which is 1 when absent, is one that this release reads. */
rc_status rc_json_version(rc_json root, int newest, rc_error *err);
