#include "formats/json/strength_file.h"

#include "base/text.h"
#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "os/file.h"
#include "os/path.h"

enum { MAX_SCENES = 10000 };

typedef struct {
    const char *scene;
    double strength;
    const char *path; /* to write to */
} entry;

static rc_status find_entry(void *out, rc_json root, rc_error *err)
{
    entry *wanted = out;
    size_t count;
    RC_TRY(rc_json_version(root, 1, err));
    RC_TRY(rc_json_object(root, RC_KEYS("version", "scenes"), err));
    RC_TRY(rc_json_map(&count, rc_json_at(root, "scenes"), MAX_SCENES, err));
    RC_JSON_EACH (scene, rc_json_at(root, "scenes")) {
        double strength;
        RC_TRY(rc_json_number(&strength, scene, 0, 1, err));
        if (rc_text_equal(scene.key, wanted->scene))
            wanted->strength = strength;
    }
    return RC_OK;
}

rc_status rc_strength_look_up(double *out, const char *path, const char *scene, rc_error *err)
{
    entry wanted = {scene, NAN, NULL};
    RC_TRY(path ? rc_json_read_file(&wanted, find_entry, path, err)
                : rc_json_read_named(&wanted, find_entry, "rigs/tables", "shadow-strengths", err));
    *out = wanted.strength;
    return RC_OK;
}

/* `root` is the old table, which is sound, or absent. */
static rc_status write_table(const entry *added, rc_json root, rc_error *err)
{
    rc_output output;
    RC_TRY(root.item ? rc_output_open_in_place(&output, added->path, err)
                     : rc_output_open(&output, added->path, err));
    rc_json_writer json = {.stream = output.stream};
    rc_json_begin_object(&json, NULL);
    rc_json_put_number(&json, "version", 1);
    for (const char *const *key = RC_KEYS("$schema", "comment"); *key; key++)
        if (cJSON_IsString(rc_json_at(root, *key).item))
            rc_json_put_string(&json, *key, rc_json_at(root, *key).item->valuestring);
    rc_json_begin_object(&json, "scenes");
    RC_JSON_EACH (scene, rc_json_at(root, "scenes"))
        if (!rc_text_equal(scene.key, added->scene))
            rc_json_put_number(&json, scene.key, scene.item->valuedouble);
    rc_json_put_number(&json, added->scene, added->strength);
    rc_json_end_object(&json);
    rc_json_end_object(&json);
    return rc_output_close(&output, 1, RC_OK, err);
}

static rc_status rewrite_table(void *out, rc_json root, rc_error *err)
{
    const entry *added = out;
    RC_TRY(find_entry(&(entry){.scene = added->scene}, root, err));
    return write_table(added, root, err);
}

rc_status rc_strength_store(const char *path, const char *scene, double strength, rc_error *err)
{
    rc_path found;
    RC_TRY(rc_path_resolve(&found, NULL, path, err));
    entry added = {scene, strength, found.text};
    return rc_path_exists(found.text) ? rc_json_read_file(&added, rewrite_table, found.text, err)
                                      : write_table(&added, (rc_json){0}, err);
}
