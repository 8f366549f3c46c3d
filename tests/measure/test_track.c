#include "support/support.h"

#include "base/random.h"
#include "measure/track.h"
#include "support/portrait.h"

enum { BOXES = 4, CHEEK = 1 };
static const rc_vec2 centres[BOXES] = {{220, 140}, {260, 215}, {175, 215}, {220, 285}};

/* Tracks the first `count` boxes from rest to `pose`. Returns the worst error of those not lost, in pixels of
 * a picture 360 tall. */
static double follow(rc_track tracks[BOXES], size_t count, rc_test_pose pose)
{
    const rc_test_pose rest = {.scale = pose.scale, .face_size = pose.face_size};
    rc_rect boxes[BOXES];
    for (size_t i = 0; i < count; i++)
        boxes[i] = rc_rect_covering(rc_box_around(rc_test_portrait_place(&rest, centres[i]), 12, 12));
    rc_frame first = rc_test_portrait(&rest), later = rc_test_portrait(&pose);
    rc_tracker *tracker;
    ASSERT_OK(rc_tracker_create(&tracker, &first, boxes, count, &err));
    ASSERT_OK(rc_tracker_follow(tracks, tracker, &later, &err));
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        const rc_vec2 from = rc_test_portrait_place(&rest, centres[i]),
                      to = rc_test_portrait_place(&pose, centres[i]);
        if (!tracks[i].lost)
            worst = rc_max(worst,
                           hypot(from.x + tracks[i].shift_px.x - to.x, from.y + tracks[i].shift_px.y - to.y));
    }
    rc_tracker_free(tracker);
    rc_frame_free(&first);
    rc_frame_free(&later);
    return worst / rc_max(pose.scale, 1);
}

/* Half a pixel here is 1.5 in a frame of 1080. */
static void assert_followed(size_t count, rc_test_pose pose)
{
    rc_track tracks[BOXES];
    ck_assert_double_lt(follow(tracks, count, pose), 0.5);
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(!tracks[i].lost, "box %zu was lost", i);
}

START_TEST(boxes_follow_motions_up_to_a_tenth_of_the_height)
{
    rc_random random = {3};
    for (int i = 0; i < 8; i++) {
        const double heading = i * RC_PI / 4, distance = i % 2 ? 36 : rc_random_uniform(&random, 0, 36);
        assert_followed(BOXES, (rc_test_pose){.shift = {distance * cos(heading), distance * sin(heading)},
                                              .roll_deg = rc_random_uniform(&random, -5, 5),
                                              .exposure = rc_random_uniform(&random, 0.6, 1.5)});
    }
}
END_TEST

START_TEST(a_tall_frame_is_tracked_alike)
{
    assert_followed(BOXES, (rc_test_pose){.scale = 4, .shift = {-25.3, 25.1}, .roll_deg = 3});
}
END_TEST

START_TEST(one_box_on_a_small_face_is_not_held_by_the_still_menu)
{
    assert_followed(1, (rc_test_pose){.scale = 2, .face_size = 0.55, .shift = {20.4, -14}});
}
END_TEST

START_TEST(a_covered_box_is_lost_and_the_rest_are_not)
{
    rc_track tracks[BOXES];
    ck_assert_double_lt(follow(tracks, BOXES, (rc_test_pose){.shift = {5, 5}, .cover = {250, 205, 280, 235}}),
                        0.5);
    for (int i = 0; i < BOXES; i++)
        ck_assert_int_eq(tracks[i].lost, i == CHEEK);
}
END_TEST

START_TEST(every_box_is_lost_with_the_face)
{
    rc_track tracks[BOXES];
    follow(tracks, BOXES, (rc_test_pose){.shift = {300, 0}});
    for (int i = 0; i < BOXES; i++)
        ck_assert(tracks[i].lost);
}
END_TEST

static rc_image green_of(rc_test_pose pose)
{
    rc_frame frame = rc_test_portrait(&pose);
    rc_image image;
    ASSERT_OK(rc_image_create(&image, frame.width, frame.height, 1, &err));
    for (size_t i = 0; i < rc_image_pixels(&image); i++)
        image.values[i] = ((float *)frame.samples)[3 * i + 1];
    rc_frame_free(&frame);
    return image;
}

START_TEST(the_face_step_recovers_a_planted_map)
{
    const rc_test_pose pose = {.shift = {41.3, -17.6}, .roll_deg = -6, .face_size = 1.04, .exposure = 2};
    rc_image first = green_of((rc_test_pose){0}), later = green_of(pose);
    rc_affine map;
    ASSERT_OK(rc_track_face(&map, &first, (rc_box){150, 100, 290, 300}, &later, &err));
    for (int i = 0; i < BOXES; i++) {
        const rc_vec2 found = rc_affine_apply(&map, centres[i]),
                      planted = rc_test_portrait_place(&pose, centres[i]);
        ck_assert_double_lt(hypot(found.x - planted.x, found.y - planted.y), 0.25);
    }
    rc_image_free(&first);
    rc_image_free(&later);
}
END_TEST

RC_SUITE(track, boxes_follow_motions_up_to_a_tenth_of_the_height, a_tall_frame_is_tracked_alike,
         one_box_on_a_small_face_is_not_held_by_the_still_menu, a_covered_box_is_lost_and_the_rest_are_not,
         every_box_is_lost_with_the_face, the_face_step_recovers_a_planted_map)
