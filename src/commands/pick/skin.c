#include "commands/pick/skin.h"

#include "capture/marks.h"
#include "capture/preview.h"

static rc_status find_cells(rc_pick_skin *out, rc_arena *arena, const rc_capture *capture,
                            const rc_frame *header, rc_regions regions, const rc_rig *rig, rc_error *err)
{
    RC_TRY(rc_preview_skin(&out->chosen, arena, capture, &regions, rig, err));
    rc_vec2 corners[] = {{0, 0}, {header->width, 0}, {header->width, header->height}, {0, header->height}};
    regions.mask = (rc_polygon){corners, RC_COUNT(corners)};
    return rc_preview_skin(&out->bare, arena, capture, &regions, rig, err);
}

rc_status rc_pick_skin_find(rc_pick_skin *out, rc_arena *arena, const rc_capture *capture,
                            const rc_pick_picture *picture, const rc_regions *stored, const rc_rig *rig,
                            rc_error *err)
{
    *out = (rc_pick_skin){.landmarks = stored->game};
    if (!rc_landmarks_place_a_face(&out->landmarks)) {
        if (picture->face.found == RC_FOUND_NOTHING)
            return RC_OK;
        rc_found_face trusted = picture->face; /* a person will judge a guess by its skin too */
        trusted.found = RC_FOUND_SURE;
        RC_TRY(rc_landmarks_complete(&out->landmarks, arena, &trusted, picture->path, err));
    }
    const rc_regions regions = {
        .game = out->landmarks, .boxes = stored->boxes, .box_count = stored->box_count};
    const rc_status status = find_cells(out, arena, capture, &picture->header, regions, rig, err);
    if (status != RC_ERR_DATA)
        return status;
    *out = (rc_pick_skin){out->landmarks, .failure = rc_arena_printf(arena, "%s", err->message)};
    return out->failure ? RC_OK : rc_fail_memory(err);
}
