/* Boxes: the face is aligned as a whole, and then the skin's fine detail places each box, since a turning
 * head is not flat. Lengths are set for a frame 1080 pixels tall and scale with the height. */
#include "measure/track.h"

#include "measure/mono.h"
#include <rigcal/colour.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORKING_HEIGHT = 1300 }; /* taller frames are shrunk by a whole factor */
/* As fractions of the frame's height. */
static const double reach = 0.15; /* motion of a tenth, and what turning adds to it */
/* Boxes that span less than the first are one spot on a face, which is taken to be the second in size. */
static const double least_face = 0.25, usual_face = 0.45;
static const double half_window = 40.0 / 1080, local_reach = 14.0 / 1080, detail_sigma = 4.0 / 1080;

static const double knee = 0.007;      /* in log units: pores count as much as edges */
static const double least_match = 0.4; /* below this, the detail does not place the box */
/* Such a box goes with the face while its shading agrees with the first frame's to this, in log units. */
static const double most_shading_change = 0.25;

/* A frame's view of the area that holds every window, on the first frame's grid. */
typedef struct {
    rc_image shading, coarse; /* at half size: the logarithm, and the detail */
    rc_image detail;
} view;

struct rc_tracker {
    rc_arena arena;
    rc_rect window;      /* in the frame; all that follows is in working pixels from its corner */
    int shrink;          /* frame pixels to a working pixel */
    double height;       /* of the whole frame */
    rc_image half_light; /* the first frame at half size */
    rc_rect face, area;
    view first;
    size_t count;
    rc_vec2 *centres;
    rc_rect *windows; /* in the area */
    size_t *twins;    /* the first box with the same window: dense boxes share the work */
};

static rc_rect face_around(const rc_rect *boxes, size_t count, int height)
{
    rc_rect face = boxes[0];
    for (size_t i = 1; i < count; i++)
        face = rc_rect_union(face, boxes[i]);
    const bool one_spot = rc_max_int(rc_rect_width(face), rc_rect_height(face)) < least_face * height;
    const int least = (int)((one_spot ? usual_face : least_face) * height);
    return rc_rect_grown(face, rc_max_int(least - rc_rect_width(face), 0) / 2,
                         rc_max_int(least - rc_rect_height(face), 0) / 2);
}

rc_rect rc_tracker_window(const rc_rect *boxes, size_t count, int width, int height)
{
    const int margin = (int)ceil(reach * height);
    return rc_rect_overlap(rc_rect_grown(face_around(boxes, count, height), margin, margin),
                           (rc_rect){0, 0, width, height});
}

/* Adds the luma of a row, from 0 to 1 as displayed, to `out`. */
static void add_luma(float *out, const rc_frame *frame, int left, int y, int count)
{
    const void *row = rc_frame_at(frame, left, y);
    const uint8_t *narrow = row;
    const uint16_t *wide = row;
    const float *linear = row;
    if (frame->type == RC_SAMPLE_U8)
        for (int x = 0; x < count; x++, narrow += 3)
            out[x] += (float)(54 * narrow[0] + 183 * narrow[1] + 19 * narrow[2]) * (1.0F / 256 / 255);
    else if (frame->type == RC_SAMPLE_U16)
        for (int x = 0; x < count; x++, wide += 3)
            out[x] += (float)(rc_luminance(wide[0], wide[1], wide[2]) / 65535);
    else
        for (int x = 0; x < count; x++, linear += 3)
            out[x] += (float)sqrt(rc_max(rc_luminance(linear[0], linear[1], linear[2]), 0));
}

static rc_status light_image(rc_image *out, rc_arena *arena, const rc_tracker *tracker, const rc_frame *frame,
                             rc_error *err)
{
    const int shrink = tracker->shrink;
    RC_TRY(rc_image_in_arena(out, arena, rc_rect_width(tracker->window) / shrink,
                             rc_rect_height(tracker->window) / shrink, 1, err));
    float *sums;
    RC_ALLOC(sums, arena, out->width * shrink, err);
    for (int y = 0; y < out->height; y++) {
        for (int k = 0; k < shrink; k++)
            add_luma(sums, frame, tracker->window.x0, tracker->window.y0 + y * shrink + k,
                     out->width * shrink);
        float *row = rc_image_at(out, 0, y);
        for (int k = 0; k < shrink; k++)
            for (int x = 0; x < out->width; x++)
                row[x] += sums[x * shrink + k];
        memset(sums, 0, (size_t)(out->width * shrink) * sizeof *sums);
    }
    return RC_OK;
}

static int length(const rc_tracker *tracker, double fraction, int least)
{
    return rc_max_int((int)lround(fraction * tracker->height), least);
}

static rc_status make_view(view *out, rc_arena *arena, const rc_tracker *tracker, const rc_image *light,
                           const rc_affine *light_from_first, rc_error *err)
{
    const rc_rect area = tracker->area;
    rc_image image;
    RC_TRY(rc_image_in_arena(&image, arena, rc_rect_width(area), rc_rect_height(area), 1, err));
    const rc_affine placed = rc_affine_shifted(*light_from_first, area.x0, area.y0);
    rc_mono_warp(&image, light, &placed);
    rc_filter_log(&image);
    RC_TRY(rc_mono_halve(&out->shading, arena, &image, err));
    RC_TRY(rc_mono_detail(&out->detail, arena, &image, rc_max(detail_sigma * tracker->height, 2), knee, err));
    return rc_mono_halve(&out->coarse, arena, &out->detail, err);
}

/* Windows are centred on a lattice an eighth of their size apart. */
static rc_status place_windows(rc_tracker *tracker, const rc_rect *boxes, rc_error *err)
{
    const int half = length(tracker, half_window, 12), step = half / 8 * 2;
    const int columns = rc_rect_width(tracker->area) / step + 2,
              rows = rc_rect_height(tracker->area) / step + 2;
    size_t *owners; /* one more than the index of the first box at each lattice point */
    RC_ALLOC(owners, &tracker->arena, columns * rows, err);
    RC_ALLOC(tracker->centres, &tracker->arena, tracker->count, err);
    RC_ALLOC(tracker->windows, &tracker->arena, tracker->count, err);
    RC_ALLOC(tracker->twins, &tracker->arena, tracker->count, err);
    for (size_t i = 0; i < tracker->count; i++) {
        const rc_vec2 centre = rc_box_centre(rc_box_from_rect(boxes[i]));
        tracker->centres[i] = (rc_vec2){(centre.x - tracker->window.x0) / tracker->shrink,
                                        (centre.y - tracker->window.y0) / tracker->shrink};
        const int x = (int)lround((tracker->centres[i].x - tracker->area.x0) / step);
        const int y = (int)lround((tracker->centres[i].y - tracker->area.y0) / step);
        tracker->windows[i] =
            rc_rect_overlap(rc_rect_grown((rc_rect){x * step, y * step, x * step, y * step}, half, half),
                            rc_mono_rect(&tracker->first.detail));
        size_t *owner = &owners[y * columns + x];
        *owner = *owner ? *owner : i + 1;
        tracker->twins[i] = *owner - 1;
    }
    return RC_OK;
}

static rc_status prepare(rc_tracker *tracker, const rc_frame *first, const rc_rect *boxes, rc_error *err)
{
    rc_image light;
    RC_TRY(light_image(&light, &tracker->arena, tracker, first, err));
    const rc_rect face = rc_rect_overlap(face_around(boxes, tracker->count, first->height), tracker->window);
    tracker->face =
        rc_rect_divided(rc_rect_moved(face, -tracker->window.x0, -tracker->window.y0), tracker->shrink);
    if (rc_min_int(rc_rect_width(tracker->face), rc_rect_height(tracker->face)) < 24)
        return rc_fail(err, RC_ERR_DATA, "%d x %d pixels is too small to track in", first->width,
                       first->height);
    const int margin = length(tracker, half_window + local_reach, 18);
    tracker->area = rc_rect_overlap(rc_rect_grown(tracker->face, margin, margin), rc_mono_rect(&light));
    RC_TRY(rc_mono_halve(&tracker->half_light, &tracker->arena, &light, err));
    RC_TRY(make_view(&tracker->first, &tracker->arena, tracker, &light, &RC_AFFINE_IDENTITY, err));
    const rc_rect all = rc_mono_rect(&tracker->first.detail);
    if (rc_mono_correlate(&tracker->first.detail, all, &tracker->first.detail, 0, 0) == 0)
        return rc_fail(err, RC_ERR_DATA, "it is blank around the boxes, so there is nothing to track");
    return place_windows(tracker, boxes, err);
}

rc_status rc_tracker_create(rc_tracker **out, const rc_frame *first, const rc_rect *boxes, size_t count,
                            rc_error *err)
{
    rc_tracker *tracker = *out = malloc(sizeof *tracker);
    if (!tracker)
        return rc_fail_memory(err);
    const int shrink = (first->height + MOST_WORKING_HEIGHT - 1) / MOST_WORKING_HEIGHT;
    *tracker = (rc_tracker){.window = rc_tracker_window(boxes, count, first->width, first->height),
                            .shrink = shrink,
                            .height = (double)first->height / shrink,
                            .count = count};
    const rc_status status = prepare(tracker, first, boxes, err);
    if (status != RC_OK) {
        rc_tracker_free(tracker);
        *out = NULL;
    }
    return status;
}

void rc_tracker_free(rc_tracker *tracker)
{
    if (tracker)
        rc_arena_free(&tracker->arena);
    free(tracker);
}

/* Where the parabola through three evenly spaced values peaks, from the middle one. */
static double peak_offset(double before, double middle, double after)
{
    const double curvature = before - 2 * middle + after;
    return curvature < 0 ? rc_clamp((before - after) / (2 * curvature), -0.5, 0.5) : 0;
}

/* The rms difference in a window, once the change of level over the whole face is taken out. */
static double shading_change(const view *first, const view *later, rc_rect window, double level_change)
{
    const rc_rect rect = rc_rect_divided(window, 2);
    double sum = 0;
    for (int y = rect.y0; y < rect.y1; y++)
        for (int x = rect.x0; x < rect.x1; x++) {
            const double change =
                *rc_image_at(&later->shading, x, y) - *rc_image_at(&first->shading, x, y) - level_change;
            sum += change * change;
        }
    return sqrt(sum / rc_rect_width(rect) / rc_rect_height(rect));
}

/* The shift here is what is left after the face's own motion, in working pixels. */
static rc_track follow_window(const rc_tracker *tracker, const view *later, rc_rect window,
                              double level_change)
{
    const view *first = &tracker->first;
    const int radius = length(tracker, local_reach / 2, 3);
    /* The pull toward the face's motion settles a window that could slide along an edge. */
    const double pull = 0.1 / (radius * radius);
    const rc_mono_match rough = rc_mono_search(&first->coarse, rc_rect_divided(window, 2), &later->coarse,
                                               rc_rect_grown((rc_rect){0, 0, 1, 1}, radius, radius), pull);
    const rc_rect near = rc_rect_moved((rc_rect){-1, -1, 2, 2}, 2 * rough.dx, 2 * rough.dy);
    const rc_mono_match fine = rc_mono_search(&first->detail, window, &later->detail, near, pull / 4);
    rc_track track = {.match = rc_max(rough.correlation, fine.correlation)};
    if (track.match < least_match || abs(rough.dx) == radius || abs(rough.dy) == radius) {
        track.lost = shading_change(first, later, window, level_change) > most_shading_change;
        return track;
    }
    double beside[4];
    for (int k = 0; k < 4; k++)
        beside[k] = rc_mono_correlate(&first->detail, window, &later->detail, fine.dx + (k == 1) - (k == 0),
                                      fine.dy + (k == 3) - (k == 2));
    track.shift_px = (rc_vec2){fine.dx + peak_offset(beside[0], fine.correlation, beside[1]),
                               fine.dy + peak_offset(beside[2], fine.correlation, beside[3])};
    return track;
}

static void follow_boxes(rc_track *tracks, const rc_tracker *tracker, const view *later, const rc_affine *map)
{
    const rc_rect face =
        rc_rect_divided(rc_rect_moved(tracker->face, -tracker->area.x0, -tracker->area.y0), 2);
    const double level_change =
        rc_mono_mean(&later->shading, face) - rc_mono_mean(&tracker->first.shading, face);
    for (size_t i = 0; i < tracker->count; i++)
        tracks[i] = tracker->twins[i] < i ? tracks[tracker->twins[i]]
                                          : follow_window(tracker, later, tracker->windows[i], level_change);
    for (size_t i = 0; i < tracker->count; i++) {
        const rc_vec2 from = tracker->centres[i], local = tracks[i].shift_px;
        const rc_vec2 to = rc_affine_apply(map, (rc_vec2){from.x + local.x, from.y + local.y});
        if (!tracks[i].lost)
            tracks[i].shift_px =
                (rc_vec2){(to.x - from.x) * tracker->shrink, (to.y - from.y) * tracker->shrink};
    }
}

static rc_status follow(rc_track *tracks, rc_arena *arena, const rc_tracker *tracker, const rc_frame *frame,
                        rc_error *err)
{
    rc_image light, half_light;
    RC_TRY(light_image(&light, arena, tracker, frame, err));
    RC_TRY(rc_mono_halve(&half_light, arena, &light, err));
    rc_affine map;
    const rc_status found = rc_track_face(
        &map, &tracker->half_light, rc_box_from_rect(rc_rect_divided(tracker->face, 2)), &half_light, err);
    if (found != RC_OK) {
        for (size_t i = 0; i < tracker->count; i++)
            tracks[i] = (rc_track){.match = NAN, .lost = true};
        return found == RC_ERR_DATA ? RC_OK : found;
    }
    map = rc_affine_resized(map, 2);
    view later;
    RC_TRY(make_view(&later, arena, tracker, &light, &map, err));
    follow_boxes(tracks, tracker, &later, &map);
    return RC_OK;
}

rc_status rc_tracker_follow(rc_track *tracks, const rc_tracker *tracker, const rc_frame *later, rc_error *err)
{
    rc_arena arena = {0};
    const rc_status status = follow(tracks, &arena, tracker, later, err);
    rc_arena_free(&arena);
    return status;
}
