#include "support/support.h"

#include "os/file.h"
#include "os/path.h"

static const char *resolved(const char *folder, const char *path)
{
    static rc_path out;
    ASSERT_OK(rc_path_resolve(&out, folder, path, &err));
    return out.text;
}

START_TEST(backslashes_and_case_are_read_as_on_windows)
{
    rc_test_output("mkdir -p 'My Shots/Café' && touch 'My Shots/Café/Game 1.PNG'");
    ck_assert_str_eq(resolved(NULL, "my shots\\café\\game 1.png"), "My Shots/Café/Game 1.PNG");
    ck_assert_str_eq(resolved("My Shots/Café", "..\\CAFé\\Game 1.PNG"), "My Shots/Café/../Café/Game 1.PNG");
}

START_TEST(a_path_that_exists_as_written_wins)
{
    rc_test_output("mkdir a && touch a/b 'a\\b' game.png Game.png");
    ck_assert_str_eq(resolved(NULL, "a\\b"), "a\\b");
    ck_assert_str_eq(resolved(NULL, "Game.png"), "Game.png");
}

START_TEST(no_choice_is_made_between_two_spellings)
{
    rc_test_output("touch game.png Game.png");
    ck_assert(!rc_path_exists(resolved(NULL, "GAME.png")));
}

START_TEST(absolute_paths_and_drives_ignore_the_folder)
{
    ck_assert_str_eq(resolved("session", "Q:\\Users\\V\\a.png"), "/mnt/q/Users/V/a.png");
    ck_assert_str_eq(resolved("session", "/absent/a.png"), "/absent/a.png");
}

START_TEST(a_path_that_is_too_long_is_refused_and_not_cut)
{
    char name[RC_PATH_SIZE] = "";
    memset(name, 'a', sizeof name - 1);
    ASSERT_FAILS(rc_path_resolve(&(rc_path){0}, "folder", name, &err), "longer than 4095 bytes");
}

START_TEST(a_path_splits_at_its_last_slash)
{
    static const char *const cases[][3] = {{"a/b/c", "a/b", "c"}, {"c", "", "c"}, {"/c", "/", "c"}};
    for (size_t i = 0; i < RC_COUNT(cases); i++) {
        const rc_path folder = rc_path_folder(cases[i][0]);
        ck_assert_str_eq(folder.text, cases[i][1]);
        ck_assert_str_eq(rc_path_name(cases[i][0]), cases[i][2]);
    }
}

START_TEST(the_way_between_folders_compares_whole_names)
{
    rc_test_output("mkdir -p face/studio face2 && touch face2/a.png");
    rc_path way;
    ASSERT_OK(rc_path_between(&way, "face/studio", "face2/a.png", &err));
    ck_assert_str_eq(way.text, "../../face2/a.png");
}

START_TEST(folders_are_made_with_their_parents_but_not_over_a_file)
{
    ASSERT_OK(rc_folder_create("a b/é/", &err));
    ASSERT_OK(rc_folder_create("a b/é", &err));
    rc_test_write("a b/é/file", "");
    ASSERT_FAILS(rc_folder_create("a b/é/file/c", &err), "a b/é/file: cannot make the folder");
}

START_TEST(a_windows_path_does_not_become_the_name_of_an_output)
{
    ASSERT_FAILS(rc_folder_create("Q:\\shots", &err), "write /mnt/q/shots");
    ASSERT_FAILS(rc_folder_create("Q:/shots", &err), "write /mnt/q/shots");
    ASSERT_FAILS(rc_output_open(&(rc_output){0}, "out\\a.png", &err), "write out/a.png");
    ck_assert_str_eq(rc_test_output("ls -A"), "");
}

START_TEST(a_listing_is_sorted_by_bytes_and_has_no_hidden_files)
{
    rc_test_output("touch b B é .hidden");
    rc_arena arena = {0};
    rc_listing listing;
    ASSERT_OK(rc_folder_list(&listing, &arena, "", &err));
    ck_assert_uint_eq(listing.count, 3);
    ck_assert_str_eq(rc_arena_printf(&arena, "%s%s%s", listing.names[0], listing.names[1], listing.names[2]),
                     "Bbé");
    rc_arena_free(&arena);
}

RC_SUITE(path, backslashes_and_case_are_read_as_on_windows, a_path_that_exists_as_written_wins,
         no_choice_is_made_between_two_spellings, absolute_paths_and_drives_ignore_the_folder,
         a_path_that_is_too_long_is_refused_and_not_cut, a_path_splits_at_its_last_slash,
         the_way_between_folders_compares_whole_names,
         folders_are_made_with_their_parents_but_not_over_a_file,
         a_windows_path_does_not_become_the_name_of_an_output,
         a_listing_is_sorted_by_bytes_and_has_no_hidden_files)
