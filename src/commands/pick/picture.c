#include "commands/pick/picture.h"

#include "formats/image/frame_file.h"
#include "output/overlay.h"
#include <string.h>

/* The page only shows the pictures and nothing is measured from them, so a JPEG will do. */
enum { JPEG_QUALITY = 95 };

static rc_status keep_jpeg(rc_bytes *out, rc_arena *arena, const rc_frame *frame, rc_error *err)
{
    rc_frame shown = {0};
    if (frame->type != RC_SAMPLE_U8)
        RC_TRY(rc_overlay_backdrop(&shown, frame, frame->window, 1, err));
    rc_bytes jpeg;
    const rc_status status = rc_frame_encode_jpeg(&jpeg, shown.samples ? &shown : frame, JPEG_QUALITY, err);
    rc_frame_free(&shown);
    RC_TRY(status);
    *out = (rc_bytes){rc_arena_alloc(arena, jpeg.size, 1), jpeg.size};
    if (out->data)
        memcpy(out->data, jpeg.data, jpeg.size);
    rc_bytes_free(&jpeg);
    return out->data ? RC_OK : rc_fail_memory(err);
}

static rc_status study(rc_pick_picture *picture, rc_arena *arena, const rc_frame *frame, rc_error *err)
{
    picture->header = *frame;
    picture->header.samples = NULL;
    RC_TRY(rc_file_sha256(&picture->sha256, picture->path, err));
    RC_TRY(rc_face_find(&picture->face, frame, err));
    return keep_jpeg(&picture->jpeg, arena, frame, err);
}

rc_status rc_pick_picture_read(rc_pick_picture *picture, rc_arena *arena, rc_error *err)
{
    if (picture->decoded)
        return study(picture, arena, picture->decoded, err);
    rc_frame frame;
    RC_TRY(rc_frame_load(&frame, picture->path, NULL, err));
    const rc_status status = study(picture, arena, &frame, err);
    rc_frame_free(&frame);
    return status;
}
