#include "formats/image/frame_codec.h"

#include <rigcal/error.h>

rc_status rc_frame_check_size(long long width, long long height, rc_error *err)
{
    if (width < 1 || height < 1 || width > RC_MAX_IMAGE_SIDE || height > RC_MAX_IMAGE_SIDE)
        return rc_fail(err, RC_ERR_LIMIT, "a picture of %lld x %lld pixels; the limit is %d a side", width,
                       height, RC_MAX_IMAGE_SIDE);
    return RC_OK;
}

rc_status rc_row_sink_start(rc_row_sink *sink, long long width, long long height, rc_sample_type type,
                            bool lossy, rc_declared declared, rc_error *err)
{
    RC_TRY(rc_frame_check_size(width, height, err));
    if (!sink->as_stored || declared.is_certain)
        RC_TRY(rc_declared_check(declared, type == RC_SAMPLE_LINEAR, err));
    const rc_rect whole = {0, 0, (int)width, (int)height};
    sink->header = (rc_frame){whole.x1, whole.y1, whole, type, lossy, NULL};
    RC_TRY(sink->start(sink, err));
    sink->header.window = rc_rect_overlap(sink->header.window, whole);
    if (rc_rect_is_empty(sink->header.window))
        sink->header.window = (rc_rect){0};
    return RC_OK;
}
