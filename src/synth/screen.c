/* What happens to a game frame on its way to the screen: the menu, the grade, grain, sharpening and the
 * output's encoding. */
#include "synth/plan.h"

#include <string.h>

void rc_synth_fill(rc_frame *frame, rc_rect area, const uint8_t rgb[3])
{
    area = rc_rect_overlap(area, frame->window);
    for (int y = area.y0; y < area.y1; y++)
        for (int i = 0; i < 3 * rc_rect_width(area); i++)
            ((uint8_t *)rc_frame_at(frame, area.x0, y))[i] = rgb[i % 3];
}

static void fill_screen(rc_frame *frame, rc_rect whole, rc_rect area, const uint8_t rgb[3])
{
    rc_synth_fill(frame,
                  (rc_rect){whole.x0 + area.x0, whole.y0 + area.y0, whole.x0 + area.x1, whole.y0 + area.y1},
                  rgb);
}

/* A column of settings, each a box with a label and a slider. */
static void draw_settings(rc_frame *frame, rc_rect whole)
{
    static const uint8_t red[] = {226, 78, 70}, dark[] = {27, 10, 16}, cyan[] = {94, 232, 240},
                         dim[] = {92, 32, 34};
    const int unit = rc_max_int(rc_rect_height(whole) / 108, 1), line = rc_max_int(unit / 5, 1);
    const int x0 = rc_rect_width(whole) * 78 / 100, x1 = rc_rect_width(whole) * 96 / 100,
              span = x1 - x0 - 4 * unit;
    for (int i = 0; i < 8; i++) {
        const int y = rc_rect_height(whole) * (11 + 10 * i) / 100,
                  knob = x0 + 2 * unit + span * (1 + i * 5 % 8) / 10;
        fill_screen(frame, whole, (rc_rect){x0, y, x1, y + 8 * unit}, i == 2 ? cyan : red);
        fill_screen(frame, whole, (rc_rect){x0 + line, y + line, x1 - line, y + 8 * unit - line}, dark);
        fill_screen(
            frame, whole,
            (rc_rect){x0 + 2 * unit, y + 2 * unit, x0 + 2 * unit + span * (3 + i * 3 % 4) / 10, y + 3 * unit},
            red);
        fill_screen(frame, whole,
                    (rc_rect){x0 + 2 * unit, y + 5 * unit, x1 - 2 * unit, y + 5 * unit + 2 * line}, dim);
        fill_screen(frame, whole,
                    (rc_rect){knob, y + 5 * unit - 2 * line, knob + unit, y + 5 * unit + 4 * line}, cyan);
    }
}

void rc_synth_draw_menu(rc_frame *frame, rc_rect whole, double focus_x)
{
    const float unit = 1.0F / (float)rc_rect_height(whole);
#pragma omp parallel for
    for (int y = 0; y < frame->height; y++) {
        const float down = (float)(y - whole.y0) * unit - 0.5F,
                    stripe = (y - whole.y0) * 135 / rc_rect_height(whole) % 2 ? 1 : 0.93F;
        uint8_t *rgb = rc_frame_at(frame, 0, y);
        for (int x = 0; x < frame->width; x++, rgb += 3) {
            const float across = ((float)x - (float)focus_x) * unit;
            const float light = stripe / (1 + 2.5F * (across * across + down * down));
            rgb[0] = (uint8_t)(8 + 68 * light);
            rgb[1] = (uint8_t)(6 + 12 * light);
            rgb[2] = (uint8_t)(12 + 18 * light);
        }
    }
    draw_settings(frame, whole);
}

/* The sum of two bytes, scaled to mean 0 and standard deviation 1. */
static float triangular(uint64_t bits)
{
    return ((float)(bits & 255) + (float)(bits >> 8 & 255) - 255) / 104.5F;
}

static void compose_row(rc_frame *frame, const rc_layer *layer, const uint8_t *graded, int y)
{
    rc_random random = {layer->grain_seed + (uint64_t)y};
    random.state = rc_random_bits(&random);
    const float *coverage = rc_image_at(&layer->drawn->coverage, 0, y), grain = (float)layer->grain_codes;
    uint8_t *shown = rc_frame_at(frame, layer->x, y);
    for (int x = 0; x < layer->drawn->coverage.width; x++, shown += 3, graded += 3) {
        const uint64_t bits = rc_random_bits(&random);
        for (int c = 0; c < 3; c++) {
            const float noise = 0.8F * triangular(bits) + 0.6F * triangular(bits >> (16 * (c + 1)));
            const float behind = (1 - coverage[x]) * (float)(shown[c] - layer->black[c]);
            const float code = (float)graded[c] + behind + (coverage[x] > 0 ? grain * noise : 0);
            shown[c] = (uint8_t)rc_clamp_int((int)(code + 0.5F), 0, 255);
        }
    }
}

rc_status rc_synth_compose(rc_frame *frame, const rc_layer *layer, rc_error *err)
{
    const rc_image *linear = &layer->drawn->linear;
    rc_frame graded;
    RC_TRY(rc_frame_create(&graded, linear->width, linear->height, RC_SAMPLE_U8, err));
#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < linear->height; y++) {
        rc_grade_pixels(rc_frame_at(&graded, 0, y), layer->grade, rc_image_at(linear, 0, y),
                        (size_t)linear->width, 1);
        compose_row(frame, layer, rc_frame_at(&graded, 0, y), y);
    }
    rc_frame_free(&graded);
    return RC_OK;
}

rc_status rc_synth_sharpen(rc_frame *frame, double amount, rc_error *err)
{
    rc_frame soft;
    RC_TRY(rc_frame_create(&soft, frame->width, frame->height, RC_SAMPLE_U8, err));
    const ptrdiff_t row = (ptrdiff_t)3 * frame->width;
    memcpy(soft.samples, frame->samples, (size_t)row * (size_t)frame->height);
#pragma omp parallel for
    for (int y = 1; y < frame->height - 1; y++) {
        const uint8_t *in = rc_frame_at(&soft, 0, y);
        uint8_t *out = rc_frame_at(frame, 0, y);
        for (ptrdiff_t i = 3; i < row - 3; i++) {
            const int excess = 4 * in[i] - in[i - 3] - in[i + 3] - in[i - row] - in[i + row];
            out[i] = (uint8_t)rc_clamp(in[i] + amount * excess / 4 + 0.5, 0, 255);
        }
    }
    rc_frame_free(&soft);
    return RC_OK;
}

void rc_synth_misencode(rc_frame *frame, double gamma, bool limited)
{
    uint8_t codes[256], *samples = frame->samples;
    for (int code = 0; code < 256; code++) {
        const double shown = pow(code / 255.0, 1 / gamma);
        codes[code] = (uint8_t)lround(limited ? 16 + 219 * shown : 255 * shown);
    }
    for (size_t i = 0; i < 3 * (size_t)frame->width * (size_t)frame->height; i++)
        samples[i] = codes[samples[i]];
}
