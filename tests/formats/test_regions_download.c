#include "support/support.h"

#include "formats/json/regions_download.h"
#include "formats/json/regions_file.h"

/* The SHA-256 of "abc", from FIPS 180-2. */
#define ABC "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
#define REGIONS(chin_y)                                                                                      \
    "{\"game\": {\"frame\": {\"name\": \"a.png\", \"width\": 800, \"height\": 600, \"sha256\": \"" ABC       \
    "\"}, "                                                                                                  \
    "\"landmarks\": {\"eye_right\": [400, 300], \"eye_left\": [500, 300], \"chin\": [450, " #chin_y "]}},"   \
    "\"studio\": {\"frame\": {\"name\": \"all.png\", \"width\": 800, \"height\": 600}}}"
#define DOWNLOAD(keys, chin_y) "{\"picks\": [{" keys ", \"regions\": " REGIONS(chin_y) "}]}"

static const rc_frame frame = {.width = 800, .height = 600}, wider = {.width = 900, .height = 600};
static rc_arena arena;
static rc_regions regions;

static rc_status open_for(const char *path, const char *game_path, const rc_frame *game,
                          const rc_frame *studio)
{
    return rc_regions_open(&regions, &arena, path, &(rc_regions_frames){game_path, game, studio}, &err);
}

static rc_regions_download find(const char *game_path)
{
    rc_regions_download download;
    ASSERT_OK(rc_regions_download_find(&download, &arena, "", game_path, "own.json", &err));
    return download;
}

START_TEST(regions_made_for_another_picture_are_refused)
{
    rc_test_write("renamed.png", "abc");
    rc_test_write("a.png", "abd");
    rc_test_write("r.json", REGIONS(476));
    ASSERT_OK(open_for("r.json", "renamed.png", &frame, &frame));
    ASSERT_FAILS(open_for("r.json", "a.png", &frame, NULL), "r.json: made for another picture");
    ASSERT_FAILS(open_for("r.json", "renamed.png", &wider, NULL), "the game's frame is 900 x 600");
    ASSERT_FAILS(open_for("r.json", "renamed.png", &frame, &wider), "the Studio's frame is 900 x 600");
    rc_test_write("r.json", REGIONS(601));
    ASSERT_FAILS(open_for("r.json", "renamed.png", &frame, NULL), "r.json: game.landmarks: ");
}
END_TEST

START_TEST(the_newest_entry_for_a_picture_wins_whatever_its_file_is_called)
{
    rc_test_write("a.png", "abc");
    rc_test_write("b.png", "abd");
    rc_test_write("rigcal-picks.json", DOWNLOAD("\"saved\": 1", 470));
    rc_test_write("rigcal-picks (1).json", DOWNLOAD("\"saved\": 3", 473));
    rc_test_write("rigcal-picks (2).json", DOWNLOAD("\"saved\": 2", 476));
    ASSERT_OK(open_for(find("a.png").path, "a.png", &frame, NULL));
    ck_assert_double_eq(regions.game.items[2].at.y, 473);
    ck_assert_ptr_null(find("b.png").path);
    ASSERT_FAILS(open_for("rigcal-picks.json", "b.png", &frame, NULL), "none of its regions");
    ASSERT_FAILS(rc_regions_load(&regions, &arena, "rigcal-picks.json", NULL, &err), "picker's download");
}
END_TEST

START_TEST(a_download_replaces_only_the_file_that_the_page_knew)
{
    rc_test_write("a.png", "abc");
    rc_test_write("rigcal-picks.json", DOWNLOAD("\"replaces\": \"" ABC "\"", 470));
    rc_test_write("own.json", "abc");
    ck_assert_str_eq(find("a.png").path, "rigcal-picks.json");
    rc_test_write("own.json", "edited since");
    ck_assert_ptr_null(find("a.png").path);
    ASSERT_CONTAINS(find("a.png").note, "own.json was written after");
}
END_TEST

RC_SUITE(regions_download, regions_made_for_another_picture_are_refused,
         the_newest_entry_for_a_picture_wins_whatever_its_file_is_called,
         a_download_replaces_only_the_file_that_the_page_knew)
