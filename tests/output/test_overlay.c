/* What pictures and pages are made from. */
#include "support/support.h"

#include "output/font.h"
#include "output/html.h"
#include "output/overlay.h"

static rc_frame frame;

static rc_overlay black_canvas(void)
{
    ASSERT_OK(rc_frame_create(&frame, 120, 60, RC_SAMPLE_U8, &err));
    return rc_overlay_on(&frame);
}

static int inked_pixels(rc_rect rect)
{
    int count = 0;
    for (int y = rect.y0; y < rect.y1; y++)
        for (int x = rect.x0; x < rect.x1; x++)
            count += *(uint8_t *)rc_frame_at(&frame, x, y) != 0;
    return count;
}

START_TEST(an_outline_surrounds_its_box_and_covers_none_of_it)
{
    const rc_overlay overlay = black_canvas();
    rc_overlay_box(&overlay, (rc_box){10, 10, 30, 20}, RC_INK_WHITE);
    ck_assert_int_eq(inked_pixels((rc_rect){10, 10, 30, 20}), 0);
    ck_assert_int_eq(inked_pixels(frame.window), 22 * 12 - 20 * 10);
}
END_TEST

START_TEST(shapes_off_the_picture_draw_nothing)
{
    const rc_overlay overlay = black_canvas();
    rc_overlay_regions(&overlay, &(rc_region){"far", {1e300, -1e300, 1e301, -1e299}}, 1, RC_INK_WHITE);
    rc_overlay_polygon(&overlay, &(rc_polygon){(rc_vec2[]){{-1e9, -5}, {1e9, -5}, {0, -1e9}}, 3},
                       RC_INK_WHITE);
    rc_overlay_text(&overlay, 120, 0, "past the edge", RC_INK_WHITE);
    ck_assert_int_eq(inked_pixels(frame.window), 0);
}
END_TEST

START_TEST(a_label_with_no_room_above_goes_below)
{
    const rc_overlay overlay = black_canvas();
    rc_overlay_regions(&overlay, &(rc_region){"chin", {50, 1, 70, 20}}, 1, RC_INK_WHITE);
    ck_assert_int_gt(inked_pixels((rc_rect){0, 21, 120, 60}), 30);
}
END_TEST

START_TEST(no_two_characters_look_alike)
{
    uint64_t shapes[127] = {0};
    for (int c = ' '; c <= '~'; c++) {
        for (int dot = 0; dot < RC_FONT_WIDTH * RC_FONT_HEIGHT; dot++)
            shapes[c] =
                shapes[c] << 1 | rc_font_dot((unsigned char)c, dot % RC_FONT_WIDTH, dot / RC_FONT_WIDTH);
        for (int earlier = ' '; earlier < c; earlier++)
            ck_assert_msg(shapes[earlier] != shapes[c], "%c and %c", earlier, c);
    }
}
END_TEST

START_TEST(a_backdrop_at_half_size_averages_16_bit_pixels)
{
    uint16_t samples[2][2][3] = {{{65535}, {0}}, {{257 * 45}, {257 * 100}}};
    const rc_frame source = {10, 10, {4, 4, 6, 6}, RC_SAMPLE_U16, false, samples};
    ASSERT_OK(rc_overlay_backdrop(&frame, &source, (rc_rect){4, 4, 8, 6}, 0.5, &err));
    ck_assert_mem_eq(frame.samples, ((uint8_t[]){100, 0, 0, 0, 0, 0}), 6);
}
END_TEST

START_TEST(markup_in_users_text_is_escaped)
{
    FILE *file = fopen("text", "w");
    rc_html_put_text(file, "</script><b a='é\">&");
    fclose(file);
    ck_assert_str_eq(rc_test_read("text", NULL), "&#60;/script&#62;&#60;b a=&#39;é&#34;&#62;&#38;");
}
END_TEST

RC_SUITE(overlay, an_outline_surrounds_its_box_and_covers_none_of_it, shapes_off_the_picture_draw_nothing,
         a_label_with_no_room_above_goes_below, no_two_characters_look_alike,
         a_backdrop_at_half_size_averages_16_bit_pixels, markup_in_users_text_is_escaped)
