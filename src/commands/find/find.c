#include "commands/find/find.h"

#include "formats/image/frame_file.h"
#include "os/pipeline.h"

typedef struct {
    rc_frame_source frames;
    rc_find_receiver *receive;
    void *context;
} find_run;

static rc_status take(void *context, void *item, size_t index, bool *more, rc_error *err)
{
    return rc_frame_source_take(&((rc_searched_frame *)item)->path, more, ((find_run *)context)->frames,
                                index, err);
}

static void work(void *context, void *item)
{
    (void)context;
    rc_searched_frame *frame = item;
    rc_frame pixels;
    frame->status = rc_frame_load(&pixels, frame->path.text, NULL, &frame->error);
    if (frame->status != RC_OK)
        return;
    frame->status = rc_face_find(&frame->face, &pixels, &frame->error);
    if (frame->status != RC_OK)
        rc_error_prefix(&frame->error, "%s", frame->path.text);
    rc_frame_free(&pixels);
}

static rc_status deliver(void *context, void *item, rc_error *err)
{
    const find_run *run = context;
    return run->receive(run->context, item, err);
}

static void release(void *item)
{
    (void)item;
}

rc_status rc_find_run(rc_frame_source frames, rc_find_receiver *receive, void *context, rc_error *err)
{
    find_run run = {frames, receive, context};
    return rc_pipeline_run(&(rc_pipeline){take, work, deliver, release, sizeof(rc_searched_frame), &run},
                           err);
}
