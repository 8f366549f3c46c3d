#include "capture/folder/pairing.h"

#include "base/parallel.h"
#include "capture/folder/names.h"
#include "capture/folder/notes.h"
#include "formats/image/frame_file.h"
#include "formats/studio/studio_listing.h"
#include "os/path.h"
#include <string.h>

/* Views that are nearer to each other than this are equally good. */
static const double TIED_TURN_DEG = 5;

typedef struct {
    const char *folder, *all;
    char name[RC_NAME_SIZE];
    time_t drawn;
    double turn_deg; /* NaN until it is needed */
    bool used;
} studio_view;

/* How strongly place and name tie the two: first by how deep a folder they share, then by the length of the
 * Studio folder's name, if the picture's path holds it. */
static size_t claim(const studio_view *studio, const rc_capture *capture, const rc_inventory *inventory)
{
    const char *picture = rc_inventory_local(inventory, capture->game[0]),
               *folder = rc_inventory_local(inventory, studio->folder);
    size_t depth = 0, i = 0;
    for (; folder[i] && folder[i] == picture[i]; i++)
        depth += folder[i] == '/';
    depth += !folder[i] && picture[i] == '/';
    return depth * RC_NAME_SIZE + (rc_name_has_word(picture, studio->name) ? strlen(studio->name) : 0);
}

/* The Studio's script draws V from the front, so that stands where the finder is unsure. */
static rc_status find_turn(void *context, size_t index, rc_error *err)
{
    studio_view *studio = (studio_view *)context + index;
    studio->turn_deg = 0;
    if (!studio->all)
        return RC_OK;
    rc_frame frame;
    rc_found_face face;
    RC_TRY(rc_frame_load(&frame, studio->all, NULL, err));
    const rc_status status = rc_face_find(&face, &frame, err);
    if (status == RC_OK && face.found == RC_FOUND_SURE)
        studio->turn_deg = face.turn_deg;
    rc_frame_free(&frame);
    return status;
}

static rc_status pair(rc_capture *capture, studio_view *studios, const rc_inventory *inventory, rc_error *err)
{
    const size_t count = inventory->studios.count;
    size_t strongest = 0, tied = 0;
    for (size_t s = 0; s < count; s++) {
        const size_t strength = claim(&studios[s], capture, inventory);
        tied = strength > strongest ? 1 : tied + (strength == strongest);
        strongest = strength > strongest ? strength : strongest;
    }
    if (tied > 1 && isnan(studios->turn_deg))
        RC_TRY(rc_parallel_for(count, find_turn, studios, err));
    studio_view *best = NULL;
    for (studio_view *studio = studios; studio < studios + count; studio++) {
        if (claim(studio, capture, inventory) != strongest)
            continue;
        const double turn_deg = capture->face.turn_deg;
        const double nearer_deg =
            best ? fabs(best->turn_deg - turn_deg) - fabs(studio->turn_deg - turn_deg) : INFINITY;
        if (!best || nearer_deg > TIED_TURN_DEG ||
            (nearer_deg >= -TIED_TURN_DEG && studio->drawn > best->drawn))
            best = studio;
    }
    if (best) {
        capture->studio = best->folder;
        best->used = true;
    }
    return RC_OK;
}

rc_status rc_studios_pair(rc_session *session, const rc_inventory *inventory, const rc_session_params *params,
                          rc_error *err)
{
    const size_t count = inventory->studios.count;
    studio_view *studios;
    rc_studio_listing *listing;
    RC_ALLOC(studios, &session->arena, count, err);
    RC_ALLOC(listing, &session->arena, 1, err);
    for (size_t s = 0; s < count; s++) {
        const char *folder = inventory->studios.items[s];
        rc_status status = rc_studio_listing_read(listing, &session->arena, folder, &session->rig, err);
        if (status == RC_OK && !listing->all)
            status =
                rc_fail(err, RC_ERR_DATA,
                        "%s/creator-all.png: missing; it is the Studio's frame with every light on", folder);
        RC_TRY(rc_session_excuse(session, params, status, err));
        studios[s] = (studio_view){.folder = folder, .all = listing->all, .turn_deg = NAN};
        if (listing->all)
            rc_path_modified(&studios[s].drawn, listing->all);
        rc_name_from_studio(studios[s].name, rc_inventory_local(inventory, folder));
    }
    for (size_t c = 0; c < session->capture_count; c++)
        RC_TRY(pair(&session->captures[c], studios, inventory, err));
    for (size_t s = 0; s < count; s++)
        if (!studios[s].used)
            RC_TRY(rc_session_note(
                session, err,
                "Passed over the Studio's folder %s: another suits each screenshot better, or is newer.",
                studios[s].folder));
    return RC_OK;
}
