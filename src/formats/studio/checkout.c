#include "formats/studio/checkout.h"

#include "base/text.h"
#include <string.h>

static const char SOURCE[] = "projects/xf-studio/authoring/src/creator-lighting.ts";

/* Tries each tail of the usual path, down to the one that begins with `shortest`. */
static bool find_source(rc_path *out, const char *folder, const char *shortest)
{
    rc_path resolved;
    rc_error ignored;
    if (rc_path_resolve(&resolved, NULL, folder, &ignored) != RC_OK)
        return false;
    for (const char *tail = SOURCE;; tail = strchr(tail, '/') + 1) {
        if (rc_path_resolve(out, resolved.text, tail, &ignored) == RC_OK && rc_path_exists(out->text))
            return true;
        if (rc_text_starts_with(tail, shortest))
            return false;
    }
}

bool rc_checkout_is_root(const char *path)
{
    rc_path source;
    return find_source(&source, path, "src/");
}

rc_status rc_checkout_table(rc_path *out, const char *path, rc_error *err)
{
    RC_TRY(rc_path_resolve(out, NULL, path, err));
    if (!rc_path_is_folder(out->text) || find_source(out, path, "creator-lighting.ts"))
        return RC_OK;
    return rc_fail(err, RC_ERR_IO, "%s: not a checkout of XF Studio, which has %s", path, SOURCE);
}

rc_status rc_checkout_luts(rc_listing *out, rc_arena *arena, const char *path, rc_error *err)
{
    *out = (rc_listing){0};
    rc_path source, cache;
    RC_TRY(rc_checkout_table(&source, path, err));
    const rc_path code = rc_path_folder(source.text);
    const char *from_authoring = strstr(RC_CHECKOUT_LUTS, "data/");
    if (rc_text_equal(rc_path_name(code.text), "src")) {
        RC_TRY(rc_path_resolve(&cache, rc_path_folder(code.text).text, from_authoring, err));
    } else { /* such as ".", from within it */
        rc_path above;
        RC_TRY(rc_path_resolve(&above, code.text, "..", err));
        RC_TRY(rc_path_resolve(&cache, above.text, from_authoring, err));
    }
    if (!rc_path_is_folder(cache.text))
        return RC_OK;
    RC_TRY(rc_folder_list(out, arena, cache.text, err));
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++)
        if (rc_text_ends_with(out->names[i], ".bin")) {
            out->names[kept] = rc_arena_printf(arena, "%s/%s", cache.text, out->names[i]);
            if (!out->names[kept++])
                return rc_fail_memory(err);
        }
    out->names[kept] = NULL;
    out->count = kept;
    return RC_OK;
}
