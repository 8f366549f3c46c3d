/* A run's changes to files are made together or not at all, also when it crashes. */
#include "support/support.h"

#include "os/changes.h"
#include "os/crash.h"
#include "os/folder.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void put(FILE *stream, const void *text)
{
    fputs(text, stream);
}

static const char *contents(void)
{
    return rc_test_output("find . -mindepth 1 -not -name '.*tmp' | sort | xargs; cat d/kept");
}

static void change_everything(void)
{
    rc_test_output("mkdir -p d/gone && echo old >d/kept && touch d/gone/gone");
    rc_file_protect_inputs();
    rc_changes_hold();
    ASSERT_OK(rc_folder_clear("d", (const char *[]){"gone", "kept", NULL}, &err));
    ASSERT_OK(rc_folder_save("d", "kept", put, "new\n", &err));
    ASSERT_OK(rc_folder_create("made/deep", &err));
    ASSERT_OK(rc_folder_save("made/deep", "file", put, "", &err));
}

static void assert_unchanged(void)
{
    ck_assert_str_eq(contents(), "./d ./d/gone ./d/gone/gone ./d/kept\nold\n");
    ck_assert_str_eq(rc_test_output("find . -name '.*tmp'"), "");
}

START_TEST(held_changes_are_made_in_order_when_settled)
{
    change_everything();
    ck_assert_str_eq(contents(), "./d ./d/gone ./d/gone/gone ./d/kept ./made ./made/deep\nold\n");
    ASSERT_OK(rc_changes_settle(RC_OK, &err));
    ck_assert_str_eq(contents(), "./d ./d/kept ./made ./made/deep ./made/deep/file\nnew\n");
}

START_TEST(a_failed_run_drops_its_files_removals_and_folders)
{
    change_everything();
    ck_assert_int_eq(rc_changes_settle(RC_ERR_DATA, &err), RC_ERR_DATA);
    assert_unchanged();
}

START_TEST(an_input_that_is_read_after_the_output_was_written_is_spared)
{
    change_everything();
    ASSERT_OK(rc_file_sha256(&(rc_sha256){0}, "d/../d/kept", &err));
    ASSERT_FAILS(rc_changes_settle(RC_OK, &err), "d/kept: is an input of this run");
    assert_unchanged();
}

START_TEST(the_longest_name_can_be_written)
{
    char name[256] = "";
    memset(name, 'n', sizeof name - 1);
    ASSERT_OK(rc_folder_save("", name, put, "text", &err));
    ck_assert_str_eq(rc_test_read(name, NULL), "text");
}

/* The status of a process that meets `number` while it holds an output. */
static int status_after_crash(int number, bool blamed)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(number, SIG_DFL); /* a sanitizer has its own handler */
        rc_changes_hold();
        rc_crash_report_blamed();
        if (freopen("errors", "w", stderr) &&
            (!blamed || rc_folder_save("", "out", put, "", &err) == RC_OK)) {
            rc_crash_blame("%s: damaged", "head.glb");
            if (!blamed)
                rc_crash_unblame();
            raise(number);
        }
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

START_TEST(a_blamed_crash_names_the_file_and_leaves_nothing)
{
    for (const int *number = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGABRT, 0}; *number; number++) {
        const int status = status_after_crash(*number, true);
        ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 2);
        ck_assert_str_eq(rc_test_output("ls -A; cat errors"), "errors\nrigcal: head.glb: damaged\n");
    }
}

START_TEST(any_other_crash_is_not_passed_off_as_bad_input)
{
    const int status = status_after_crash(SIGSEGV, false);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
}

RC_SUITE(changes, held_changes_are_made_in_order_when_settled,
         a_failed_run_drops_its_files_removals_and_folders,
         an_input_that_is_read_after_the_output_was_written_is_spared, the_longest_name_can_be_written,
         a_blamed_crash_names_the_file_and_leaves_nothing, any_other_crash_is_not_passed_off_as_bad_input)
