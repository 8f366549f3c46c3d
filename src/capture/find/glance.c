#include "capture/find/glance.h"

#include <rigcal/colour.h>

#include "base/lanes.h"

/* rc_lanes is four wide in this file: one pixel. */

rc_glance rc_glance_around(rc_vec2 centre, int side_px, double step, double roll_rad, bool mirrored)
{
    const double c = step * cos(roll_rad), s = step * sin(roll_rad), half = side_px / 2.0;
    rc_glance glance = {centre, mirrored ? (rc_vec2){-c, -s} : (rc_vec2){c, s}, {-s, c}};
    glance.corner = rc_picture_from_glance(&glance, (rc_vec2){-half, -half});
    return glance;
}

rc_vec2 rc_glance_from_picture(const rc_glance *glance, rc_vec2 p)
{
    const rc_vec2 a = glance->across, d = glance->down;
    const double x = p.x - glance->corner.x, y = p.y - glance->corner.y, area = a.x * d.y - a.y * d.x;
    return (rc_vec2){(x * d.y - y * d.x) / area, (y * a.x - x * a.y) / area};
}

static void add_row(float *sums, const rc_frame *frame, int y, int count)
{
    const void *row = rc_frame_at(frame, 0, y);
    if (frame->type == RC_SAMPLE_U8) { // NOLINT(bugprone-branch-clone): it does not see into simd loops
#pragma omp simd
        for (int i = 0; i < count; i++)
            sums[i] += (float)((const uint8_t *)row)[i] * (1.0f / 255);
    } else if (frame->type == RC_SAMPLE_U16) {
#pragma omp simd
        for (int i = 0; i < count; i++)
            sums[i] += (float)((const uint16_t *)row)[i] * (1.0f / 65535);
    } else {
        for (int i = 0; i < count; i++)
            sums[i] += (float)rc_clamp(((const float *)row)[i], 0, 1e4);
    }
}

/* Stands in for a grade, with the exposure that puts the lit parts of the picture at a middle tone. */
static void display_from_linear(rc_image *image)
{
    const size_t count = 4 * rc_image_pixels(image);
    double roots = 1e-30, powers = 1e-30;
    for (size_t i = 0; i < count; i++) {
        const double root = sqrtf(image->values[i]);
        roots += root;
        powers += root * root;
    }
    const float level = (float)(2 * (powers / roots) * (powers / roots));
    for (size_t i = 0; i < count; i++)
        image->values[i] = sqrtf(image->values[i] / (image->values[i] + level));
}

rc_status rc_frame_shrink(rc_image *out, const rc_frame *frame, int factor, rc_arena *arena, rc_error *err)
{
    *out = (rc_image){frame->width / factor, frame->height / factor, 4, NULL};
    RC_ALLOC(out->values, arena, 4 * rc_image_pixels(out), err);
    const int count = 3 * out->width * factor;
    float *sums;
    RC_ALLOC(sums, arena, count + 1, err);
    const rc_lanes share = (rc_lanes){1, 1, 1, 0} / (float)(factor * factor);
    for (int y = 0; y < out->height; y++) {
        memset(sums, 0, (size_t)count * sizeof *sums);
        for (int i = 0; i < factor; i++)
            add_row(sums, frame, y * factor + i, count);
        for (int x = 0; x < out->width; x++) {
            rc_lanes sum = {0};
            for (int i = 0; i < factor; i++)
                sum += rc_lanes_load(sums + 3 * (x * factor + i));
            rc_lanes_store(rc_image_at(out, x, y), sum * share);
        }
    }
    if (frame->type == RC_SAMPLE_LINEAR)
        display_from_linear(out);
    return RC_OK;
}

static rc_lanes interpolate(const rc_image *picture, float x, float y)
{
    if (!(x >= 0 && y >= 0 && x < (float)(picture->width - 1) && y < (float)(picture->height - 1)))
        return (rc_lanes){0};
    const int column = (int)x, row = (int)y;
    const float *above = rc_image_at(picture, column, row), *below = above + 4 * picture->width;
    const float across = x - (float)column, down = y - (float)row;
    const rc_lanes left = rc_lanes_load(above) * (1 - down) + rc_lanes_load(below) * down;
    const rc_lanes right = rc_lanes_load(above + 4) * (1 - down) + rc_lanes_load(below + 4) * down;
    return left + (right - left) * across;
}

void rc_glance_take(rc_image *out, const rc_image *picture, const rc_glance *glance)
{
    const int taps = (int)ceil(hypot(glance->down.x, glance->down.y) / 1.6); /* each covers about that much */
    const float step_x = (float)(glance->across.x / taps), step_y = (float)(glance->across.y / taps);
    const float share = 1 / (float)(taps * taps);
    memset(out->values, 0, 4 * rc_image_pixels(out) * sizeof(float));
    for (int line = 0; line < out->height * taps; line++) {
        const rc_vec2 start = rc_picture_from_glance(glance, (rc_vec2){0.5 / taps, (line + 0.5) / taps});
        float x = (float)(start.x - 0.5), y = (float)(start.y - 0.5);
        float *pixel = rc_image_at(out, 0, line / taps);
        for (int column = 0; column < out->width; column++, pixel += 4) {
            rc_lanes sum = {0};
            for (int i = 0; i < taps; i++) {
                sum += interpolate(picture, x, y);
                x += step_x;
                y += step_y;
            }
            rc_lanes_store(pixel, rc_lanes_load(pixel) + sum * share);
        }
    }
}

/* Blurs the fourth channel over some seven pixels each way, with a running mean in each direction. */
static void blur_fourth(rc_image *image)
{
    const float keep = 0.83f;
    const ptrdiff_t width = 4 * image->width, size = width * image->height;
    float *v = image->values + 3;
    for (ptrdiff_t i = width; i < size; i += 4)
        v[i] += keep * (v[i - width] - v[i]);
    for (ptrdiff_t i = size - width - 4; i >= 0; i -= 4)
        v[i] += keep * (v[i + width] - v[i]);
    for (ptrdiff_t x = 4; x < width; x += 4)
        for (ptrdiff_t i = x; i < size; i += width)
            v[i] += keep * (v[i - 4] - v[i]);
    for (ptrdiff_t x = width - 8; x >= 0; x -= 4)
        for (ptrdiff_t i = x; i < size; i += width)
            v[i] += keep * (v[i + 4] - v[i]);
}

static float grey(const float *pixel)
{
    return 0.35f * pixel[0] + 0.5f * pixel[1] + 0.15f * pixel[2];
}

void rc_glance_normalise(rc_image *map, rc_image *taken)
{
    float *const end = taken->values + 4 * rc_image_pixels(taken);
    for (float *pixel = taken->values; pixel < end; pixel += 4)
        pixel[3] = grey(pixel);
    blur_fourth(taken);
    for (float *pixel = taken->values; pixel < end; pixel += 4) {
        const float level = pixel[3], above = grey(pixel) - level;
        pixel[2] = 0.5f * (pixel[1] - pixel[2]);
        pixel[1] = 0.5f * (pixel[0] - pixel[1]);
        pixel[0] = above;
        pixel[3] = fabsf(above) + 0.06f * level + 0.008f; /* so that the noise of a blank part stays faint */
    }
    blur_fourth(taken);
    for (int y = 0; y < taken->height; y++) {
        const float *pixel = rc_image_at(taken, 0, y);
        float *out = rc_image_at(map, 1, y + 1);
        for (int x = 0; x < taken->width; x++, pixel += 4, out += 3) {
            const float scale = 1 / pixel[3];
            for (int c = 0; c < 3; c++)
                out[c] = pixel[c] * scale;
        }
    }
}
