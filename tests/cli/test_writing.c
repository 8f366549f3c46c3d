/* What every command that writes leaves behind when writing goes wrong. */
#include "support/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GAME "s/face/game.png"
#define STUDIO "s/face/studio/creator-all.png"
#define FRAMES " --game " GAME " --studio " STUDIO " --lut neutral --regions s/face/regions.json"
#define SMALL " --captures 1 --size 480x270 --studio-size 330x216 --samples 1 --lut neutral --yaws -10,0,10"

typedef struct {
    const char *arguments; /* all but the last */
    const char *target;    /* the last, in the folder "out" */
    const char *input;     /* one that could be given as the target, or NULL */
} writer;

static const writer writers[] = {
    {"fit s -o", "out/old.json", "s/session.json"},
    {"fit s -o", "out/old.ts", NULL},
    {"fit s --update", "out/studio.ts", NULL},
    {"fit s --update out/studio.ts --report", "out/old.html", NULL},
    {"strength --rig street street/creator-all.png --update", "out/strengths.json", NULL},
    {"pair" FRAMES " --json", "out/old.json", "s/face/regions.json"},
    {"pair" FRAMES " --overlay", "out/old.png", STUDIO},
    {"check" FRAMES " --overlay", "out/old.png", GAME},
    {"patches " GAME " --overlay", "out/old.png", GAME},
    {"pick s -o", "out/old.html", NULL},
    {"init --lut neutral --rendered-with shipped", "out", NULL},
    {"lut convert lut.cube -o", "out/old.cube", "lut.cube"},
    {"lut apply --lut neutral " GAME " -o", "out/old.png", GAME},
    {"lut invert --lut neutral " GAME " -o", "out/old.exr", NULL},
    {"rig import sector.json -o", "out/old.json", "sector.json"},
    {"render --size 64x64 -o", "out", NULL},
    {"synth" SMALL " -o", "out/new", NULL},
};

static void prepare(void)
{
    rc_test_output("rigcal synth -o s --orbited --boxes" SMALL
                   " && cp \"$RIGCAL_SOURCE\"/tests/fuzz/samples/{lut.cube,sector.json} .\n"
                   "mkdir out && cp -r s/face out/shot && cp "
                   "\"$RIGCAL_SOURCE/tests/fuzz/samples/calibration.ts\" out/studio.ts\n"
                   "cp \"$RIGCAL_SOURCE/tests/fuzz/samples/strengths.json\" out\n"
                   "rigcal render --rig street --quality enhanced --size 96x64 -o street\n"
                   "for type in json ts png html cube exr; do echo old >out/old.$type; done");
}

/* Every folder, and the name and checksum of every file. */
static const char *contents(void)
{
    return rc_test_output("find . -type d -print -o -type f -exec cksum {} + | sort");
}

/* Each writer, run through `wrapper`, fails with `cause` and changes no file. */
static void assert_all_fail_cleanly(const char *wrapper, const char *cause)
{
    const char *before = contents();
    for (const writer *w = writers; w < writers + RC_COUNT(writers); w++) {
        /* The messages go through a pipe, which no limit on files affects. */
        const rc_test_run run = rc_test_shell("(%s \"$RIGCAL\" %s %s) 2>&1 >/dev/null | cat >&2", wrapper,
                                              w->arguments, w->target);
        ck_assert_msg(run.exit_code == 2 && strstr(run.errors, cause), "%s: exit %d: %s", w->arguments,
                      run.exit_code, run.errors);
        ck_assert_msg(strcmp(contents(), before) == 0, "%s changed a file", w->arguments);
    }
}

/* A limit on the size of files fails a write partway, as a full disk does, and needs no privileges. */
START_TEST(a_full_disk_changes_no_file)
{
    prepare();
    assert_all_fail_cleanly("prlimit --fsize=50", "File too large");
}

START_TEST(an_unwritable_folder_changes_no_file)
{
    prepare();
    rc_test_output("chmod a-w out");
    /* Root may write anywhere, until it gives that right up. */
    assert_all_fail_cleanly(geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"
                                           : "",
                            "Permission denied");
    rc_test_output("chmod u+w out");
}

START_TEST(a_failed_render_does_not_mix_its_frames_with_earlier_ones)
{
    rc_test_output("rigcal render --size 64x64 --solo -o out && mkdir out/creator-yaw10.png");
    const char *before = contents();
    rc_test_refused(rc_test_shell("rigcal render --size 64x64 --solo --yaw 30 --yaws 10 -o out"),
                    "creator-yaw10.png: cannot write");
    ck_assert_str_eq(contents(), before);
}

START_TEST(no_command_overwrites_its_input)
{
    prepare();
    const char *before = contents();
    for (const writer *w = writers; w < writers + RC_COUNT(writers); w++)
        if (w->input) {
            const rc_test_run run = rc_test_shell("rigcal %s ./%s >/dev/null", w->arguments, w->input);
            rc_test_refused(run, "is an input of this run");
        }
    rc_test_refused(rc_test_shell("rigcal fit s -o out/studio.ts"), "--update");
    ck_assert_str_eq(contents(), before);
}

START_TEST(an_overlay_does_not_replace_a_later_frame)
{
    rc_test_output(
        "mkdir ov && cp \"$RIGCAL_SOURCE/tests/fuzz/samples/frame.png\" g.png && cp g.png ov/0001-g.png\n"
        "ln ov/0001-g.png hard.png && ln -s ov/0001-g.png soft.png");
    const char *before = contents();
    for (const char *const *name = (const char *[]){"ov/0001-g.png", "hard.png", "soft.png", NULL}; *name;
         name++) {
        rc_test_refused(rc_test_shell("rigcal patches --overlay ov g.png %s", *name),
                        "0001-g.png: is an input");
        /* From a list, the frame is not known until after the overlay is drawn. */
        rc_test_refused(
            rc_test_shell("printf 'g.png\\n%s\\n' | rigcal patches --overlay ov --threads 1 >/dev/null",
                          *name),
            "0001-g.png: is an input");
    }
    ck_assert_str_eq(contents(), before);
}

START_TEST(two_outputs_cannot_be_one_file)
{
    prepare();
    rc_test_output("ln -s out linked");
    const char *before = contents();
    rc_test_refused(rc_test_shell("rigcal pair" FRAMES " --json out/a.png --overlay linked/a.png"),
                    "two outputs");
    rc_test_refused(rc_test_shell("rigcal lut invert --lut neutral " GAME " -o new.png --flags ./new.png"),
                    "new.png");
    ck_assert_str_eq(contents(), before);
}

START_TEST(two_outputs_cannot_be_a_file_and_a_link_to_it)
{
    prepare();
    rc_test_output("ln -s old.png out/link.json");
    rc_test_refused(rc_test_shell("rigcal pair" FRAMES " --json out/link.json --overlay out/old.png"),
                    "two outputs");
    ck_assert_str_eq(rc_test_read("out/old.png", NULL), "old\n");
}

START_TEST(synth_does_not_clear_away_its_input)
{
    prepare();
    rc_test_output("cp \"$RIGCAL_SOURCE/rigs/female.json\" s/face/run.json");
    const char *before = contents();
    rc_test_refused(rc_test_shell("rigcal synth" SMALL " --rig s/face/run.json --force -o s"),
                    "run.json: is an input");
    ck_assert_str_eq(contents(), before);
}

static int closed_pipe(void)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    signal(SIGPIPE, SIG_DFL);
    return ends[1];
}

START_TEST(a_closed_pipe_changes_no_file)
{
    prepare();
    const int closed = closed_pipe();
    const int expected = getenv("RIGCAL_EXE") ? 2 : 128 + SIGPIPE; /* Windows has no such signal */
    const char *before = contents();
    for (const writer *w = writers; w < writers + RC_COUNT(writers); w++) {
        const rc_test_run run = rc_test_shell("rigcal %s %s >&%d", w->arguments, w->target, closed);
        ck_assert_msg(run.exit_code == expected, "%s: exit %d: %s", w->arguments, run.exit_code, run.errors);
    }
    ck_assert_str_eq(contents(), before);
}

START_TEST(results_that_cannot_be_printed_change_no_file)
{
    prepare();
    const char *before = contents();
    for (const writer *w = writers; w < writers + RC_COUNT(writers); w++)
        rc_test_refused(rc_test_shell("rigcal %s %s >/dev/full", w->arguments, w->target),
                        "cannot write the results");
    rc_test_refused(rc_test_shell("rigcal synth" SMALL " --seed 2 --force -o s >/dev/full"), "cannot write");
    ck_assert_str_eq(contents(), before);
    rc_test_refused(rc_test_shell("rigcal rig >/dev/full"), "cannot write the results: No space left");
}

RC_SUITE(writing, a_full_disk_changes_no_file, an_unwritable_folder_changes_no_file,
         a_failed_render_does_not_mix_its_frames_with_earlier_ones, no_command_overwrites_its_input,
         a_closed_pipe_changes_no_file, results_that_cannot_be_printed_change_no_file,
         an_overlay_does_not_replace_a_later_frame, two_outputs_cannot_be_one_file,
         two_outputs_cannot_be_a_file_and_a_link_to_it, synth_does_not_clear_away_its_input)
