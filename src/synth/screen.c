/* What happens to a game frame after V is drawn: makeup, glow, the grade, grain and the menu. */
#include "synth/plan.h"

#include "measure/filter.h"

/* An oval that fades out at its radii. */
static void stain(rc_image *linear, rc_vec2 centre, rc_vec2 radii, const double filter[3], double amount)
{
    const int x0 = (int)rc_clamp(centre.x - radii.x, 0, linear->width);
    const int x1 = (int)rc_clamp(centre.x + radii.x + 1, 0, linear->width);
    const int y1 = (int)rc_clamp(centre.y + radii.y + 1, 0, linear->height);
    for (int y = (int)rc_clamp(centre.y - radii.y, 0, linear->height); y < y1; y++) {
        for (int x = x0; x < x1; x++) {
            const double across = (x + 0.5 - centre.x) / radii.x, down = (y + 0.5 - centre.y) / radii.y;
            const double inside = rc_max(1 - across * across - down * down, 0);
            float *rgb = rc_image_at(linear, x, y);
            for (int c = 0; c < 3; c++)
                rgb[c] *= (float)(1 + (filter[c] - 1) * amount * inside * inside);
        }
    }
}

void rc_synth_add_makeup(rc_image *linear, const rc_landmarks *landmarks, double amount)
{
    static const double blush[] = {1.05, 0.76, 0.84}, shadow[] = {0.5, 0.4, 0.55},
                        lipstick[] = {0.85, 0.4, 0.55};
    const rc_vec2 eyes[] = {rc_landmarks_find(landmarks, "eye_right")->at,
                            rc_landmarks_find(landmarks, "eye_left")->at};
    const double unit = hypot(eyes[1].x - eyes[0].x, eyes[1].y - eyes[0].y);
    for (int i = 0; i < 2; i++) {
        const double outward = i ? unit : -unit;
        stain(linear, (rc_vec2){eyes[i].x + 0.18 * outward, eyes[i].y + 0.55 * unit},
              (rc_vec2){0.36 * unit, 0.32 * unit}, blush, amount);
        stain(linear, (rc_vec2){eyes[i].x + 0.04 * outward, eyes[i].y - 0.14 * unit},
              (rc_vec2){0.36 * unit, 0.13 * unit}, shadow, amount);
    }
    stain(linear, rc_landmarks_find(landmarks, "mouth")->at, (rc_vec2){0.46 * unit, 0.19 * unit}, lipstick,
          amount);
}

/* Dividing by the blurred coverage keeps the light from draining away at V's outline. */
static rc_status glow_channel(rc_rendering *drawn, rc_image scratch[2], int channel, double sigma_px,
                              float amount, rc_error *err)
{
    const size_t count = rc_image_pixels(&drawn->linear);
    float *values = drawn->linear.values + channel;
    for (size_t i = 0; i < count; i++)
        scratch[0].values[i] = values[3 * i];
    RC_TRY(rc_filter_blur(&scratch[0], &scratch[0], sigma_px, err));
    RC_TRY(rc_filter_blur(&scratch[1], &drawn->coverage, sigma_px, err));
    for (size_t i = 0; i < count; i++) {
        const float covered = drawn->coverage.values[i];
        if (covered > 0)
            values[3 * i] += amount * (scratch[0].values[i] * covered / scratch[1].values[i] - values[3 * i]);
    }
    return RC_OK;
}

rc_status rc_synth_add_glow(rc_rendering *drawn, double pixels_per_mm, double amount, rc_error *err)
{
    static const double reach_mm[] = {3, 1.2, 0.7}; /* about the mean free paths in skin */
    rc_image scratch[2] = {0};
    rc_status status = RC_OK;
    for (int i = 0; i < 2 && status == RC_OK; i++)
        status = rc_image_create(&scratch[i], drawn->linear.width, drawn->linear.height, 1, err);
    for (int c = 0; c < 3 && status == RC_OK; c++)
        status = glow_channel(drawn, scratch, c, reach_mm[c] * pixels_per_mm, (float)amount, err);
    rc_image_free(&scratch[0]);
    rc_image_free(&scratch[1]);
    return status;
}

static void fill(rc_frame *frame, rc_rect area, const uint8_t rgb[3])
{
    area = rc_rect_overlap(area, frame->window);
    for (int y = area.y0; y < area.y1; y++)
        for (int i = 0; i < 3 * rc_rect_width(area); i++)
            ((uint8_t *)rc_frame_at(frame, area.x0, y))[i] = rgb[i % 3];
}

/* A column of settings, each a box with a label and a slider. */
static void draw_settings(rc_frame *frame)
{
    static const uint8_t red[] = {226, 78, 70}, dark[] = {27, 10, 16}, cyan[] = {94, 232, 240},
                         dim[] = {92, 32, 34};
    const int unit = rc_max_int(frame->height / 108, 1), line = rc_max_int(unit / 5, 1);
    const int x0 = frame->width * 78 / 100, x1 = frame->width * 96 / 100, span = x1 - x0 - 4 * unit;
    for (int i = 0; i < 8; i++) {
        const int y = frame->height * (11 + 10 * i) / 100, knob = x0 + 2 * unit + span * (1 + i * 5 % 8) / 10;
        fill(frame, (rc_rect){x0, y, x1, y + 8 * unit}, i == 2 ? cyan : red);
        fill(frame, (rc_rect){x0 + line, y + line, x1 - line, y + 8 * unit - line}, dark);
        fill(
            frame,
            (rc_rect){x0 + 2 * unit, y + 2 * unit, x0 + 2 * unit + span * (3 + i * 3 % 4) / 10, y + 3 * unit},
            red);
        fill(frame, (rc_rect){x0 + 2 * unit, y + 5 * unit, x1 - 2 * unit, y + 5 * unit + 2 * line}, dim);
        fill(frame, (rc_rect){knob, y + 5 * unit - 2 * line, knob + unit, y + 5 * unit + 4 * line}, cyan);
    }
}

void rc_synth_draw_menu(rc_frame *frame, double focus_x)
{
    const float unit = 1.0F / (float)frame->height;
#pragma omp parallel for
    for (int y = 0; y < frame->height; y++) {
        const float down = (float)y * unit - 0.5F, stripe = y * 135 / frame->height % 2 ? 1 : 0.93F;
        uint8_t *rgb = rc_frame_at(frame, 0, y);
        for (int x = 0; x < frame->width; x++, rgb += 3) {
            const float across = ((float)x - (float)focus_x) * unit;
            const float light = stripe / (1 + 2.5F * (across * across + down * down));
            rgb[0] = (uint8_t)(8 + 68 * light);
            rgb[1] = (uint8_t)(6 + 12 * light);
            rgb[2] = (uint8_t)(12 + 18 * light);
        }
    }
    draw_settings(frame);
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
        if (coverage[x] == 0)
            continue;
        const uint64_t bits = rc_random_bits(&random);
        for (int c = 0; c < 3; c++) {
            const float noise = 0.8F * triangular(bits) + 0.6F * triangular(bits >> (16 * (c + 1)));
            const float code = (float)graded[c] + (1 - coverage[x]) * (float)shown[c] + grain * noise;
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
