#include "commands/patches/patches.h"

#include "base/rect.h"
#include "formats/image/frame_file.h"
#include "measure/track.h"
#include "os/pipeline.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    const rc_patches_params *params;
    rc_frame_source frames;
    /* The frame that fixed boxes were drawn on: the one to track from, or else the first that they suit. */
    rc_measured_frame first;
    rc_tracker *tracker;
} patches_run;

const rc_measured_patch *rc_measured_patch_find(const rc_measured_frame *frame, const char *name)
{
    for (size_t i = 0; i < frame->patches.count; i++)
        if (strcmp(frame->patches.items[i].name, name) == 0)
            return &frame->patches.items[i];
    return NULL;
}

static bool moves_with_head(const rc_measured_patch *patch)
{
    return rc_region_kind_of(patch->name) != RC_REGION_BACKGROUND;
}

/* One frame being decoded. Rows are summed as they come, or kept where they are needed again. */
typedef struct {
    const patches_run *run;
    rc_measured_frame *frame;
    rc_arena arena;
    rc_sample_sums *sums;
    rc_rect *moving; /* the boxes to track */
    size_t moving_count;
    rc_frame pixels;
} reading;

static rc_status list_moving_boxes(reading *read, rc_error *err)
{
    const rc_measured_frame *frame = read->frame;
    const rc_frame *first = &read->run->first.header;
    if (read->run->tracker && (frame->header.width != first->width || frame->header.height != first->height))
        return rc_fail(err, RC_ERR_DATA, "%d x %d pixels, but tracking starts from a frame of %d x %d",
                       frame->header.width, frame->header.height, first->width, first->height);
    RC_ALLOC(read->moving, &read->arena, frame->patches.count + 1, err);
    for (size_t i = 0; i < frame->patches.count; i++)
        if (moves_with_head(&frame->patches.items[i]))
            read->moving[read->moving_count++] = frame->patches.items[i].rect;
    if (read->moving_count == 0)
        return rc_fail(err, RC_ERR_USAGE, "there is nothing to track: every box is a background box");
    /* One more, whose track goes unused: it shows where the face is when the boxes are all at its edge. */
    const rc_rect face = rc_rect_overlap(rc_box_source_face(&read->run->params->boxes), frame->header.window);
    if (!rc_rect_is_empty(face))
        read->moving[read->moving_count++] = face;
    return RC_OK;
}

static rc_status place_boxes(reading *read, const rc_frame *frame, rc_error *err)
{
    RC_TRY(rc_box_source_place(&read->frame->patches, &read->run->params->boxes, frame, err));
    RC_ALLOC(read->sums, &read->arena, read->frame->patches.count, err);
    return RC_OK;
}

static rc_status start_reading(void *context, rc_frame *header, rc_error *err)
{
    reading *read = context;
    const rc_patches_params *params = read->run->params;
    rc_measured_frame *frame = read->frame;
    frame->header = *header;
    if (rc_box_source_finds_face(&params->boxes)) {
        read->pixels = *header;
        return rc_frame_allocate(&read->pixels, err);
    }
    RC_TRY(place_boxes(read, header, err));
    rc_rect window = {0};
    if (params->track) {
        RC_TRY(list_moving_boxes(read, err));
        window = rc_tracker_window(read->moving, read->moving_count, header->width, header->height);
    }
    for (size_t i = 0; i < frame->patches.count; i++)
        window = rc_rect_union(window, frame->patches.items[i].rect);
    if (!params->inspect)
        header->window = window;
    if (params->inspect || params->track) {
        read->pixels = *header;
        return rc_frame_allocate(&read->pixels, err);
    }
    return RC_OK;
}

static void read_row(void *context, const rc_frame *row)
{
    reading *read = context;
    if (read->pixels.samples) {
        rc_frame_put_row(&read->pixels, row);
        return;
    }
    const rc_measured_patch *patches = read->frame->patches.items;
    for (size_t i = 0; i < read->frame->patches.count; i++)
        if (!patches[i].hidden && patches[i].rect.y0 <= row->window.y0 && row->window.y0 < patches[i].rect.y1)
            rc_sample_add(&read->sums[i], row, patches[i].rect, read->run->params->grade);
}

static rc_status decode(reading *read, rc_error *err)
{
    return rc_frame_stream(
        read->frame->path.text,
        &(rc_frame_visitor){start_reading, read_row, read, .as_stored = !read->run->params->grade}, err);
}

static void end_reading(reading *read)
{
    rc_frame_free(&read->pixels);
    rc_arena_free(&read->arena);
}

static rc_status move_boxes(reading *read, rc_error *err)
{
    rc_track *track;
    RC_ALLOC(track, &read->arena, read->moving_count, err);
    RC_TRY(rc_tracker_follow(track, read->run->tracker, &read->pixels, err));
    for (size_t i = 0; i < read->frame->patches.count; i++) {
        rc_measured_patch *patch = &read->frame->patches.items[i];
        if (!moves_with_head(patch))
            continue;
        const rc_vec2 shift = track->shift_px;
        const rc_rect moved = rc_rect_moved(patch->rect, (int)lround(shift.x), (int)lround(shift.y));
        patch->match = track->match;
        patch->lost = track->lost || !rc_rect_holds(read->pixels.window, moved);
        if (!patch->lost) {
            patch->rect = moved;
            patch->centre = (rc_vec2){patch->centre.x + shift.x, patch->centre.y + shift.y};
        }
        track++;
    }
    return RC_OK;
}

static rc_status measure(reading *read, rc_error *err)
{
    const rc_patches_params *params = read->run->params;
    rc_measured_frame *frame = read->frame;
    RC_TRY(decode(read, err));
    const rc_status status =
        rc_box_source_finds_face(&params->boxes) ? place_boxes(read, &read->pixels, err) : RC_OK;
    if (status != RC_OK) {
        rc_error_prefix(err, "%s", frame->path.text);
        return status;
    }
    if (params->track && strcmp(frame->path.text, read->run->first.path.text) != 0)
        RC_TRY(move_boxes(read, err));
    for (size_t i = 0; i < frame->patches.count; i++) {
        rc_measured_patch *patch = &frame->patches.items[i];
        if (read->pixels.samples && !patch->lost && !patch->hidden)
            rc_sample_add(&read->sums[i], &read->pixels, patch->rect, params->grade);
        patch->sample = rc_sample_from_sums(&read->sums[i]);
    }
    if (params->hash && !rc_path_is_stream(frame->path.text))
        RC_TRY(rc_file_sha256(&frame->sha256, frame->path.text, err));
    return params->inspect ? params->inspect(params->context, frame, &read->pixels, err) : RC_OK;
}

static rc_status start_tracking(patches_run *run, const char *path, rc_error *err)
{
    snprintf(run->first.path.text, sizeof run->first.path.text, "%s", path);
    reading read = {.run = run, .frame = &run->first};
    rc_status status = decode(&read, err);
    if (status == RC_OK) {
        status = rc_tracker_create(&run->tracker, &read.pixels, read.moving, read.moving_count, err);
        if (status != RC_OK)
            rc_error_prefix(err, "%s", path);
    }
    end_reading(&read);
    if (status != RC_OK)
        rc_error_prefix(err, "cannot start tracking");
    return status;
}

static rc_status take(void *context, void *item, size_t index, bool *more, rc_error *err)
{
    patches_run *run = context;
    const rc_patches_params *params = run->params;
    rc_measured_frame *frame = item;
    frame->index = index;
    RC_TRY(rc_frame_source_take(&frame->path, more, run->frames, index, err));
    if (index == 0 && params->track)
        return start_tracking(run, params->track_from ? params->track_from : frame->path.text, err);
    return RC_OK;
}

static void work(void *context, void *item)
{
    reading read = {.run = context, .frame = item};
    read.frame->status = measure(&read, &read.frame->error);
    end_reading(&read);
}

static rc_status deliver(void *context, void *item, rc_error *err)
{
    patches_run *run = context;
    rc_measured_frame *frame = item;
    if (frame->status == RC_OK && !run->first.header.width) {
        run->first.header = frame->header;
        run->first.path = frame->path;
    } else if (frame->status == RC_OK) {
        frame->status = rc_box_source_require_size(&run->params->boxes, &frame->header, &run->first.header,
                                                   run->first.path.text, &frame->error);
        if (frame->status != RC_OK)
            rc_error_prefix(&frame->error, "%s", frame->path.text);
    }
    return run->params->deliver(run->params->context, frame, err);
}

static void release(void *item)
{
    free(((rc_measured_frame *)item)->patches.items);
}

rc_status rc_patches_run(const rc_patches_params *params, rc_frame_source frames, rc_error *err)
{
    patches_run run = {.params = params, .frames = frames};
    const rc_status status =
        rc_pipeline_run(&(rc_pipeline){take, work, deliver, release, sizeof(rc_measured_frame), &run}, err);
    rc_tracker_free(run.tracker);
    release(&run.first);
    return status;
}
