#include "support/masks.h"
#include "support/support.h"

#include "formats/json/patch_file.h"
#include "formats/json/regions_file.h"
#include "formats/json/template_file.h"

#define LANDMARKS "\"landmarks\": {\"eye_right\": [400, 300], \"eye_left\": [500, 300], \"chin\": [450, 476]}"

static const char whole_regions[] =
    "{\"game\": {" LANDMARKS
    ", \"boxes\": {\"forehead\": [450, 230, 41, 20]}, \"mask\": [[0, 0], [9, 0], [0, 9.5]],"
    "\"exclude\": [[1, 2, 3, 4]]}, \"studio\": {" LANDMARKS "}}";
static const char whole_patches[] = "{\"units\": \"pixels\", \"game\": {\"a\": [0.5, 1.5, 2, 2.9], \"b\": "
                                    "[4, 4, 6, 6]}, \"studio\": {\"b\": [1, 1, 2, 2]}}";

static rc_arena arena;
static rc_regions regions;
static rc_patch_set patches;

static rc_status load_regions(const char *text, const char *template_name)
{
    rc_test_write("r.json", text);
    return rc_regions_load(&regions, &arena, "r.json", template_name, &err);
}

static rc_status load_patches(const char *text)
{
    rc_test_write("p.json", text);
    return rc_patch_set_load(&patches, &arena, "p.json", &err);
}

static void assert_edges(rc_box box, rc_box expected)
{
    ck_assert_msg(box.x0 == expected.x0 && box.y0 == expected.y0 && box.x1 == expected.x1 &&
                      box.y1 == expected.y1,
                  "edges %g, %g, %g, %g", box.x0, box.y0, box.x1, box.y1);
}

START_TEST(region_boxes_are_centred_and_exclusions_are_corners)
{
    ASSERT_OK(load_regions(whole_regions, "face"));
    ck_assert_uint_eq(regions.box_count, 1);
    assert_edges(regions.boxes[0].box, (rc_box){429.5, 220, 470.5, 240});
    assert_edges(regions.exclusions[0], (rc_box){1, 2, 3, 4});
}
END_TEST

START_TEST(written_regions_are_the_same_json)
{
    ASSERT_OK(load_regions(whole_regions, NULL));
    FILE *file = fopen("again.json", "w");
    rc_regions_write(file, &regions);
    fclose(file);
    ck_assert(
        cJSON_Compare(rc_test_json(rc_test_read("again.json", NULL)), rc_test_json(whole_regions), true));
}
END_TEST

START_TEST(landmarks_alone_get_the_template_and_keep_their_own_exclusions)
{
    ASSERT_OK(load_regions("{\"game\": {" LANDMARKS ", \"exclude\": [[440, 220, 460, 240]]}}", "face"));
    ck_assert(regions.from_template);
    ck_assert_str_eq(regions.boxes[0].name, "forehead");
    ck_assert(rc_test_in_mask(&regions, (rc_vec2){470, 230}));
    ck_assert(!rc_test_in_mask(&regions, (rc_vec2){450, 230}));
    ck_assert(!rc_test_in_mask(&regions, (rc_vec2){400, 300}));
}
END_TEST

START_TEST(boxes_get_the_templates_mask_only_by_asking_for_it)
{
    ASSERT_OK(load_regions("{\"game\": {" LANDMARKS ", \"boxes\": {\"a\": [9, 9, 4, 4]}}}", "face"));
    ck_assert_uint_eq(regions.mask.count, 0);
    ASSERT_OK(load_regions(
        "{\"game\": {" LANDMARKS ", \"boxes\": {\"a\": [9, 9, 4, 4]}, \"mask\": \"auto\"}}", "face"));
    ck_assert(rc_test_in_mask(&regions, (rc_vec2){470, 230}));
    ck_assert(regions.box_count == 1 && !regions.from_template);
}
END_TEST

START_TEST(mistakes_in_regions_name_their_place)
{
    ASSERT_FAILS(load_regions("{\"game\": {\"boxs\": {}}}", NULL), "did you mean");
    ASSERT_FAILS(load_regions("{\"game\": {\"boxes\": {\"a\": [1, 2, 0, 4]}}}", NULL),
                 "r.json: game.boxes.a: ");
    ASSERT_FAILS(load_regions("{\"game\": {\"mask\": [[1, 2], [3, 4]]}}", NULL), "at least 3 points");
    ASSERT_FAILS(load_regions("{\"game\": {\"exclude\": [[50, 50, 10, 10]]}}", NULL), "[x0, y0, x1, y1]");
    ASSERT_FAILS(load_regions("{\"game\": {\"landmarks\": {\"a\": [1, 2]}}}", "face"), "too few landmarks");
    ASSERT_FAILS(load_regions(whole_patches, NULL), "this is a patch file");
}
END_TEST

START_TEST(patch_edges_round_halves_up_and_the_studio_overrides_by_name)
{
    rc_rect rects[2];
    ASSERT_OK(load_patches(whole_patches));
    ASSERT_OK(rc_patch_set_resolve(rects, &patches, RC_SIDE_GAME, 10, 10, &err));
    assert_edges(rc_box_from_rect(rects[0]), (rc_box){1, 2, 3, 4});
    assert_edges(rc_box_from_rect(rects[1]), (rc_box){4, 4, 10, 10});
    ASSERT_OK(rc_patch_set_resolve(rects, &patches, RC_SIDE_STUDIO, 10, 10, &err));
    assert_edges(rc_box_from_rect(rects[0]), (rc_box){1, 2, 3, 4});
    assert_edges(rc_box_from_rect(rects[1]), (rc_box){1, 1, 3, 3});
}
END_TEST

START_TEST(fractions_follow_the_frames_size)
{
    rc_rect rect;
    ASSERT_OK(load_patches("{\"units\": \"fractions\", \"game\": {\"a\": [0.25, 0.5, 0.75, 0.125]}}"));
    ASSERT_OK(rc_patch_set_resolve(&rect, &patches, RC_SIDE_STUDIO, 990, 648, &err));
    assert_edges(rc_box_from_rect(rect), (rc_box){248, 324, 990, 405});
}
END_TEST

START_TEST(mistakes_in_patches_name_their_cause)
{
    rc_rect rects[2];
    ASSERT_FAILS(load_patches("{\"game\": {\"a\": [0, 0, 1, 1]}}"), "units: missing");
    ASSERT_FAILS(load_patches("{\"units\": \"fractions\", \"game\": {\"a\": [5, 5, 8, 8]}}"),
                 "if these are pixels");
    ASSERT_FAILS(load_patches("{\"units\": \"pixels\", \"game\": {\"chin\": [0, 0, 1, 1]}, \"studio\": "
                              "{\"chn\": [0, 0, 1, 1]}}"),
                 "did you mean");
    ASSERT_FAILS(load_patches(whole_regions), "this is a regions file");
    ASSERT_OK(load_patches(whole_patches));
    ASSERT_FAILS(rc_patch_set_resolve(rects, &patches, RC_SIDE_GAME, 9, 10, &err),
                 "\"b\" (x 4 to 10, y 4 to 10) is off");
    ASSERT_OK(load_patches("{\"units\": \"pixels\", \"game\": {\"a\": [0.6, 0, 0.5, 1]}}"));
    ASSERT_FAILS(rc_patch_set_resolve(rects, &patches, RC_SIDE_GAME, 9, 10, &err), "no whole pixel");
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    const char *face = rc_test_read(rc_test_source("patches/face.json"), NULL);
    rc_template model;
    for (size_t length = 0; length < strlen(face) - 1; length++) {
        rc_test_write_bytes("cut.json", face, length);
        ASSERT_FAILS(rc_template_load(&model, &arena, "cut.json", &err), "cut.json");
        rc_test_write_bytes("cut.json", whole_regions, length % strlen(whole_regions));
        ASSERT_FAILS(rc_regions_load(&regions, &arena, "cut.json", NULL, &err), "cut.json");
        rc_test_write_bytes("cut.json", whole_patches, length % strlen(whole_patches));
        ASSERT_FAILS(rc_patch_set_load(&patches, &arena, "cut.json", &err), "cut.json");
    }
}
END_TEST

RC_SUITE(regions_file, region_boxes_are_centred_and_exclusions_are_corners, written_regions_are_the_same_json,
         landmarks_alone_get_the_template_and_keep_their_own_exclusions,
         boxes_get_the_templates_mask_only_by_asking_for_it, mistakes_in_regions_name_their_place,
         patch_edges_round_halves_up_and_the_studio_overrides_by_name, fractions_follow_the_frames_size,
         mistakes_in_patches_name_their_cause, every_truncation_is_refused)
