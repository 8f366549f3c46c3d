/* What rc_session_open makes of a folder. */
#include "support/support.h"

#include <rigcal/session.h>
#include <stdio.h>

#define RESHADE "Cyberpunk2077 2026-09-28 21-04-"
#define TABLE(exposure)                                                                                      \
    "export const CREATOR_CALIBRATION = {fitted: 'by hand', gains: {Main_Face: 3}, exposure: " #exposure     \
    ", yawOffset: 10};"
#define AUTHORING "x/projects/xf-studio/authoring"
#define CACHE AUTHORING "/data/preview-cache/grading-lut/files"

static rc_session *session;

/* Draws the session "s", and then runs `commands` in a new folder "c". There, $f and $h are its two game
 * frames. */
static void arrange(const char *options, const char *commands)
{
    rc_test_output("rigcal synth -o s --size 960x540 --studio-size 495x324 --samples 1 --yaws none %s && "
                   "mkdir c && cd c &&"
                   "f=../s/face/game.png h=../s/hair/game.png && %s",
                   options, commands);
}

static rc_status open_with(rc_session_params params)
{
    rc_session_free(session);
    return rc_session_open(&session, "c/", &params, &err);
}
#define OPEN(...) open_with((rc_session_params){__VA_ARGS__})

static const char *notes(void)
{
    static char all[8192];
    all[0] = '\0';
    for (size_t i = 0; i < session->note_count; i++)
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s\n", session->notes[i]);
    return all;
}

static void make_checkout(void)
{
    rc_test_output("mkdir -p " AUTHORING "/src " CACHE " && rigcal lut convert neutral -o " CACHE "/aa.bin");
    rc_test_write(AUTHORING "/src/creator-lighting.ts", TABLE(0.53));
}

START_TEST(loose_screenshots_share_one_studio_folder_and_get_their_faces)
{
    arrange("", "cp $f '" RESHADE
                "11_512.png' && cp $h 1091500_20260928210433_1.PNG && cp -r ../s/studio-face . &&"
                "rigcal lut convert neutral -o grade.cube && echo no >notes.bin");
    ASSERT_OK(OPEN(0));
    ck_assert_uint_eq(session->capture_count, 2);
    const cJSON *truth = rc_test_json(rc_test_read("s/synth.json", NULL));
    for (size_t c = 0; c < 2; c++) {
        const rc_capture *capture = &session->captures[c];
        ck_assert_str_eq(capture->studio, "c/studio-face");
        ck_assert_str_eq(capture->game_lut, "c/grade.cube");
        ck_assert(!capture->regions && !capture->has_page && isnan(capture->turn_deg) &&
                  capture->frame.samples);
        /* 10 px is a tenth of the smaller face: the right face, and no test of the finder. */
        ck_assert_double_eq_tol(
            capture->face.landmarks_px[RC_FACE_MOUTH].y,
            rc_test_number(truth, c ? "captures/face/landmarks/mouth/1" : "captures/hair/landmarks/mouth/1"),
            10);
        ck_assert_double_eq(capture->rendered_with.gains[0], 1.25);
    }
    ck_assert_str_eq(session->captures[1].name, "2026-09-28 21-04-11_512");
    ASSERT_CONTAINS(notes(), "the table that it ships");
}

START_TEST(screenshots_and_a_lut_are_enough)
{
    arrange("", "cp $f 'long hair.png' && cp $h hair-2.png && echo '{}' >calibration.json");
    rc_test_write("c/table.ts", TABLE(2)); /* an earlier fit's */
    ASSERT_OK(OPEN(.lut = "aces"));
    ck_assert(!session->mesh && !session->captures[0].studio && session->note_count == 0);
    ck_assert(session->rendered_with.gains[0] == 1 && session->rendered_with.exposure == 1);
    ck_assert(session->captures[0].has_page && session->captures[0].page == RC_PAGE_HAIR);
    ck_assert(!session->captures[1].has_page);
}

START_TEST(shots_of_one_pose_are_a_burst_and_another_turn_is_not)
{
    arrange("--turns 36,28 --page face --burst 3 --grain 1",
            "n=0; for shot in ../s/*/game-*.png; do cp $shot shot$((++n)).png; done &&"
            "cp shot1.png 'shot1 - Copy.png'");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_uint_eq(session->capture_count, 2);
    ck_assert(session->captures[0].game_count == 3 && session->captures[1].game_count == 3);
    ck_assert_str_eq(session->captures[1].game[0], "c/shot4.png");
    ASSERT_CONTAINS(notes(), "c/shot1 - Copy.png: it is a copy of c/shot1.png");
}

START_TEST(of_reshades_variants_the_one_without_effects_is_taken)
{
    arrange("--captures 1 --burst 4 --grain 1",
            "g=../s/face/game- r='" RESHADE
            "' && cp ${g}0.png \"${r}11_512 Before.png\" && cp ${g}1.png \"${r}11_530 After.png\" &&"
            "cp ${g}1.png \"${r}11_541 Overlay.png\" && cp ${g}2.png \"${r}13_999 Before.png\" && cp "
            "${g}3.png \"${r}14_010.png\"");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert(session->capture_count == 1 && session->captures->game_count == 2);
    ck_assert_str_eq(session->captures->game[0], "c/" RESHADE "11_512 Before.png");
    ck_assert_str_eq(session->captures->game[1], "c/" RESHADE "13_999 Before.png");
}

START_TEST(what_is_no_screenshot_is_passed_over_with_its_reason)
{
    arrange("", "cp $f v.png && cp -r ../s/studio-face . && cp studio-face/creator-all.png preview.png &&"
                "cp studio-face/solo-Fill_Base.png dark.png && head -c 3000 $h >cut.png && mkdir thumbnails "
                "&& cp $h thumbnails &&"
                "cp $h skin.png && echo 'map_Kd skin.png' >v.mtl && touch shot.bmp &&"
                "rigcal patches --regions ../s/hair/regions.json --overlay boxes.png $h");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert(session->capture_count == 1 && session->captures->game_count == 1);
    static const char *const reasons[] = {"dark.png: no V",
                                          "preview.png: it is a copy of c/studio-face/creator-all.png",
                                          "Passed over c/cut.png: ",
                                          "skin.png: a mesh's texture",
                                          "boxes.png: it is an overlay",
                                          ".bmp"};
    for (size_t i = 0; i < RC_COUNT(reasons); i++)
        ASSERT_CONTAINS(notes(), reasons[i]);
}

START_TEST(a_crowd_of_other_pictures_does_not_push_out_what_was_assumed)
{
    arrange("--captures 1", "cp $f v.png && cp -r ../s/studio-face . && touch holiday-{1..300}.jpg");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_uint_lt(session->note_count, 30);
    ASSERT_CONTAINS(notes(), "more files than are listed");
    ASSERT_CONTAINS(notes(), "the table that it ships");
}

START_TEST(a_folder_with_no_v_is_refused_but_may_be_marked)
{
    arrange("--captures 1", "true");
    ASSERT_FAILS(OPEN(.lut = "neutral"), "c: this folder has no screenshots");
    rc_test_output("cp s/studio-face/solo-Fill_Base.png c/dark.png");
    ASSERT_FAILS(OPEN(.lut = "neutral"), "c/dark.png: no V was found");
    ASSERT_OK(OPEN(.keep_doubtful = true));
    ck_assert_str_eq(session->captures->regions_home, "c/dark-regions.json");
    rc_test_output("cp s/face/regions.json c/dark-regions.json");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->captures->regions, "c/dark-regions.json");
}

START_TEST(a_regions_file_goes_to_the_face_that_it_fits)
{
    arrange("", "cp $f a.png && cp $h b.png && cp ../s/hair/regions.json .");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_ptr_null(session->captures[0].regions);
    ck_assert_str_eq(session->captures[1].regions, "c/regions.json");
}

START_TEST(studio_folders_pair_by_place_then_name_then_turn)
{
    arrange("--orbited --turns 0,30", "cp -r ../s/face ../s/hair .");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->captures[1].name, "hair");
    ck_assert_str_eq(session->captures[1].studio, "c/hair/studio");
    ck_assert_str_eq(session->captures[1].regions, "c/hair/regions.json");
    /* The names are crossed here, so that only they can give this pairing. */
    rc_test_output(
        "cd c && mv face/studio 'Two studio' && mv hair/studio studio-one && mv face/game.png one.png &&"
        "mv hair/game.png two.png && rm -r face hair");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->captures[0].studio, "c/studio-one");
    ck_assert_str_eq(session->captures[1].studio, "c/Two studio");
    rc_test_output("cd c && mv one.png a.png && mv two.png b.png");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->captures[0].studio, "c/Two studio");
    ck_assert_str_eq(session->captures[1].studio, "c/studio-one");
}

START_TEST(of_two_runs_of_the_studio_the_newer_is_taken)
{
    arrange("--captures 1", "cp $f a.png && for run in 1 2 3; do cp -r ../s/studio-face run$run; done && "
                            "touch -d '1 hour ago' run[13]/*");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->captures->studio, "c/run2");
    ASSERT_CONTAINS(notes(), "folder c/run3");
}

START_TEST(the_solos_tell_the_rig)
{
    arrange("--captures 1 --rig male", "cp $f a.png && cp -r ../s/studio-face .");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->rig.name, "male");
    ASSERT_FAILS(OPEN(.lut = "neutral", .rig = "female"), "solo-Main_Feet.png: missing");
}

START_TEST(a_mesh_serves_where_there_is_no_studio_folder)
{
    arrange("--captures 1 --write-mesh", "cp $f a.png && cp ../s/head* . && touch chair.glb");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_str_eq(session->mesh, "c/head.obj");
    ck_assert_uint_eq(session->capture_count, 1);
    rc_test_output("cp -r s/studio-face c");
    ASSERT_OK(OPEN(.lut = "neutral"));
    ck_assert_ptr_null(session->mesh);
    ASSERT_OK(OPEN(.lut = "neutral", .has_own_mesh = true));
    ck_assert(!session->captures->studio && session->rendered_with.gains[0] == 1);
}

static size_t choose_second(const char *question, const char *const *choices, size_t count)
{
    ck_assert(strstr(question, "LUT") && count == 2 && strstr(choices[1], "bb.bin"));
    return 1;
}

START_TEST(a_checkout_gives_the_table_and_the_lut_and_several_luts_are_asked_about)
{
    arrange("--captures 1", "cp $f a.png && cp -r ../s/studio-face .");
    ASSERT_FAILS(OPEN(0), "Copy it into this folder");
    make_checkout();
    static const char *const ways[] = {"x", "x\\projects\\XF-Studio\\", AUTHORING, AUTHORING "/src/",
                                       AUTHORING "/src/creator-lighting.ts"};
    for (size_t i = 0; i < RC_COUNT(ways); i++) {
        ASSERT_OK(OPEN(.studio_source = ways[i]));
        ck_assert_str_eq(session->captures->lut, CACHE "/aa.bin");
        ck_assert_double_eq(session->captures->rendered_with.exposure, 0.53);
        ck_assert_str_eq(session->rendered_with.fitted, "by hand");
    }
    ASSERT_FAILS(OPEN(.studio_source = "s"), "s: not a checkout");
    rc_test_output("rigcal lut convert standin-nova -o " CACHE "/bb.bin && cp " CACHE "/bb.bin " CACHE
                   "/cc.bin");
    ASSERT_FAILS(OPEN(.studio_source = "x"), "2 LUTs");
    ASSERT_CONTAINS(err.message, CACHE "/bb.bin");
    ASSERT_OK(OPEN(.rendered_with = "x", .ask = choose_second));
    ck_assert_str_eq(session->captures->lut, CACHE "/bb.bin");
}

START_TEST(the_folders_table_serves_unless_the_checkout_contradicts_it)
{
    arrange("--captures 1", "cp $f a.png && cp -r ../s/studio-face .");
    make_checkout();
    ASSERT_OK(OPEN(.to_update = "x"));
    ck_assert_double_eq(session->rendered_with.exposure, 0.53);
    rc_test_write("c/creator-lighting.ts", TABLE(2));
    ASSERT_OK(OPEN(.to_update = "x"));
    ck_assert_double_eq(session->rendered_with.exposure, 2);
    ASSERT_FAILS(OPEN(.studio_source = "x"), "hold different tables");
    ASSERT_OK(OPEN(.studio_source = "x", .rendered_with = "none"));
    ck_assert_double_eq(session->rendered_with.exposure, 1);
}

START_TEST(stated_values_replace_a_session_files_and_a_checkout_fills_its_gaps)
{
    rc_test_output("mkdir c && touch c/one-regions.json");
    make_checkout();
    rc_test_write(
        "c/session.json",
        "{\"lut\": \"aces\", \"mesh\": \"head\", \"captures\": [{\"name\": \"one\", \"game\": \"g.png\","
        "\"studio\": \"s\", \"game_lut\": \"standin-nova\"}]}");
    ASSERT_FAILS(OPEN(0), "rendered_with: missing");
    ASSERT_OK(OPEN(.studio_source = "x"));
    ck_assert_str_eq(session->captures->lut, "aces");
    ck_assert_str_eq(session->captures->regions, "c/one-regions.json");
    ck_assert_str_eq(session->mesh, "head");
    ck_assert_double_eq(session->captures->rendered_with.exposure, 0.53);
    ASSERT_OK(OPEN(.rig = "male", .lut = "neutral", .rendered_with = "shipped"));
    ck_assert_str_eq(session->rig.name, "male");
    ck_assert_str_eq(session->captures->lut, "neutral");
    ck_assert_str_eq(session->captures->game_lut, "standin-nova");
    ck_assert_double_eq(session->captures->rendered_with.gains[0], 1.25);
}

RC_SUITE(folder, loose_screenshots_share_one_studio_folder_and_get_their_faces,
         screenshots_and_a_lut_are_enough, shots_of_one_pose_are_a_burst_and_another_turn_is_not,
         of_reshades_variants_the_one_without_effects_is_taken,
         what_is_no_screenshot_is_passed_over_with_its_reason,
         a_folder_with_no_v_is_refused_but_may_be_marked,
         a_crowd_of_other_pictures_does_not_push_out_what_was_assumed,
         a_regions_file_goes_to_the_face_that_it_fits, studio_folders_pair_by_place_then_name_then_turn,
         of_two_runs_of_the_studio_the_newer_is_taken, the_solos_tell_the_rig,
         a_mesh_serves_where_there_is_no_studio_folder,
         a_checkout_gives_the_table_and_the_lut_and_several_luts_are_asked_about,
         the_folders_table_serves_unless_the_checkout_contradicts_it,
         stated_values_replace_a_session_files_and_a_checkout_fills_its_gaps)
