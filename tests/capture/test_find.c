#include "support/support.h"

#include <rigcal/render.h>

#include "base/random.h"
#include "capture/find/net.h"
#include "capture/find/votes.h"
#include "formats/image/frame_file.h"
#include "formats/lut/grade_file.h"
#include <rigcal/rig.h>

typedef struct {
    rc_head_params head;
    rc_page page;
    double turn_deg;
    int width, height; /* 660 x 432 unless given */
} shot;

/* Where the renderer's camera put the mesh's landmarks, in the last shot drawn. */
static rc_vec2 truth_px[RC_FACE_LANDMARK_COUNT];

static rc_frame draw(shot s)
{
    rc_rig rig;
    rc_mesh mesh;
    rc_grade *grade;
    ASSERT_OK(rc_rig_load(&rig, "female", &err));
    s.head.texture_size = rc_min_int(s.head.texture_size, 256);
    ASSERT_OK(rc_head_build_from(&mesh, &s.head, rig.head_slot_m, &err));
    ASSERT_OK(rc_grade_load(&grade, "standin-vanilla", (rc_encodings)RC_ENCODINGS_UNSTATED, &err));
    rc_view view = rc_view_from_page(s.page, rig.head_slot_m);
    view.orbit_deg = s.turn_deg;
    const rc_camera camera = rc_camera_from_view(&view, s.width ? s.width : 660, s.height ? s.height : 432);
    rc_calibration table = rc_calibration_shipped(&rig);
    table.yaw_offset_deg -= s.turn_deg; /* she turns, and the lights stay */
    rc_lighting lighting;
    rc_lighting_from_rig(&lighting, &rig, &table, (rc_switches){0}, &camera);
    const rc_render_params params = {RC_RENDER_GRADED, grade, .shadows = true, .samples = 1,
                                     .shadow_map_size = 512};
    rc_rendering drawn;
    ASSERT_OK(rc_render(&drawn, &mesh, &lighting, &params, &err));
    for (size_t i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        ck_assert_str_eq(mesh.landmarks[i].name, rc_face_landmark_names[i]);
        truth_px[i] = rc_pixel_from_point(&camera, mesh.landmarks[i].position_m);
    }
    rc_grade_free(grade);
    rc_arena_free(&mesh.arena);
    return drawn.graded;
}

static void save(const char *path, shot s)
{
    rc_frame frame = draw(s);
    ASSERT_OK(rc_frame_save(path, &frame, &err));
    rc_frame_free(&frame);
}

static rc_found_face find_in(rc_frame frame)
{
    rc_found_face face;
    ASSERT_OK(rc_face_find(&face, &frame, &err));
    rc_frame_free(&frame);
    return face;
}

/* Within 5 % of the distance from eyes to chin, which is 5 mm. */
static void assert_on_truth(const rc_found_face *face)
{
    ck_assert_int_eq(face->found, RC_FOUND_SURE);
    double sum = 0;
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        sum += rc_distance_px(face->landmarks_px[i], truth_px[i]);
    ck_assert_double_lt(sum / RC_FACE_LANDMARK_COUNT / rc_face_size(truth_px), 0.05);
}

static rc_frame cropped(rc_frame frame, rc_rect part)
{
    rc_frame out;
    ASSERT_OK(rc_frame_create(&out, rc_rect_width(part), rc_rect_height(part), frame.type, &err));
    for (int y = 0; y < out.height; y++)
        memcpy(rc_frame_at(&out, 0, y), rc_frame_at(&frame, part.x0, part.y0 + y), 3 * (size_t)out.width);
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        truth_px[i] = (rc_vec2){truth_px[i].x - part.x0, truth_px[i].y - part.y0};
    rc_frame_free(&frame);
    return out;
}

START_TEST(a_network_is_the_plain_sum_over_each_pixels_neighbours)
{
    static const rc_net_design design = {.layer_count = 1, .layers = {{32, 2}}};
    rc_arena arena = {0};
    rc_random random = {3};
    rc_net net;
    rc_net_maps maps;
    ASSERT_OK(rc_net_create(&net, &design, &arena, &err));
    for (size_t i = 0; i < net.weight_count; i++)
        net.weights[0][i] = (float)rc_random_normal(&random);
    for (int columns = 1; columns <= 14; columns++) { /* every way of ending a row of blocks */
        ASSERT_OK(rc_net_maps_create(&maps, &design, 2 * columns, 2, &arena, &err));
        for (size_t i = 0; i < 3 * rc_image_pixels(&maps.maps[0]); i++)
            maps.maps[0].values[i] = (float)rc_random_normal(&random);
        const rc_image *out = rc_net_run(&maps, &net);
        double worst = 0;
        for (int i = 0; i < 32 * columns; i++) {
            double sum = net.weights[0][27 * 32 + i % 32];
            for (int tap = 0; tap < 27; tap++)
                sum += net.weights[0][tap * 32 + i % 32] *
                       rc_image_at(&maps.maps[0], i / 32 * 2, tap / 9)[tap % 9];
            worst = rc_max(worst, fabs(rc_image_at(out, 1, 1)[i] - sum));
        }
        ck_assert_double_lt(worst, 1e-4);
    }
    rc_arena_free(&arena);
}
END_TEST

START_TEST(heads_of_any_look_are_found_on_both_pages_up_to_45_degrees)
{
    for (int i = 0; i < 7; i++) {
        const double turn_deg = 15 * (i - 3);
        const rc_found_face face =
            find_in(draw((shot){rc_head_random(i + 1), (rc_page)(i % 2), .turn_deg = turn_deg}));
        assert_on_truth(&face);
        ck_assert_double_eq_tol(face.turn_deg, turn_deg, 8);
    }
}
END_TEST

START_TEST(dark_skin_a_blink_hair_over_an_eye_and_no_texture_are_no_obstacle)
{
    rc_head_params heads[] = {rc_head_plain(1), rc_head_plain(2), rc_head_plain(3), rc_head_average()};
    heads[0].skin_tone = 1;
    heads[1].blink = 1;
    heads[2].hair = RC_HAIR_LONG;
    heads[2].hair_cover = -1;
    for (size_t i = 0; i < RC_COUNT(heads); i++) {
        const rc_found_face face = find_in(draw((shot){heads[i], .turn_deg = 10}));
        assert_on_truth(&face);
    }
}
END_TEST

START_TEST(a_tight_crop_is_searched_and_one_without_the_chin_is_not_trusted)
{
    const shot s = {rc_head_plain(1), .turn_deg = 20};
    const rc_found_face face = find_in(cropped(draw(s), (rc_rect){230, 120, 450, 360}));
    assert_on_truth(&face);
    ck_assert_int_ne(find_in(cropped(draw(s), (rc_rect){230, 60, 450, 310})).found, RC_FOUND_SURE);
}
END_TEST

START_TEST(deep_and_scene_linear_frames_give_the_same_face)
{
    const rc_frame plain = draw((shot){rc_head_plain(1), .turn_deg = -20});
    rc_frame deep, linear;
    ASSERT_OK(rc_frame_create(&deep, plain.width, plain.height, RC_SAMPLE_U16, &err));
    ASSERT_OK(rc_frame_create(&linear, plain.width, plain.height, RC_SAMPLE_LINEAR, &err));
    for (int i = 0; i < 3 * plain.width * plain.height; i++) {
        const uint8_t code = ((uint8_t *)plain.samples)[i];
        ((uint16_t *)deep.samples)[i] = (uint16_t)(257 * code);
        ((float *)linear.samples)[i] = i == 0   ? NAN
                                       : i == 9 ? INFINITY
                                                : (float)(0.02 * rc_srgb_decode(code / 255.0));
    }
    const rc_found_face faces[] = {find_in(plain), find_in(deep), find_in(linear)};
    for (size_t i = 0; i < RC_COUNT(faces); i++)
        assert_on_truth(&faces[i]);
}
END_TEST

START_TEST(a_portrait_the_back_of_a_head_a_texture_and_blank_frames_are_not_v)
{
    const shot portrait = {rc_head_plain(1), .width = 130, .height = 170}; /* as in the menu at 1080p */
    ck_assert_int_eq(find_in(draw(portrait)).found, RC_FOUND_NOTHING);
    ck_assert_int_eq(find_in(draw((shot){rc_head_plain(1), .turn_deg = 180})).found, RC_FOUND_NOTHING);

    rc_mesh mesh;
    rc_frame frame;
    ASSERT_OK(rc_head_build(&mesh, 1, (rc_vec3){0}, &err));
    const rc_texture *skin = &mesh.materials[0].texture;
    ASSERT_OK(rc_frame_create(&frame, skin->width, skin->height, RC_SAMPLE_U8, &err));
    for (int i = 0; i < skin->width * skin->height; i++)
        memcpy((uint8_t *)frame.samples + 3 * i, skin->rgba + 4 * i, 3);
    ck_assert_int_eq(find_in(frame).found, RC_FOUND_NOTHING);
    rc_arena_free(&mesh.arena);

    static const int sizes[][2] = {{1, 1}, {64, 64}, {1280, 720}, {9000, 70}, {70, 9000}};
    for (size_t i = 0; i < RC_COUNT(sizes); i++) {
        ASSERT_OK(rc_frame_create(&frame, sizes[i][0], sizes[i][1], RC_SAMPLE_U8, &err));
        ck_assert_int_eq(find_in(frame).found, RC_FOUND_NOTHING);
    }
}
END_TEST

START_TEST(the_command_gives_a_row_for_each_readable_frame)
{
    save("back.png", (shot){rc_head_plain(1), .turn_deg = 180});
    save("v.png", (shot){rc_head_plain(1), .turn_deg = 30});
    const rc_test_run run =
        rc_test_shell("printf 'gone.png\\r\\nback.png' | rigcal find --format json v.png -");
    ck_assert_int_eq(run.exit_code, 2);
    ASSERT_CONTAINS(run.errors, "gone.png");
    const cJSON *rows = rc_test_json(run.out);
    ck_assert_double_eq_tol(rc_test_number(rows, "0/landmarks/mouth/0"), truth_px[RC_FACE_MOUTH].x, 6);
    ck_assert_double_eq_tol(rc_test_number(rows, "0/turn"), 30, 6);
    ck_assert(cJSON_IsTrue(rc_test_item(rows, "0/sure")));
    ck_assert_str_eq(rc_test_string(rows, "1/file"), "back.png");
    ck_assert(cJSON_IsNull(rc_test_item(rows, "1/landmarks")) && cJSON_IsNull(rc_test_item(rows, "1/turn")));
    ck_assert_str_eq(rc_test_output("rigcal find --format csv back.png | cut -d, -f1-3"),
                     "file,eye_right_x,eye_right_y\nback.png,,\n");
}
END_TEST

/* The boxes of v.png for which a jq condition holds. */
static const char *boxes_where(const char *condition)
{
    return rc_test_output(
        "rigcal patches --template face --format jsonl v.png | jq -j 'select(%s) | .patch + \" \"'",
        condition);
}

START_TEST(a_template_follows_the_face_in_frames_of_any_size)
{
    save("a.png", (shot){rc_head_plain(1), .turn_deg = -45});
    const rc_vec2 mouth = truth_px[RC_FACE_MOUTH], chin = truth_px[RC_FACE_CHIN];
    save("b.png", (shot){rc_head_plain(2), RC_PAGE_HAIR, 45, 900, 700});
    const cJSON *rows = rc_test_json(rc_test_output(
        "rigcal patches --template hair --format json a.png b.png | jq 'map(select(.patch == \"chin\"))'"));
    /* The box lies about halfway from the mouth to the chin; 8 pixels are 5 or 6 mm. */
    ck_assert_double_eq_tol(rc_test_number(rows, "0/centre/0"), (mouth.x + chin.x) / 2, 8);
    ck_assert_double_eq_tol(rc_test_number(rows, "1/centre/1"),
                            (truth_px[RC_FACE_MOUTH].y + truth_px[RC_FACE_CHIN].y) / 2, 8);
    save("back.png", (shot){rc_head_plain(1), .turn_deg = 180});
    rc_test_refused(rc_test_shell("rigcal patches --template face back.png"), "back.png: found no V");
    rc_test_refused(rc_test_shell("rigcal patches --template face --track a.png"), "already follows");
}
END_TEST

START_TEST(boxes_that_are_hidden_or_on_hair_say_so)
{
    rc_head_params head = rc_head_plain(1);
    save("v.png", (shot){.head = head});
    ck_assert_str_eq(boxes_where(".hidden or .on_hair"), "");
    save("v.png", (shot){head, .turn_deg = 45});
    const char *hidden = boxes_where(".hidden and .srgb == null");
    ASSERT_CONTAINS(hidden, "nose_lit");
    ASSERT_CONTAINS(hidden, "jaw_left");
    ck_assert_msg(!strstr(hidden, "right") && !strstr(hidden, "forehead"), "%s", hidden);
    head.hair = RC_HAIR_SHORT;
    head.fringe = 1;
    save("v.png", (shot){.head = head});
    ASSERT_CONTAINS(boxes_where(".on_hair"), "forehead");
    ASSERT_CONTAINS(boxes_where(".on_hair == false and .display_ratio == null"), "chin");
}
END_TEST

RC_SUITE(find, a_network_is_the_plain_sum_over_each_pixels_neighbours,
         heads_of_any_look_are_found_on_both_pages_up_to_45_degrees,
         dark_skin_a_blink_hair_over_an_eye_and_no_texture_are_no_obstacle,
         a_tight_crop_is_searched_and_one_without_the_chin_is_not_trusted,
         deep_and_scene_linear_frames_give_the_same_face,
         a_portrait_the_back_of_a_head_a_texture_and_blank_frames_are_not_v,
         the_command_gives_a_row_for_each_readable_frame, a_template_follows_the_face_in_frames_of_any_size,
         boxes_that_are_hidden_or_on_hair_say_so)
