#include "support/support.h"

#include "measure/regions_check.h"
#include <stdio.h>

enum { EYE_RIGHT, EYE_LEFT, NOSE, MOUTH, CHIN, COUNT };

static const rc_frame frame = {.width = 1600, .height = 900};
static rc_landmark game[COUNT], studio[COUNT];
static rc_regions regions;

/* The game's base head, in metres from between the eyes, seen from afar with its eyes 120 px apart. */
static void place_head(rc_landmark *out, double turn_deg)
{
    static const char *const names[] = {"eye_right", "eye_left", "nose_tip", "mouth", "chin"};
    static const rc_vec3 head[] = {
        {0.0305, 0, 0}, {-0.0305, 0, 0}, {0, -0.0373, -0.0294}, {0, -0.0679, -0.0123}, {0, -0.1029, -0.0018}};
    for (int i = 0; i < COUNT; i++) {
        const rc_vec3 p = rc_vec3_yaw(head[i], rc_rad_from_deg(turn_deg));
        snprintf(out[i].name, sizeof out[i].name, "%s", names[i]);
        out[i].at = (rc_vec2){800 - 1970 * p.x, 400 - 1970 * p.y};
    }
}

static void start(double turn_deg)
{
    place_head(game, turn_deg);
    place_head(studio, 0);
    regions = (rc_regions){.game = {game, COUNT}, .studio = {studio, COUNT}};
}

static rc_status check(void)
{
    return rc_regions_check(&regions, &frame, &frame, &err);
}

START_TEST(a_turned_face_passes_beside_a_frontal_one)
{
    for (int turn = -45; turn <= 45; turn += 3) {
        start(turn);
        ASSERT_OK(check());
        regions.game.count = 3;
        ASSERT_OK(check());
    }
}
END_TEST

START_TEST(any_two_exchanged_are_refused_at_any_turn)
{
    for (int turn = -45; turn <= 45; turn += 15)
        for (int a = 0; a < COUNT; a++)
            for (int b = 0; b < a; b++) {
                start(turn);
                const rc_vec2 kept = game[a].at;
                game[a].at = game[b].at;
                game[b].at = kept;
                ASSERT_FAILS(check(), "game.landmarks: ");
            }
}
END_TEST

START_TEST(each_mistake_in_the_landmarks_is_named)
{
    start(0);
    studio[CHIN].at.y = 900.01;
    ASSERT_FAILS(check(), "studio.landmarks: landmark \"chin\"");
    ASSERT_OK(rc_regions_check(&regions, &frame, NULL, &err));
    start(0);
    game[MOUTH].at = game[NOSE].at;
    ASSERT_FAILS(check(), "\"nose_tip\" and \"mouth\" are on one spot");
    start(0);
    game[MOUTH].at.x += 70;
    ASSERT_FAILS(check(), "\"mouth\" is furthest");
    start(40);
    regions.game = (rc_landmarks){game + NOSE, 3};
    ASSERT_FAILS(check(), "on one line");
    regions.game = (rc_landmarks){game, 2};
    ASSERT_FAILS(check(), "at least three");
}
END_TEST

START_TEST(landmarks_with_other_names_need_only_be_apart_and_the_right_way_round)
{
    static rc_landmark own[] = {{"ear_right", {100, 100}}, {"ear_left", {300, 100}}, {"mole", {150, 400}}};
    regions = (rc_regions){.game = {own, 3}};
    ASSERT_OK(check());
    own[2].at.y = 102;
    ASSERT_FAILS(check(), "on one line");
    own[0].at.x = 400;
    ASSERT_FAILS(check(), "\"ear_right\" and \"ear_left\" are exchanged");
}
END_TEST

START_TEST(the_users_box_must_be_in_the_frame_and_the_mask_on_the_face)
{
    static rc_region wall = {"wall", {1580, 0, 1600.005, 20}};
    static rc_vec2 corner[] = {{0, 0}, {300, 0}, {0, 300}};
    start(0);
    regions.boxes = &wall;
    regions.box_count = 1;
    ASSERT_FAILS(check(), "\"wall\" is off the 1600 x 900 image");
    regions.from_template = true;
    ASSERT_OK(check());
    regions.mask = (rc_polygon){corner, 3};
    ASSERT_FAILS(check(), "game.mask");
    regions.mask.points[0] = (rc_vec2){900, 600};
    ASSERT_OK(check());
}
END_TEST

RC_SUITE(regions_check, a_turned_face_passes_beside_a_frontal_one, any_two_exchanged_are_refused_at_any_turn,
         each_mistake_in_the_landmarks_is_named,
         landmarks_with_other_names_need_only_be_apart_and_the_right_way_round,
         the_users_box_must_be_in_the_frame_and_the_mask_on_the_face)
