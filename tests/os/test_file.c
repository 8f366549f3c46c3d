#include "support/support.h"

#include "os/file.h"
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static rc_status save(const char *path, const char *text)
{
    rc_output output;
    RC_TRY(rc_output_open(&output, path, &err));
    fputs(text, output.stream);
    return rc_output_close(&output, 1, RC_OK, &err);
}

START_TEST(a_file_is_read_up_to_its_limit_and_no_further)
{
    rc_test_write("five", "12345");
    rc_bytes bytes;
    ASSERT_OK(rc_file_read(&bytes, "five", 5, &err));
    ck_assert_str_eq(bytes.data, "12345");
    rc_bytes_free(&bytes);
    ASSERT_FAILS(rc_file_read(&bytes, "five", 4, &err), "five: larger than the limit");
    ASSERT_FAILS(rc_file_read(&bytes, "/dev/zero", 1000, &err), "larger than the limit");
}

START_TEST(a_folder_is_not_a_file)
{
    ASSERT_FAILS(rc_file_read(&(rc_bytes){0}, ".", 100, &err), "cannot read: Is a directory");
}

START_TEST(the_hash_is_that_of_fips_180)
{
    rc_test_write("abc", "abc");
    rc_sha256 hash;
    ASSERT_OK(rc_file_sha256(&hash, "abc", &err));
    ck_assert_str_eq(hash.hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

START_TEST(the_old_file_stays_until_the_new_one_is_whole)
{
    rc_test_write("out", "old");
    rc_output output;
    ASSERT_OK(rc_output_open(&output, "out", &err));
    fputs("new", output.stream);
    fflush(output.stream);
    ck_assert_str_eq(rc_test_read("out", NULL), "old");
    ASSERT_OK(rc_output_close(&output, 1, RC_OK, &err));
    ck_assert_str_eq(rc_test_output("ls -A; cat out"), "out\nnew");
}

START_TEST(outputs_are_discarded_together_when_one_meets_a_full_disk)
{
    rc_output outputs[3] = {0};
    ASSERT_OK(rc_output_open(&outputs[0], "out", &err));
    ASSERT_OK(rc_output_open(&outputs[2], "/dev/full", &err));
    fputs("text", outputs[2].stream);
    ASSERT_FAILS(rc_output_close(outputs, 3, RC_OK, &err), "/dev/full: cannot write: No space left");
    ck_assert_str_eq(rc_test_output("ls -A"), "");
}

START_TEST(one_name_cannot_take_two_outputs)
{
    rc_test_output("ln -s . here");
    rc_output output;
    ASSERT_OK(rc_output_open(&output, "out", &err));
    for (const char *const *name = (const char *[]){"out", "./out", "here/out", NULL}; *name; name++)
        ASSERT_FAILS(save(*name, "second"), "named for two outputs");
    ASSERT_FAILS(rc_output_close(&output, 1, RC_ERR_USAGE, &err), "named for two outputs");
    ck_assert_str_eq(rc_test_output("ls -A"), "here\n");
}

START_TEST(an_input_is_protected_under_each_of_its_names)
{
    rc_test_output("echo kept >in && ln in hard && ln -s in soft");
    rc_file_protect_inputs();
    ASSERT_OK(rc_file_sha256(&(rc_sha256){0}, "in", &err));
    for (const char *const *name = (const char *[]){"in", "./in", "hard", "soft", NULL}; *name; name++)
        ASSERT_FAILS(save(*name, "lost"), "is an input of this run");
}

START_TEST(standard_output_keeps_what_it_holds)
{
    rc_test_write("log", "earlier, ");
    ck_assert_ptr_nonnull(freopen("log", "a", stdout));
    ASSERT_OK(save("/dev/stdout", "later"));
    ck_assert_str_eq(rc_test_read("log", NULL), "earlier, later");
}

START_TEST(a_read_only_file_is_left_alone)
{
    rc_test_output("echo kept >out && chmod 444 out && chmod 777 . && chmod 755 ..");
    const bool is_root = getuid() == 0;                     /* who may write anything */
    ck_assert(!is_root || setreuid(65534, (uid_t)-1) == 0); /* access() asks about the real user */
    ASSERT_FAILS(save("out", "lost"), "Permission denied");
    ck_assert(!is_root || setreuid(0, (uid_t)-1) == 0);
}

static void end_in_mid_write(int number)
{
    rc_test_write("out", "old");
    const pid_t child = fork();
    if (child == 0) {
        signal(number, SIG_DFL);
        rc_output_discard_on_signals();
        rc_output output;
        if (rc_output_open_in_place(&output, "out", &err) == RC_OK && fputs("half", output.stream) >= 0 &&
            fflush(output.stream) == 0)
            raise(number);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == number);
}

START_TEST(an_interruption_in_mid_write_leaves_no_trace)
{
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGPIPE, 0}; *number; number++) {
        end_in_mid_write(*number);
        ck_assert_str_eq(rc_test_output("ls -A; cat out"), "out\nold");
    }
}

START_TEST(a_kill_in_mid_write_leaves_the_old_file)
{
    end_in_mid_write(SIGKILL);
    ck_assert_str_eq(rc_test_output("ls; cat out"), "out\nold");
}

RC_SUITE(file, a_file_is_read_up_to_its_limit_and_no_further, a_folder_is_not_a_file,
         the_hash_is_that_of_fips_180, the_old_file_stays_until_the_new_one_is_whole,
         outputs_are_discarded_together_when_one_meets_a_full_disk, one_name_cannot_take_two_outputs,
         an_input_is_protected_under_each_of_its_names, standard_output_keeps_what_it_holds,
         a_read_only_file_is_left_alone, an_interruption_in_mid_write_leaves_no_trace,
         a_kill_in_mid_write_leaves_the_old_file)
