#include "output/overlay.h"

#include "output/font.h"
#include <rigcal/colour.h>
#include <string.h>

/* Labels keep clear of this many neighbours in the list; past that, a picture is too crowded to read anyway.
 */
enum { REMEMBERED_LABELS = 64 };

rc_overlay rc_overlay_on(rc_frame *frame)
{
    const int side = rc_min_int(rc_rect_width(frame->window), rc_rect_height(frame->window));
    return (rc_overlay){frame, rc_max_int(1, (side + 200) / 700)};
}

static double code_at(const rc_frame *frame, int x, int y, int channel)
{
    const void *pixel = rc_frame_at(frame, x, y);
    if (frame->type == RC_SAMPLE_U8)
        return ((const uint8_t *)pixel)[channel];
    if (frame->type == RC_SAMPLE_U16)
        return ((const uint16_t *)pixel)[channel] / 257.0;
    return 255 * rc_srgb_encode(rc_clamp(((const float *)pixel)[channel], 0, 1));
}

/* The source pixels under output pixel `index`: one when enlarging, so that pixels stay visible as squares.
 */
static void source_span(int *first, int *end, int origin, int index, double zoom)
{
    *first = origin + (int)(index / zoom + 0.5 * rc_min(1, 1 / zoom));
    *end = zoom >= 1 ? *first + 1 : origin + (int)((index + 1) / zoom + 0.5);
}

static void average_into(uint8_t *pixel, const rc_frame *frame, rc_rect source)
{
    const double area = rc_rect_width(source) * rc_rect_height(source);
    const rc_rect held = rc_rect_overlap(source, frame->window);
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (int y = held.y0; y < held.y1; y++)
            for (int x = held.x0; x < held.x1; x++)
                sum += code_at(frame, x, y, channel);
        pixel[channel] = (uint8_t)(sum / area + 0.5);
    }
}

rc_status rc_overlay_backdrop(rc_frame *out, const rc_frame *frame, rc_rect area, double zoom, rc_error *err)
{
    const int width = rc_max_int(1, (int)lround(rc_rect_width(area) * zoom));
    const int height = rc_max_int(1, (int)lround(rc_rect_height(area) * zoom));
    RC_TRY(rc_frame_create(out, width, height, RC_SAMPLE_U8, err));
    const rc_rect held = rc_rect_overlap(area, frame->window);
    if (zoom == 1 && frame->type == RC_SAMPLE_U8 && !rc_rect_is_empty(held)) {
        for (int y = held.y0; y < held.y1; y++)
            memcpy(rc_frame_at(out, held.x0 - area.x0, y - area.y0), rc_frame_at(frame, held.x0, y),
                   3 * (size_t)rc_rect_width(held));
        return RC_OK;
    }
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        rc_rect source;
        source_span(&source.y0, &source.y1, area.y0, y, zoom);
        for (int x = 0; x < width; x++) {
            source_span(&source.x0, &source.x1, area.x0, x, zoom);
            average_into(rc_frame_at(out, x, y), frame, source);
        }
    }
    return RC_OK;
}

void rc_overlay_fill(const rc_overlay *overlay, rc_rect rect, rc_ink ink, double opacity)
{
    const uint8_t colour[3] = {ink.r, ink.g, ink.b};
    rect = rc_rect_overlap(rect, overlay->frame->window);
    for (int y = rect.y0; y < rect.y1; y++)
        for (int x = rect.x0; x < rect.x1; x++) {
            uint8_t *pixel = rc_frame_at(overlay->frame, x, y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] =
                    (uint8_t)(pixel[channel] + (colour[channel] - pixel[channel]) * opacity + 0.5);
        }
}

static int nearest_edge(double place)
{
    return (int)lround(rc_clamp(place, -1e8, 1e8));
}

static rc_rect outline_of(const rc_overlay *overlay, rc_box box)
{
    const int s = overlay->scale;
    return (rc_rect){nearest_edge(box.x0) - s, nearest_edge(box.y0) - s, nearest_edge(box.x1) + s,
                     nearest_edge(box.y1) + s};
}

void rc_overlay_box(const rc_overlay *overlay, rc_box box, rc_ink ink)
{
    const int s = overlay->scale;
    const rc_rect r = outline_of(overlay, box);
    rc_overlay_fill(overlay, (rc_rect){r.x0, r.y0, r.x1, r.y0 + s}, ink, 1);
    rc_overlay_fill(overlay, (rc_rect){r.x0, r.y1 - s, r.x1, r.y1}, ink, 1);
    rc_overlay_fill(overlay, (rc_rect){r.x0, r.y0, r.x0 + s, r.y1}, ink, 1);
    rc_overlay_fill(overlay, (rc_rect){r.x1 - s, r.y0, r.x1, r.y1}, ink, 1);
}

static void draw_line(const rc_overlay *overlay, rc_vec2 a, rc_vec2 b, rc_ink ink)
{
    const int s = overlay->scale;
    const int steps = (int)rc_clamp(ceil(rc_max(fabs(b.x - a.x), fabs(b.y - a.y))), 1, 2 * RC_MAX_IMAGE_SIDE);
    for (int i = 0; i <= steps; i++) {
        const int x = nearest_edge(a.x + (b.x - a.x) * i / steps - s / 2.0);
        const int y = nearest_edge(a.y + (b.y - a.y) * i / steps - s / 2.0);
        rc_overlay_fill(overlay, (rc_rect){x, y, x + s, y + s}, ink, 1);
    }
}

void rc_overlay_polygon(const rc_overlay *overlay, const rc_polygon *polygon, rc_ink ink)
{
    for (size_t i = 0; i < polygon->count; i++)
        draw_line(overlay, polygon->points[i], polygon->points[(i + 1) % polygon->count], ink);
}

void rc_overlay_cross(const rc_overlay *overlay, rc_vec2 at, rc_ink ink)
{
    const double arm = 5.0 * overlay->scale;
    draw_line(overlay, (rc_vec2){at.x - arm, at.y}, (rc_vec2){at.x + arm, at.y}, ink);
    draw_line(overlay, (rc_vec2){at.x, at.y - arm}, (rc_vec2){at.x, at.y + arm}, ink);
}

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

rc_rect rc_overlay_text_rect(const rc_overlay *overlay, int x, int y, const char *text)
{
    int characters = 0;
    for (; *text; text++)
        characters += !continues_a_character(*text);
    return (rc_rect){x, y, x + (characters * (RC_FONT_WIDTH + 1) + 1) * overlay->scale,
                     y + (RC_FONT_HEIGHT + 2) * overlay->scale};
}

static void draw_character(const rc_overlay *overlay, int x, int y, unsigned char character, rc_ink ink)
{
    const int s = overlay->scale;
    for (int row = 0; row < RC_FONT_HEIGHT; row++)
        for (int column = 0; column < RC_FONT_WIDTH; column++)
            if (rc_font_dot(character, column, row))
                rc_overlay_fill(
                    overlay, (rc_rect){x + column * s, y + row * s, x + (column + 1) * s, y + (row + 1) * s},
                    ink, 1);
}

void rc_overlay_text(const rc_overlay *overlay, int x, int y, const char *text, rc_ink ink)
{
    const int s = overlay->scale;
    rc_overlay_fill(overlay, rc_overlay_text_rect(overlay, x, y, text), (rc_ink){0}, 0.65);
    for (; *text; text++) {
        if (continues_a_character(*text))
            continue;
        draw_character(overlay, x + s, y + s, (unsigned char)*text, ink);
        x += (RC_FONT_WIDTH + 1) * s;
    }
}

static double overlap_area(rc_rect a, rc_rect b)
{
    const rc_rect both = rc_rect_overlap(a, b);
    return rc_rect_is_empty(both) ? 0 : (double)rc_rect_width(both) * rc_rect_height(both);
}

/* A label that hides another label, or leaves the picture, is worse than one that hides a box. */
static double label_cost(const rc_overlay *overlay, rc_rect label, const rc_region *regions, size_t count,
                         const rc_rect *labels)
{
    double cost = 8 * (overlap_area(label, label) - overlap_area(label, overlay->frame->window));
    for (size_t i = 0; i < count; i++)
        cost += 4 * overlap_area(label, labels[i]) + overlap_area(label, outline_of(overlay, regions[i].box));
    return cost;
}

static void draw_labels(const rc_overlay *overlay, const rc_region *regions, size_t count, rc_ink ink)
{
    rc_rect labels[REMEMBERED_LABELS] = {0};
    for (size_t i = 0; i < count; i++) {
        const rc_rect box = outline_of(overlay, regions[i].box);
        const rc_rect size = rc_overlay_text_rect(overlay, 0, 0, regions[i].name);
        const int middle = (box.x0 + box.x1 - size.x1) / 2, level = (box.y0 + box.y1 - size.y1) / 2;
        const int above = box.y0 - size.y1, flush = box.x1 - size.x1;
        const int corners[][2] = {{middle, above}, {middle, box.y1},         {box.x0, above},
                                  {flush, above},  {box.x0, box.y1},         {flush, box.y1},
                                  {box.x1, level}, {box.x0 - size.x1, level}};
        rc_rect best = {0};
        double least = INFINITY;
        for (size_t c = 0; c < RC_COUNT(corners); c++) {
            const rc_rect label =
                rc_overlay_text_rect(overlay, corners[c][0], corners[c][1], regions[i].name);
            const double cost = label_cost(overlay, label, regions, count, labels);
            if (cost < least) {
                least = cost;
                best = label;
            }
        }
        labels[i] = best;
        rc_overlay_text(overlay, best.x0, best.y0, regions[i].name, ink);
    }
}

void rc_overlay_regions(const rc_overlay *overlay, const rc_region *regions, size_t count, rc_ink ink)
{
    for (size_t i = 0; i < count; i++)
        rc_overlay_box(overlay, regions[i].box, ink);
    for (size_t first = 0; first < count; first += REMEMBERED_LABELS)
        draw_labels(overlay, regions + first,
                    count - first < REMEMBERED_LABELS ? count - first : REMEMBERED_LABELS, ink);
}
