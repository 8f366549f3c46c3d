#include "support/support.h"

#include "measure/sample.h"
#include "support/grades.h"

/* Even columns are `a` and odd ones `b`, in every channel but blue, which is 200. */
static rc_frame stripes(int width, int a, int b)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, width, 2, RC_SAMPLE_U8, &err));
    for (int i = 0; i < 6 * width; i++)
        ((uint8_t *)frame.samples)[i] = (uint8_t)(i % 3 == 2 ? 200 : i / 3 % 2 ? b : a);
    return frame;
}

START_TEST(the_mean_is_exact_at_any_width)
{
    rc_frame frame = stripes(3000, 255, 100);
    for (int width = 2; width < 3000; width += 74) {
        const rc_sample sample = rc_sample_rect(&frame, (rc_rect){1, 0, 1 + width, 2}, NULL);
        ck_assert_double_eq_tol(255 * sample.srgb.g, 177.5, 1e-12);
        ck_assert_double_eq_tol(255 * sample.srgb.b, 200, 1e-12);
    }
    rc_frame_free(&frame);
}
END_TEST

START_TEST(pixels_are_inverted_before_they_are_averaged)
{
    /* Codes 64 and 192 are 0.0513 and 0.5271; their mean code would give 0.216. The neutral LUT's 32 nodes
     * follow the curve within 2 %. */
    rc_frame frame = stripes(8, 64, 192);
    const rc_sample sample = rc_sample_rect(&frame, frame.window, rc_test_grade("neutral"));
    ASSERT_CLOSE(sample.linear.r, 0.2892, 0.02);
    ASSERT_CLOSE(sample.spread.r, 0.2379, 0.02);
    rc_frame_free(&frame);
}
END_TEST

START_TEST(clipped_pixels_are_counted)
{
    rc_frame frame = stripes(8, 100, 255);
    ck_assert_double_eq(rc_sample_rect(&frame, frame.window, rc_test_grade("neutral")).clipped, 0.5);
    rc_frame_free(&frame);
}
END_TEST

START_TEST(what_cannot_be_known_is_nan)
{
    rc_frame frame = stripes(8, 100, 100);
    ck_assert_double_nan(rc_sample_rect(&frame, frame.window, NULL).linear.r);
    ck_assert_double_nan(rc_sample_rect(&frame, (rc_rect){9, 0, 12, 2}, NULL).srgb.r);
    rc_frame_free(&frame);
}
END_TEST

RC_SUITE(sample, the_mean_is_exact_at_any_width, pixels_are_inverted_before_they_are_averaged,
         clipped_pixels_are_counted, what_cannot_be_known_is_nan)
