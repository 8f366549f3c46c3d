/* Fills in the session around its captures, and finds what it still lacks. */
#include "commands/init/inventory.h"

#include "base/text.h"
#include "formats/embedded.h"
#include "formats/image/frame_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/rig_file.h"
#include "formats/lut/grade_file.h"
#include "formats/studio/calibration_file.h"
#include "formats/studio/studio_listing.h"
#include "os/path.h"
#include <string.h>

typedef struct {
    rc_init *init;
    const rc_init_params *params;
    rc_inventory inventory;
    rc_capture_entry *captures;
} draft;

#define REMARK(d, need, ...) RC_INIT_REMARK((d)->init, (d)->inventory.arena, need, err, __VA_ARGS__)

/* A path from the command line, as the session file must spell it. */
static rc_status from_session(const char **out, const draft *d, const char *path, rc_error *err)
{
    rc_path resolved, relative;
    RC_TRY(rc_path_resolve(&resolved, NULL, path, err));
    RC_TRY(rc_path_between(&relative, d->inventory.folder, resolved.text, err));
    *out = rc_arena_printf(d->inventory.arena, "%s", relative.text);
    return *out ? RC_OK : rc_fail_memory(err);
}

static rc_status choose_rig(draft *d, rc_error *err)
{
    rc_rig *rig;
    RC_ALLOC(rig, d->inventory.arena, 1, err);
    RC_TRY(rc_rig_load(rig, d->params->rig_name, err));
    d->init->session.rig = rig;
    d->init->session.rig_name = d->params->rig_name;
    char built_in[RC_PATH_SIZE];
    snprintf(built_in, sizeof built_in, "rigs/%s.json", d->params->rig_name);
    return rc_embedded_find(built_in) ? RC_OK
                                      : from_session(&d->init->session.rig_name, d, d->params->rig_name, err);
}

static rc_status try_grade(const char *name, rc_encodings encodings, rc_error *err)
{
    rc_grade *grade = NULL;
    const rc_status status = name ? rc_grade_load(&grade, name, encodings, err) : rc_fail_memory(err);
    rc_grade_free(grade);
    return status;
}

static rc_status choose_lut(draft *d, rc_error *err)
{
    rc_session_outline *session = &d->init->session;
    const rc_encodings encodings = d->params->encodings;
    const rc_found *luts = &d->inventory.luts;
    session->lut_in = rc_encoding_names[encodings.in];
    session->lut_out = rc_encoding_names[encodings.out];
    if (d->params->lut) {
        session->lut = d->params->lut;
        RC_TRY(try_grade(session->lut, encodings, err));
        return rc_grade_is_built_in(session->lut) ? RC_OK : from_session(&session->lut, d, session->lut, err);
    }
    for (size_t i = 0; i < luts->count; i++) {
        if (try_grade(rc_inventory_path(&d->inventory, luts->items[i]), encodings, err) != RC_OK) {
            REMARK(d, RC_INIT_NOTE, "left out %s", err->message);
        } else if (session->lut) {
            REMARK(d, RC_INIT_NEEDS_INIT, "the LUT: %s and %s could both be it; choose with --lut",
                   session->lut, luts->items[i]);
            session->lut = NULL;
            return RC_OK;
        } else {
            session->lut = luts->items[i];
        }
    }
    if (!session->lut)
        REMARK(d, RC_INIT_NEEDS_INIT,
               "the LUT that graded the frames; copy it into the folder, or give --lut FILE");
    return RC_OK;
}

/* The Studio's own source outranks a table that an earlier fit left in the folder. */
static const char *find_calibration(const rc_inventory *inventory)
{
    const rc_found *files = &inventory->calibrations;
    for (size_t i = 0; i < files->count; i++)
        if (rc_text_equal(rc_path_name(files->items[i]), "creator-lighting.ts"))
            return rc_inventory_path(inventory, files->items[i]);
    return files->count == 1 ? rc_inventory_path(inventory, files->items[0]) : NULL;
}

static rc_status choose_rendered_with(draft *d, rc_error *err)
{
    rc_arena *arena = d->inventory.arena;
    const char *given = d->params->rendered_with, *source = given ? given : find_calibration(&d->inventory);
    rc_path resolved;
    RC_TRY(rc_path_resolve(&resolved, NULL, given ? given : "", err));
    if (given && rc_path_is_folder(resolved.text) &&
        !(source = rc_arena_printf(arena, "%s/src/creator-lighting.ts", resolved.text)))
        return rc_fail_memory(err);
    rc_calibration *calibration;
    RC_ALLOC(calibration, arena, 1, err);
    const rc_status status =
        source ? rc_calibration_load(calibration, d->init->session.rig, source, err) : RC_ERR_USAGE;
    if (status == RC_OK) {
        d->init->session.rendered_with = calibration;
        d->init->rendered_with_source = source;
        return RC_OK;
    }
    if (given)
        return status;
    if (source)
        REMARK(d, RC_INIT_NOTE, "left out %s", err->message);
    if (d->inventory.studios.count)
        REMARK(d, RC_INIT_NEEDS_INIT,
               "rendered_with, the calibration that the Studio had on when it drew its frames; give "
               "--rendered-with "
               "its src/creator-lighting.ts, or \"shipped\" if you never changed that");
    return RC_OK;
}

/* Sets the turn, or else the solos' yaw, of each capture named. */
static rc_status apply_angles(draft *d, rc_capture_angles angles, bool is_turn, rc_error *err)
{
    const char *names[RC_MAX_CAPTURES + 1] = {0};
    for (size_t c = 0; c < d->init->session.capture_count; c++)
        names[c] = d->captures[c].name;
    for (size_t i = 0; i < angles.count; i++) {
        const char *text = angles.items[i], *equals = strrchr(text, '=');
        double degrees;
        if (!equals || !rc_text_number(&degrees, equals + 1) || fabs(degrees) > 180)
            return rc_fail(err, RC_ERR_USAGE,
                           "--%s %s: expected CAPTURE=DEGREES, such as %s=25, within 180 either way",
                           is_turn ? "turn" : "solo-yaw", text, names[0]);
        char name[RC_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
        int index;
        RC_TRY(rc_text_choose(&index, name, names, "capture", err));
        *(is_turn ? &d->captures[index].turn_deg : &d->captures[index].solo_yaw_deg) = degrees;
        d->captures[index].has_solo_yaw |= !is_turn;
    }
    return RC_OK;
}

static bool same_pixels(const rc_frame *a, const rc_frame *b)
{
    return a->width == b->width && a->height == b->height && a->type == b->type &&
           memcmp(a->samples, b->samples,
                  (size_t)a->width * (size_t)a->height * 3 * rc_sample_size(a->type)) == 0;
}

/* The yaw of the trial frame that repeats creator-all, which is the solos'; left alone when there is none. */
static rc_status find_twin(double *yaw_deg, const rc_studio_listing *listing, rc_error *err)
{
    rc_frame all;
    RC_TRY(rc_frame_load(&all, listing->all, NULL, err));
    rc_status status = RC_OK;
    for (size_t t = 0; t < listing->trial_count && isnan(*yaw_deg) && status == RC_OK; t++) {
        rc_frame trial = {0};
        status = rc_frame_load(&trial, listing->trials[t].path, NULL, err);
        if (status == RC_OK && same_pixels(&all, &trial))
            *yaw_deg = listing->trials[t].yaw_deg;
        rc_frame_free(&trial);
    }
    rc_frame_free(&all);
    return status;
}

/* The Studio matches a turned V by setting its rig to yawOffset - turn, so the solos' yaw gives the turn. */
static rc_status settle_turn(draft *d, rc_capture_entry *capture, double solo_yaw_deg, rc_error *err)
{
    const rc_calibration *rendered_with = d->init->session.rendered_with;
    if (!isnan(capture->turn_deg)) {
        if (capture->turn_deg != 0 && isnan(solo_yaw_deg))
            REMARK(d, RC_INIT_NEEDS_INIT,
                   "the rig's yaw in the solos of \"%s\", which no trial frame shows; give --solo-yaw "
                   "%s=DEGREES",
                   capture->name, capture->name);
    } else if (rendered_with && !isnan(solo_yaw_deg)) {
        capture->turn_deg = remainder(rendered_with->yaw_offset_deg - solo_yaw_deg, 360);
        if (capture->turn_deg != 0)
            REMARK(d, RC_INIT_NOTE,
                   "in \"%s\" V is taken to be turned %g° to her left, since its solos are at yaw %g° and "
                   "yawOffset is %g°; --turn overrides that",
                   capture->name, capture->turn_deg, solo_yaw_deg, rendered_with->yaw_offset_deg);
    } else if (rendered_with) {
        REMARK(d, RC_INIT_NOTE,
               "in \"%s\" V is taken to face the camera; if she is turned, give --turn and --solo-yaw",
               capture->name);
    }
    return RC_OK;
}

static rc_status inspect_studio(draft *d, rc_capture_entry *capture, rc_error *err)
{
    if (!capture->studio) {
        if (!d->init->session.mesh)
            REMARK(d, RC_INIT_NEEDS_INIT,
                   "the Studio's folder (creator-all.png and the solos) for \"%s\"; put it beside %s",
                   capture->name, capture->game[0]);
        return RC_OK;
    }
    const char *folder = rc_inventory_path(&d->inventory, capture->studio);
    rc_studio_listing *listing;
    RC_ALLOC(listing, d->inventory.arena, 1, err);
    if (!folder)
        return rc_fail_memory(err);
    if (rc_studio_listing_read(listing, d->inventory.arena, folder, d->init->session.rig, err) != RC_OK)
        REMARK(d, RC_INIT_NEEDS_FRAMES, "%s (for another rig, give --rig)", err->message);
    double solo_yaw_deg = capture->has_solo_yaw ? capture->solo_yaw_deg : NAN;
    if (!listing->all)
        REMARK(d, RC_INIT_NEEDS_FRAMES, "%s/creator-all.png, the frame with every light on", folder);
    else if (find_twin(&solo_yaw_deg, listing, err) != RC_OK)
        REMARK(d, RC_INIT_NEEDS_FRAMES, "%s", err->message);
    if (listing->trial_count + listing->solo_folder_count < 2)
        REMARK(d, RC_INIT_NOTE, "%s has too few trial frames (creator-yaw<d>.png) to fit the yaw", folder);
    return settle_turn(d, capture, solo_yaw_deg, err);
}

static rc_status inspect_regions(draft *d, const rc_capture_entry *capture, rc_error *err)
{
    const char *path = rc_inventory_path(&d->inventory, capture->regions);
    rc_regions regions = {0};
    if (!path)
        return rc_fail_memory(err);
    if (rc_path_exists(path) && rc_regions_load(&regions, d->inventory.arena, path, NULL, err) != RC_OK)
        REMARK(d, RC_INIT_NEEDS_FRAMES, "%s", err->message);
    else if (!regions.game.count || (capture->studio && !regions.studio.count))
        REMARK(d, RC_INIT_NEEDS_LANDMARKS, "the landmarks of \"%s\", in %s", capture->name, path);
    return RC_OK;
}

static rc_status fill_session(draft *d, rc_error *err)
{
    rc_session_outline *session = &d->init->session;
    RC_TRY(rc_inventory_group(&d->captures, &session->capture_count, d->init, &d->inventory, err));
    if (session->capture_count == 0)
        return rc_fail(
            err, RC_ERR_DATA,
            "%s: no game frame (PNG or JPEG) that pairs with a Studio folder; give each capture a folder, "
            "such as face/game.png beside face/studio/",
            d->inventory.folder);
    session->captures = d->captures;
    session->settings = d->params->settings;
    if (d->inventory.meshes.count == 1 && d->inventory.studios.count == 0)
        session->mesh = d->inventory.meshes.items[0];
    else if (d->inventory.meshes.count)
        REMARK(d, RC_INIT_NOTE, "left out the mesh %s; rigcal fit --mesh uses one",
               d->inventory.meshes.items[0]);
    RC_TRY(choose_rig(d, err));
    RC_TRY(choose_lut(d, err));
    RC_TRY(choose_rendered_with(d, err));
    RC_TRY(apply_angles(d, d->params->turns, true, err));
    RC_TRY(apply_angles(d, d->params->solo_yaws, false, err));
    for (size_t c = 0; c < session->capture_count; c++) {
        RC_TRY(inspect_studio(d, &d->captures[c], err));
        RC_TRY(inspect_regions(d, &d->captures[c], err));
    }
    return RC_OK;
}

rc_status rc_init_run(rc_init *out, rc_arena *arena, const rc_init_params *params, rc_error *err)
{
    rc_path folder, path;
    RC_TRY(rc_path_resolve(&folder, NULL, params->folder, err));
    for (size_t end = strlen(folder.text); end > 1 && folder.text[end - 1] == '/';)
        folder.text[--end] = '\0';
    RC_TRY(rc_path_resolve(&path, folder.text, "session.json", err));
    if (rc_path_exists(path.text))
        return rc_fail(err, RC_ERR_USAGE,
                       "%s: exists already, and init never overwrites; delete it to start again", path.text);
    *out = (rc_init){.folder = rc_arena_printf(arena, "%s", folder.text),
                     .path = rc_arena_printf(arena, "%s", path.text)};
    if (!out->folder || !out->path)
        return rc_fail_memory(err);
    draft d = {.init = out, .params = params};
    RC_TRY(rc_inventory_take(&d.inventory, arena, out->folder, err));
    RC_TRY(fill_session(&d, err));
    rc_output output;
    RC_TRY(rc_output_open(&output, out->path, err));
    rc_session_write(output.stream, &out->session);
    return rc_output_close(&output, 1, RC_OK, err);
}
