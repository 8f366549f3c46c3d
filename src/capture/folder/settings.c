#include "capture/folder/settings.h"

#include "base/text.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "capture/folder/stamp.h"
#include "formats/lut/lut_file.h"
#include "formats/studio/calibration_file.h"
#include "formats/studio/checkout.h"
#include "formats/studio/studio_listing.h"
#include "formats/studio/table_lights.h"
#include "os/clock.h"
#include "os/path.h"
#include <rigcal/rig.h>
#include <string.h>

static bool has_every_solo(const rc_paths *studios, const rc_rig *rig, rc_arena *arena)
{
    rc_studio_listing listing;
    rc_error ignored;
    size_t whole = 0;
    while (whole < studios->count &&
           rc_studio_listing_read(&listing, arena, studios->items[whole], rig, &ignored) == RC_OK)
        whole++;
    return whole == studios->count;
}

rc_status rc_settle_rig(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                        rc_error *err)
{
    RC_TRY(rc_session_keep(&session->rig_name, session, params->rig ? params->rig : "female", err));
    RC_TRY(rc_rig_load(&session->rig, session->rig_name, err));
    if (params->rig || has_every_solo(&inventory->studios, &session->rig, &session->arena))
        return RC_OK;
    rc_rig male;
    RC_TRY(rc_rig_load(&male, "male", err));
    if (!has_every_solo(&inventory->studios, &male, &session->arena))
        return RC_OK;
    session->rig = male;
    session->rig_name = "male";
    return rc_session_note(session, err,
                           "The rig is taken to be the male one, since the solos are of its lights.");
}

/* NULL when there is none. */
static const char *checkout_of(const rc_inventory *inventory, const rc_session_params *params)
{
    if (params->studio_source)
        return params->studio_source;
    if (params->rendered_with && rc_checkout_is_root(params->rendered_with))
        return params->rendered_with;
    return inventory->checkouts.count == 1 ? inventory->checkouts.items[0] : NULL;
}

/* Those that are LUTs, each content once. `why_not` gets the reason for the last that is none. */
static rc_status sift_luts(rc_paths *out, rc_error *why_not, rc_arena *arena, const char *const *files,
                           size_t count, rc_error *err)
{
    rc_sha256 *hashes;
    RC_ALLOC(hashes, arena, count, err);
    for (size_t i = 0; i < count; i++) {
        rc_lut lut;
        if (rc_lut_load(&lut, NULL, files[i], why_not) != RC_OK)
            continue;
        rc_lut_free(&lut);
        if (count > 1)
            RC_TRY(rc_file_sha256(&hashes[out->count], files[i], err));
        size_t same = 0;
        while (strcmp(hashes[same].hex, hashes[out->count].hex) != 0)
            same++;
        if (same == out->count)
            RC_TRY(rc_paths_add(out, arena, files[i], err));
    }
    return RC_OK;
}

/* The Studio names its LUTs by their hashes, so only the dates tell them apart. */
static rc_status ask_which_lut(size_t *chosen, rc_session *session, const rc_paths *luts,
                               const rc_session_params *params, rc_error *err)
{
    const char **choices;
    RC_ALLOC(choices, &session->arena, luts->count, err);
    for (size_t i = 0; i < luts->count; i++) {
        time_t saved = 0;
        rc_path_modified(&saved, luts->items[i]);
        if (!(choices[i] = rc_arena_printf(&session->arena, "%s (saved %s)", luts->items[i],
                                           rc_clock_date(saved).text)))
            return rc_fail_memory(err);
    }
    *chosen =
        params->ask ? params->ask("Which LUT graded the screenshots?", choices, luts->count) : luts->count;
    if (*chosen < luts->count)
        return RC_OK;
    rc_error_set(err,
                 "%s: %zu LUTs could have graded the screenshots. Name the right one with --lut, or let it "
                 "be the only one in the folder:",
                 session->path, luts->count);
    for (size_t i = 0; i < luts->count; i++)
        rc_error_set(err, "%s\n  %s", err->message, choices[i]);
    return RC_ERR_USAGE;
}

rc_status rc_settle_lut(const char **out, rc_session *session, const rc_inventory *inventory,
                        const rc_session_params *params, rc_error *err)
{
    if (params->lut)
        return rc_session_keep(out, session, params->lut, err);
    rc_paths luts = {0};
    rc_error why_not = {""};
    RC_TRY(sift_luts(&luts, &why_not, &session->arena, inventory->luts.items, inventory->luts.count, err));
    const char *checkout = checkout_of(inventory, params);
    checkout = checkout ? checkout : params->to_update;
    if (checkout && luts.count == 0) {
        rc_listing cached;
        RC_TRY(rc_checkout_luts(&cached, &session->arena, checkout, err));
        RC_TRY(sift_luts(&luts, &why_not, &session->arena, cached.names, cached.count, err));
    }
    if (luts.count == 0)
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: the game's colour grade (its LUT) is missing%s.\nCopy it into this folder and "
                       "try again. XF Studio keeps it, once it has shown the character creator's lighting, "
                       "as a .bin file in\n  " RC_CHECKOUT_LUTS
                       "\nA LUT mod's .cube or .dds file will do too. On the command line, --lut FILE or "
                       "--studio-source CHECKOUT names it.%s%s",
                       session->path,
                       checkout && rc_checkout_is_root(checkout) ? ", and the Studio has none cached" : "",
                       why_not.message[0] ? "\nThis is not one: " : "", why_not.message);
    size_t chosen = 0;
    if (luts.count > 1)
        RC_TRY(ask_which_lut(&chosen, session, &luts, params, err));
    *out = luts.items[chosen];
    return rc_session_note(session, err, "The LUT is %s.", *out);
}

static bool has_studio(const rc_session *session)
{
    return session->captures[0].studio != NULL;
}

/* `source` may hold what the Studio has on now, which is not always what it drew with. */
static rc_status take_table(rc_session *session, const char *source, rc_error *err)
{
    RC_TRY(rc_session_keep(&session->rendered_with_source, session, source, err));
    RC_TRY(rc_calibration_load(&session->rendered_with, &session->rig, source, err));
    for (size_t c = 0; c < session->capture_count; c++)
        session->captures[c].rendered_with = session->rendered_with;
    return rc_session_undo_refit(session, err);
}

/* Nothing in the frames shows the exposure that they were drawn with, so tables that differ are not chosen
 * among. */
static rc_status take_agreed_table(rc_session *session, const rc_paths *sources, rc_error *err)
{
    RC_TRY(take_table(session, sources->items[0], err));
    const rc_calibration first = session->rendered_with;
    const char *first_source = session->rendered_with_source;
    for (size_t i = 1; i < sources->count; i++) {
        RC_TRY(take_table(session, sources->items[i], err));
        if (!rc_calibration_same_values(&first, &session->rendered_with))
            return rc_fail(err, RC_ERR_USAGE,
                           "%s and %s hold different tables. Name the one that the Studio drew its frames "
                           "with by --rendered-with, or take the other out of the folder",
                           first_source, session->rendered_with_source);
    }
    return rc_session_note(session, err, "The Studio's table is read from %s.",
                           session->rendered_with_source);
}

rc_status rc_settle_table(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                          rc_error *err)
{
    if (params->rendered_with)
        return take_table(session, params->rendered_with, err);
    rc_paths sources = {0};
    for (size_t i = 0; i < inventory->tables.count; i++)
        RC_TRY(rc_paths_add(&sources, &session->arena, inventory->tables.items[i], err));
    if (checkout_of(inventory, params))
        RC_TRY(rc_paths_add(&sources, &session->arena, checkout_of(inventory, params), err));
    if (sources.count == 0 && params->to_update)
        RC_TRY(rc_paths_add(&sources, &session->arena, params->to_update, err));
    if (sources.count > 0)
        return take_agreed_table(session, &sources, err);
    if (!has_studio(session))
        return take_table(session, "none", err);
    RC_TRY(rc_session_note(
        session, err,
        "The Studio is taken to have drawn its frames with the table that it ships. If you had changed that, "
        "put its creator-lighting.ts in the folder, or give --studio-source."));
    return take_table(session, "shipped", err);
}

static bool has_landmarks(const char *mesh)
{
    char path[RC_PATH_SIZE + 16];
    snprintf(path, sizeof path, "%.*s.landmarks.json", (int)rc_name_stem_length(mesh), mesh);
    return rc_path_exists(path);
}

rc_status rc_settle_mesh(rc_session *session, const rc_inventory *inventory, rc_error *err)
{
    const rc_paths *meshes = &inventory->meshes;
    size_t candidates = 0;
    for (size_t i = 0; i < meshes->count && !has_studio(session); i++)
        if (meshes->count == 1 || has_landmarks(meshes->items[i]))
            session->mesh = candidates++ ? NULL : meshes->items[i];
    if (session->mesh)
        return rc_session_note(session, err, "V is drawn from the mesh %s.", session->mesh);
    if (meshes->count > 0)
        return rc_session_note(
            session, err, "Passed over the mesh %s%s: %s; --mesh names one to draw V from.", meshes->items[0],
            meshes->count > 1 ? " and others" : "",
            has_studio(session) ? "the Studio's frames come first" : "it is not clear which is V");
    return RC_OK;
}
