#include "commands/common/comparison_sheet.h"

#include "formats/image/frame_file.h"
#include "os/path.h"
#include "output/overlay.h"
#include <string.h>

enum { PANEL_WIDTH = 900, PANEL_HEIGHT = 1100, MOST_COLUMNS = 4, LABEL_SCALE = 2 };

/* A shot's window, fitted into a panel. */
typedef struct {
    rc_rect area;
    double zoom;
    rc_affine from_shot;
} framing;

static framing frame_shot(const rc_marked_frame *shot)
{
    const rc_rect window = shot->frame.window;
    const double zoom =
        rc_min((double)PANEL_WIDTH / rc_rect_width(window), (double)PANEL_HEIGHT / rc_rect_height(window));
    return (framing){window, zoom, {zoom, 0, -zoom * window.x0, 0, zoom, -zoom * window.y0}};
}

static rc_status draw_regions(const rc_overlay *overlay, rc_arena *arena, const rc_regions *regions,
                              const rc_affine *map, rc_error *err)
{
    rc_polygon mask = {.count = regions->mask.count};
    rc_region *boxes;
    RC_ALLOC(mask.points, arena, mask.count, err);
    RC_ALLOC(boxes, arena, regions->box_count, err);
    for (size_t i = 0; i < mask.count; i++)
        mask.points[i] = rc_affine_apply(map, regions->mask.points[i]);
    rc_overlay_polygon(overlay, &mask, RC_INK_SKY);
    for (size_t i = 0; i < regions->exclusion_count; i++)
        rc_overlay_box(overlay, rc_affine_apply_box(map, regions->exclusions[i]), RC_INK_VERMILION);
    for (size_t i = 0; i < regions->game.count; i++)
        rc_overlay_cross(overlay, rc_affine_apply(map, regions->game.items[i].at), RC_INK_WHITE);
    for (size_t i = 0; i < regions->box_count; i++) {
        boxes[i] = regions->boxes[i];
        boxes[i].box = rc_affine_apply_box(map, boxes[i].box);
    }
    rc_overlay_regions(overlay, boxes, regions->box_count, RC_INK_YELLOW);
    return RC_OK;
}

static void draw_classes(const rc_overlay *overlay, const rc_contrast *contrast, const framing *framed)
{
    const rc_ink inks[RC_CLASS_COUNT] = {RC_INK_YELLOW, RC_INK_VERMILION, RC_INK_SKY};
    const rc_rect area = contrast->area;
    for (int y = 0; y < overlay->frame->height; y++)
        for (int x = 0; x < overlay->frame->width; x++) {
            const int column = framed->area.x0 + (int)((x + 0.5) / framed->zoom) - area.x0;
            const int row = framed->area.y0 + (int)((y + 0.5) / framed->zoom) - area.y0;
            if (column < 0 || row < 0 || column >= rc_rect_width(area) || row >= rc_rect_height(area))
                continue;
            const uint8_t class = contrast->map[(size_t)row * (size_t)rc_rect_width(area) + (size_t)column];
            if (class < RC_CLASS_COUNT)
                rc_overlay_fill(overlay, (rc_rect){x, y, x + 1, y + 1}, inks[class], 0.5);
        }
    for (int class = 0, y = 0; class < RC_CLASS_COUNT; class ++) {
        char label[64];
        snprintf(label, sizeof label, "%s %.1f %%", rc_light_class_names[class],
                 100 * contrast->classes[class].share);
        rc_overlay_text(overlay, 0, y, label, inks[class]);
        y = rc_overlay_text_rect(overlay, 0, y, label).y1;
    }
}

/* The regions, or with `contrast` the classes, at (x, y) of the sheet. */
static rc_status draw_panel(rc_frame *sheet, int x, int y, const rc_marked_frame *shot,
                            const rc_contrast *contrast, rc_error *err)
{
    const framing framed = frame_shot(shot);
    rc_frame panel;
    RC_TRY(rc_overlay_backdrop(&panel, &shot->frame, framed.area, framed.zoom, err));
    const rc_overlay overlay = {&panel, LABEL_SCALE};
    rc_arena arena = {0};
    rc_status status = RC_OK;
    if (contrast) {
        draw_classes(&overlay, contrast, &framed);
    } else {
        status = draw_regions(&overlay, &arena, &shot->regions, &framed.from_shot, err);
        rc_overlay_text(&overlay, 0, 0, rc_path_name(shot->path), RC_INK_WHITE);
    }
    for (int row = 0; row < panel.height; row++)
        memcpy(rc_frame_at(sheet, x + (PANEL_WIDTH - panel.width) / 2, y + row), rc_frame_at(&panel, 0, row),
               3 * (size_t)panel.width);
    rc_arena_free(&arena);
    rc_frame_free(&panel);
    return status;
}

rc_status rc_comparison_sheet_write(rc_output *output, const char *path,
                                    const rc_frame_comparison *comparison, const rc_pair_frame *frames,
                                    rc_error *err)
{
    const int count = (int)comparison->shot_count, columns = rc_min_int(count, MOST_COLUMNS);
    const int layers = frames && frames[0].contrast.pixels ? 2 : 1, bands = (count + columns - 1) / columns;
    int height = 1;
    for (int s = 0; s < count; s++) {
        const framing framed = frame_shot(&comparison->shots[s]);
        height = rc_max_int(height, (int)lround(rc_rect_height(framed.area) * framed.zoom));
    }
    if (bands * layers * height > RC_MAX_IMAGE_SIDE)
        return rc_fail(err, RC_ERR_LIMIT, "%s: an overlay holds %d frames, not %d", path,
                       RC_MAX_IMAGE_SIDE / (layers * height) * MOST_COLUMNS, count);
    RC_TRY(rc_output_open(output, path, err));
    rc_frame sheet;
    RC_TRY(rc_frame_create(&sheet, columns * PANEL_WIDTH, bands * layers * height, RC_SAMPLE_U8, err));
    rc_status status = RC_OK;
    for (int s = 0; s < count; s++)
        for (int layer = 0; layer < layers && status == RC_OK; layer++)
            status = draw_panel(&sheet, s % columns * PANEL_WIDTH, (s / columns * layers + layer) * height,
                                &comparison->shots[s], layer ? &frames[s].contrast : NULL, err);
    if (status == RC_OK)
        status = rc_frame_write(output, &sheet, err);
    rc_frame_free(&sheet);
    return status;
}
