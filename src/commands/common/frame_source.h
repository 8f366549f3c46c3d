/* The frames that a command works through. */
#pragma once

#include "os/path.h"

/* Gives one path at each call, then an empty one. */
typedef struct {
    rc_status (*next)(void *context, rc_path *out, rc_error *err);
    void *context;
} rc_frame_source;

/* The frame numbered `index`, from 0, as an rc_pipeline takes it. Fails when there is none at all. */
static inline rc_status rc_frame_source_take(rc_path *out, bool *more, rc_frame_source frames, size_t index,
                                             rc_error *err)
{
    RC_TRY(frames.next(frames.context, out, err));
    *more = out->text[0] != '\0';
    if (index == 0 && !*more)
        return rc_fail(err, RC_ERR_USAGE,
                       "no frames: name them as arguments, or list them on standard input");
    return RC_OK;
}
