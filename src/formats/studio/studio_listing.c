#include "formats/studio/studio_listing.h"

#include "base/text.h"
#include "os/path.h"
#include <string.h>

/* Of twins, the one that lost less wins. 0 for a file that is no frame. */
static int frame_rank(const char *path)
{
    if (!path)
        return 0;
    if (rc_text_ends_with(path, ".jpg") || rc_text_ends_with(path, ".jpeg"))
        return 1;
    return rc_text_ends_with(path, ".exr") ? 3 : rc_text_ends_with(path, ".png") ? 2 : 0;
}

static void offer(const char **slot, const char *path)
{
    if (!*slot || frame_rank(path) > frame_rank(*slot))
        *slot = path;
}

static rc_status offer_yaw(rc_yaw_entry *entries, size_t *count, const char *digits, const char *path,
                           rc_error *err)
{
    double yaw_deg;
    if (!rc_text_number(&yaw_deg, digits) || fabs(yaw_deg) > 360)
        return RC_OK; /* such as "creator-yaw10 - Copy" */
    size_t at = 0;
    while (at < *count && entries[at].yaw_deg < yaw_deg)
        at++;
    if (at == *count || entries[at].yaw_deg != yaw_deg) {
        if (*count == RC_MAX_TRIAL_YAWS)
            return rc_fail(err, RC_ERR_LIMIT, "%s: more than %d trial yaws in one folder", path,
                           RC_MAX_TRIAL_YAWS);
        memmove(entries + at + 1, entries + at, ((*count)++ - at) * sizeof *entries);
        entries[at] = (rc_yaw_entry){.yaw_deg = yaw_deg};
    }
    offer(&entries[at].path, path);
    return RC_OK;
}

static rc_status take_frame(rc_studio_listing *out, const char *stem, const char *path, const rc_rig *rig,
                            rc_error *err)
{
    if (rc_text_starts_with(stem, "creator-yaw"))
        return offer_yaw(out->trials, &out->trial_count, stem + strlen("creator-yaw"), path, err);
    if (rc_text_equal(stem, "creator-all"))
        offer(&out->all, path);
    if (!rc_text_starts_with(stem, "solo-"))
        return RC_OK;
    size_t light;
    if (rc_rig_find_light(&light, rig, stem + strlen("solo-"), err) != RC_OK) {
        rc_error_prefix(err, "%s: not a solo of the rig \"%s\"", path, rig->name);
        return RC_ERR_DATA;
    }
    offer(&out->solos[light], path);
    return RC_OK;
}

rc_status rc_studio_listing_read(rc_studio_listing *out, rc_arena *arena, const char *folder,
                                 const rc_rig *rig, rc_error *err)
{
    *out = (rc_studio_listing){0};
    rc_listing listing;
    RC_TRY(rc_folder_list(&listing, arena, folder, err));
    for (const char **name = listing.names; *name; name++) {
        const char *path = rc_arena_printf(arena, "%s/%s", folder, *name), *dot = strrchr(*name, '.');
        const char *stem = rc_arena_printf(arena, "%.*s", dot ? (int)(dot - *name) : 0, *name);
        if (!path || !stem)
            return rc_fail_memory(err);
        if (frame_rank(*name) > 0)
            RC_TRY(take_frame(out, stem, path, rig, err));
        else if (rc_text_starts_with(*name, "yaw") && rc_path_is_folder(path))
            RC_TRY(offer_yaw(out->solo_folders, &out->solo_folder_count, *name + strlen("yaw"), path, err));
    }
    for (size_t i = 0; i < rig->light_count; i++)
        if (!out->solos[i])
            return rc_fail(
                err, RC_ERR_DATA,
                "%s/solo-%s.png: missing; every light of the rig \"%s\" needs its solo, even a black one",
                folder, rig->lights[i].name, rig->name);
    return RC_OK;
}
