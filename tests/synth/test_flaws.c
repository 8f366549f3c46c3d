/* Each flaw of the game's frame against the clean frame, by the amount that it states. */
#include "support/support.h"

#include "formats/image/frame_file.h"
#include "formats/lut/grade_file.h"
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 270 };

typedef struct {
    rc_frame frame;
    const cJSON *truth;
} shot;

static shot draw(const char *options)
{
    shot out = {.truth = rc_test_json(rc_test_output(
                    "rigcal synth -o s --force --size 480x270 --studio-size 120x120 --samples 1 --yaws none "
                    "--turns 20 --calibration shipped --format json %s",
                    options))};
    ASSERT_OK(rc_frame_load(&out.frame, "s/face/game.png", NULL, &err));
    return out;
}

static rc_rect around(const shot *of, const char *name, int down, int radius)
{
    const cJSON *place = rc_test_item(rc_test_item(of->truth, "captures/face/landmarks"), name);
    const int x = (int)rc_test_number(place, "0"), y = (int)rc_test_number(place, "1") + down;
    return (rc_rect){x - radius, y - radius, x + radius + 1, y + radius + 1};
}

static rc_rect cheek(const shot *of)
{
    return around(of, "eye_right", 25, 6);
}

/* The mean scene-linear value of a channel. */
static double light(const shot *of, rc_rect box, int channel)
{
    static rc_grade *grade;
    if (!grade)
        ASSERT_OK(rc_grade_load(&grade, "standin-nova", (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    double sum = 0;
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++) {
            float linear[3];
            uint8_t flags;
            rc_invert_pixels(linear, &flags, grade, rc_frame_at(&of->frame, x, y), of->frame.type, 1);
            sum += linear[channel];
        }
    return sum / (rc_rect_width(box) * rc_rect_height(box));
}

static int code(const shot *of, int x, int y, int channel)
{
    return ((const uint8_t *)rc_frame_at(&of->frame, x, y))[channel];
}

static double change(const shot *a, const shot *b, rc_rect box, int channel)
{
    double sum = 0;
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            sum += abs(code(a, x, y, channel) - code(b, x, y, channel));
    return sum / (rc_rect_width(box) * rc_rect_height(box));
}

static void release(shot *a, shot *b)
{
    rc_frame_free(&a->frame);
    rc_frame_free(&b->frame);
}

START_TEST(a_vignette_grows_with_the_square_of_the_radius)
{
    shot clean = draw(""), flawed = draw("--vignette 0.9");
    const rc_rect neck = around(&clean, "chin", 35, 4);
    const double radius =
        hypot(neck.x0 + 4.5 - WIDTH / 2.0, neck.y0 + 4.5 - HEIGHT / 2.0) / hypot(WIDTH / 2.0, HEIGHT / 2.0);
    ck_assert_double_gt(radius, 0.35);
    ASSERT_CLOSE(light(&flawed, neck, 0) / light(&clean, neck, 0), 1 - 0.9 * radius * radius,
                 0.015); /* 8-bit codes */
    release(&clean, &flawed);
}
END_TEST

START_TEST(a_fade_dims_the_last_frame_alone)
{
    shot clean = draw(""), faded = draw("--fade 0.4");
    ASSERT_CLOSE(light(&faded, cheek(&clean), 1) / light(&clean, cheek(&clean), 1), 0.6, 0.01);
    rc_frame_free(&faded.frame);
    faded = draw("--fade 0.4 --captures 2");
    ck_assert_double_eq(change(&clean, &faded, clean.frame.window, 1), 0);
    release(&clean, &faded);
}
END_TEST

START_TEST(gamma_and_range_remap_every_code)
{
    shot clean = draw("--menu"), flawed = draw("--menu --gamma 1.2 --limited-range");
    double worst = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const double expected = 16 + 219 * pow(code(&clean, i % WIDTH, i / WIDTH, 0) / 255.0, 1 / 1.2);
        worst = rc_max(worst, fabs(code(&flawed, i % WIDTH, i / WIDTH, 0) - expected));
    }
    ck_assert_double_le(worst, 0.5);
    release(&clean, &flawed);
}
END_TEST

START_TEST(a_cropped_frame_is_a_window_of_the_whole)
{
    shot whole = draw("--menu --vignette 0.5"), cropped = draw("--menu --vignette 0.5 --crop 0.3");
    const int left = WIDTH / 2 - (int)rc_test_number(cropped.truth, "captures/face/centre/0");
    const int top = HEIGHT / 2 - (int)rc_test_number(cropped.truth, "captures/face/centre/1");
    ck_assert(left > 0 && top > 0 && cropped.frame.width < WIDTH - left);
    int apart = 0;
    for (int y = 0; y < cropped.frame.height; y++)
        for (int x = 0; x < cropped.frame.width; x++)
            apart += abs(code(&cropped, x, y, 0) - code(&whole, x + left, y + top, 0)) > 1;
    ck_assert_int_lt(apart, 50); /* edges may round the other way */
    ck_assert_int_eq(around(&cropped, "chin", 0, 0).x0 + left, around(&whole, "chin", 0, 0).x0);
    release(&whole, &cropped);
}
END_TEST

START_TEST(scatter_and_bloom_keep_the_light_and_red_scatters_furthest)
{
    shot clean = draw(""), scattered = draw("--scatter 6"), bloomed = draw("--bloom 0.2");
    const rc_rect face = around(&clean, "nose_tip", 0, 30);
    for (int c = 0; c < 3; c++) {
        ASSERT_CLOSE(light(&scattered, face, c), light(&clean, face, c),
                     0.02); /* some crosses the box's edge */
        ASSERT_CLOSE(light(&bloomed, face, c), light(&clean, face, c), 0.02);
    }
    ck_assert_double_gt(change(&clean, &scattered, face, 0), 2 * change(&clean, &scattered, face, 2));
    release(&clean, &scattered);
    rc_frame_free(&bloomed.frame);
}
END_TEST

/* The highlights are linear in their factor: 2 - 1 is twice 1 - 1/2. */
START_TEST(gloss_scales_the_highlights)
{
    shot usual = draw("--skin 1"), twice = draw("--skin 1 --gloss 1"), half = draw("--skin 1 --gloss -1");
    const rc_rect face = around(&usual, "nose_tip", 0, 20);
    const double added = light(&twice, face, 1) - light(&usual, face, 1);
    ck_assert_double_gt(added, 0.1 * light(&usual, face, 1));
    ASSERT_CLOSE(added, 2 * (light(&usual, face, 1) - light(&half, face, 1)), 0.03);
    release(&twice, &half);
    rc_frame_free(&usual.frame);
}
END_TEST

START_TEST(skin_runs_from_an_albedo_of_half_to_a_twentieth)
{
    shot pale = draw("--skin 0 --gloss -8"), dark = draw("--skin 1 --gloss -8");
    ASSERT_CLOSE(light(&dark, cheek(&dark), 0) / light(&pale, cheek(&pale), 0), 0.045 / 0.55, 0.05);
    release(&pale, &dark);
}
END_TEST

/* The pupil is black and the lid is skin, so the landmark must follow the drawn eye through the idle. */
START_TEST(a_blink_covers_the_pupil_at_its_landmark)
{
    shot open = draw("--pose 8 --gloss -8 --size 960x540"),
         shut = draw("--pose 8 --gloss -8 --size 960x540 --blink 1");
    const rc_rect pupil = around(&open, "eye_right", 0, 1);
    ck_assert_double_gt(light(&shut, pupil, 0), 10 * light(&open, pupil, 0));
    ck_assert_double_eq(change(&open, &shut, around(&open, "mouth", 0, 20), 0), 0);
    release(&open, &shut);
}
END_TEST

RC_SUITE(flaws, a_vignette_grows_with_the_square_of_the_radius, a_fade_dims_the_last_frame_alone,
         gamma_and_range_remap_every_code, a_cropped_frame_is_a_window_of_the_whole,
         scatter_and_bloom_keep_the_light_and_red_scatters_furthest, gloss_scales_the_highlights,
         skin_runs_from_an_albedo_of_half_to_a_twentieth, a_blink_covers_the_pupil_at_its_landmark)
