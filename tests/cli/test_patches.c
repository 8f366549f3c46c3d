#include "support/support.h"

#include "formats/image/frame_file.h"
#include "support/portrait.h"

/* 20 x 10: the left half is (200, 150, 100) and the right half (50, 50, 50). */
static void write_halves(const char *path)
{
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, 20, 10, RC_SAMPLE_U8, &err));
    for (int i = 0; i < 600; i++)
        ((uint8_t *)frame.samples)[i] = (uint8_t)(i / 3 % 20 < 10 ? 200 - 50 * (i % 3) : 50);
    ASSERT_OK(rc_frame_save(path, &frame, &err));
    rc_frame_free(&frame);
    rc_test_write("boxes.json",
                  "{\"game\": {\"boxes\": {\"forehead\": [5, 5, 4, 4], \"chin\": [15, 5, 5, 3]}}}");
}

static void write_burst(void)
{
    rc_test_output("mkdir burst");
    rc_test_save_portrait("burst/frame-0.png", &(rc_test_pose){0});
    rc_test_save_portrait("burst/frame-1.png", &(rc_test_pose){.shift = {20, -10}});
    rc_test_save_portrait("burst/frame-2.png", &(rc_test_pose){.shift = {-8, 14}});
    rc_test_write_portrait_regions();
}

START_TEST(with_no_boxes_the_frame_is_one_patch)
{
    write_halves("a.png");
    ck_assert_str_eq(rc_test_output("rigcal patches a.png --format jsonl | jq -c '[.file, .patch, .centre, "
                                    ".pixels, .srgb, .linear]'"),
                     "[\"a.png\",\"frame\",[10,5],200,[125,100,75],null]\n");
}
END_TEST

START_TEST(a_lut_adds_scene_linear_metrics)
{
    /* sRGB 200, 150, 100 and 50 are 0.5776, 0.3050, 0.1274 and 0.0319; the neutral LUT is within 2 % of that.
     */
    write_halves("a.png");
    const cJSON *rows =
        rc_test_json(rc_test_output("rigcal patches --regions boxes.json --lut neutral --format json a.png"));
    ASSERT_CLOSE(rc_test_number(rows, "0/linear/0"), 0.5776, 0.02);
    ASSERT_CLOSE(rc_test_number(rows, "0/rg"), 0.5776 / 0.3050, 0.02);
    ASSERT_CLOSE(rc_test_number(rows, "0/bg"), 0.1274 / 0.3050, 0.02);
    ASSERT_CLOSE(rc_test_number(rows, "1/ratio"), 0.0319 / 0.3501, 0.02);
    ASSERT_CLOSE(rc_test_number(rows, "1/oklab/0"), cbrt(0.0319), 0.001);
    ck_assert_double_eq(rc_test_number(rows, "1/clipped"), 0);
}
END_TEST

START_TEST(region_edges_round_halves_to_even)
{
    /* 12.5 to 17.5 is 12 to 18, and 3.5 to 6.5 is 4 to 6. */
    write_halves("a.png");
    ck_assert_str_eq(
        rc_test_output("rigcal patches --regions boxes.json --format json a.png | jq '.[1].pixels'"), "12\n");
}
END_TEST

START_TEST(a_patch_file_has_boxes_for_each_side)
{
    write_halves("a.png");
    rc_test_write("p.json", "{\"units\": \"fractions\", \"game\": {\"chin\": [0, 0, 0.5, 1]}, \"studio\": "
                            "{\"chin\": [0.5, 0, 0.5, 1]}}");
    ck_assert_str_eq(rc_test_output("for s in game studio; do rigcal patches --patches p.json --side $s "
                                    "--format jsonl a.png; done | jq '.srgb[0]'"),
                     "200\n50\n");
}
END_TEST

START_TEST(the_hash_is_the_files)
{
    write_halves("a.png");
    ck_assert_str_eq(rc_test_output("rigcal patches a.png --format jsonl | jq -r .sha256"),
                     rc_test_output("sha256sum a.png | cut -c1-64"));
}
END_TEST

START_TEST(a_piped_frame_is_measured_without_a_hash)
{
    write_halves("a.png");
    ck_assert_str_eq(
        rc_test_output("rigcal patches <(cat a.png) --format jsonl | jq -c '[.srgb[0], .sha256]'"),
        "[125,null]\n");
}
END_TEST

START_TEST(rows_keep_the_input_order_on_any_number_of_threads)
{
    write_halves("a.png");
    ck_assert_str_eq(rc_test_output("seq -f %%g.png 200 | tee list | xargs -n1 ln -s a.png; rigcal patches "
                                    "--threads 7 --format jsonl <list | jq -r .file"),
                     rc_test_read("list", NULL));
}
END_TEST

START_TEST(a_list_saved_on_windows_is_read)
{
    rc_test_output("mkdir 'my shots'");
    write_halves("my shots/Caf\xc3\xa9 1.PNG");
    rc_test_write("list",
                  "\xef\xbb\xbf\"my shots\\Caf\xc3\xa9 1.PNG\"\r\n\r\n  \r\nmy shots/Caf\xc3\xa9 1.PNG");
    ck_assert_str_eq(rc_test_output("rigcal patches --format jsonl - <list | jq .pixels"), "200\n200\n");
}
END_TEST

START_TEST(a_bad_frame_is_reported_and_the_rest_go_on)
{
    write_halves("a.png");
    const rc_test_run run =
        rc_test_shell("head -c 70 a.png >cut.png; rigcal patches --format json a.png cut.png gone.png a.png");
    ck_assert_int_eq(run.exit_code, 2);
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_json(run.out)), 2);
    ASSERT_CONTAINS(run.errors, "cut.png: cannot read the PNG: the file is truncated");
    ASSERT_CONTAINS(run.errors, "2 of 4 frames");
}
END_TEST

START_TEST(fixed_boxes_refuse_a_frame_of_another_size)
{
    write_halves("a.png");
    rc_test_save_portrait("b.png", &(rc_test_pose){0});
    rc_test_save_portrait("twice.png", &(rc_test_pose){.scale = 2});
    rc_test_write("p.json", "{\"units\": \"fractions\", \"game\": {\"chin\": [0, 0, 0.5, 1]}}");
    rc_test_run run = rc_test_shell("rigcal patches --regions boxes.json --format json a.png b.png a.png");
    ck_assert_int_eq(run.exit_code, 2);
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_json(run.out)), 4);
    ASSERT_CONTAINS(run.errors, "b.png: 640 x 360 pixels, but a.png is 20 x 10");
    run = rc_test_shell("rigcal patches --patches p.json --format json b.png twice.png a.png");
    ck_assert_int_eq(cJSON_GetArraySize(rc_test_json(run.out)), 2);
    ASSERT_CONTAINS(run.errors, "a.png: 20 x 10 pixels, but b.png");
    rc_test_write_portrait_regions();
    rc_test_refused(
        rc_test_shell("rigcal series ambient --regions regions.json --lut neutral b.png twice.png"),
        "twice.png: 1280 x 720 pixels");
}
END_TEST

START_TEST(bad_usage_is_refused_with_its_cause)
{
    write_halves("a.png");
    rc_test_write_portrait_regions();
    rc_test_refused(rc_test_shell("rigcal patches"), "no frames");
    rc_test_refused(rc_test_shell("rigcal patches <a.png"), "should list frames' paths");
    rc_test_refused(rc_test_shell("printf 'a\\0.\\0' | rigcal patches"), "UTF-16");
    rc_test_refused(rc_test_shell("rigcal patches --track a.png"), "tracking needs boxes");
    rc_test_refused(rc_test_shell("rigcal patches --regions boxes.json --patches boxes.json a.png"),
                    "not both");
    rc_test_refused(rc_test_shell("rigcal patches --regions regions.json a.png"), "a.png: box \"forehead\"");
    rc_test_refused(rc_test_shell("rigcal patches --regions boxes.json --track gone.png a.png"),
                    "cannot start tracking");
    rc_test_refused(rc_test_shell("rigcal patches --overlay o.png a.png a.png"), "name a folder");
    rc_test_refused(rc_test_shell("rigcal patches --overlay a.png a.png"), "is an input");
    rc_test_refused(rc_test_shell("rigcal patches --format csv a.png >/dev/full"),
                    "cannot write the results");
}
END_TEST

START_TEST(tracking_moves_every_box_but_the_background)
{
    write_burst();
    const cJSON *rows =
        rc_test_json(rc_test_output("rigcal patches --regions regions.json --track --format json burst/*"));
    ck_assert_double_eq_tol(rc_test_number(rows, "6/centre/0"), 240, 0.3);
    ck_assert_double_eq_tol(rc_test_number(rows, "6/centre/1"), 130, 0.3);
    ck_assert_double_eq(rc_test_number(rows, "8/srgb/0"), rc_test_number(rows, "2/srgb/0"));
    ck_assert_double_eq(rc_test_number(rows, "11/centre/0"), 560);
}
END_TEST

START_TEST(a_lost_box_has_no_numbers_and_is_named)
{
    write_burst();
    rc_test_save_portrait("hand.png", &(rc_test_pose){.cover = {245, 200, 275, 230}});
    const rc_test_run run = rc_test_shell(
        "rigcal patches --regions regions.json --track-from burst/frame-0.png --format jsonl hand.png |"
        "jq -c 'select(.lost) | [.patch, .centre, .srgb]'");
    ck_assert_int_eq(run.exit_code, 1);
    ck_assert_str_eq(run.out, "[\"cheek_left\",null,null]\n");
    ASSERT_CONTAINS(run.errors, "hand.png: lost 1 of 6 boxes: cheek_left");
}
END_TEST

START_TEST(overlays_outline_the_tracked_boxes)
{
    write_burst();
    rc_test_output("rigcal patches --regions regions.json --track --overlay drawn burst/*");
    rc_frame picture;
    ASSERT_OK(rc_frame_load(&picture, "drawn/0002-frame-1.png", NULL, &err));
    ck_assert_mem_eq(rc_frame_at(&picture, 219, 130), "\xf0\xe4\x42",
                     3); /* left of the forehead, now at 220 */
    rc_frame_free(&picture);
}
END_TEST

START_TEST(the_manuals_recipes_run_and_their_shards_concatenate)
{
    write_burst();
    rc_test_output("rigcal lut convert neutral -o grade.bin");
    ASSERT_CONTAINS(rc_test_run_manual("patches.md"), "burst/frame-2.png\t0.");
    ck_assert_str_eq(rc_test_output("wc -l <all.csv"), "19\n");
    rc_test_output("cmp all.csv sharded.csv && cmp all.csv parallel.csv");
}
END_TEST

RC_SUITE(patches, with_no_boxes_the_frame_is_one_patch, a_lut_adds_scene_linear_metrics,
         region_edges_round_halves_to_even, a_patch_file_has_boxes_for_each_side, the_hash_is_the_files,
         a_piped_frame_is_measured_without_a_hash, rows_keep_the_input_order_on_any_number_of_threads,
         a_list_saved_on_windows_is_read, a_bad_frame_is_reported_and_the_rest_go_on,
         fixed_boxes_refuse_a_frame_of_another_size, bad_usage_is_refused_with_its_cause,
         tracking_moves_every_box_but_the_background, a_lost_box_has_no_numbers_and_is_named,
         overlays_outline_the_tracked_boxes, the_manuals_recipes_run_and_their_shards_concatenate)
