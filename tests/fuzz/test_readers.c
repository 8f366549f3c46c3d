#include "support/readers.h"
#include "support/support.h"

#include "os/path.h"
#include <ctype.h>
#include <stdio.h>

static const char *read_source(const char *folder, const char *name, size_t *size)
{
    char path[256];
    snprintf(path, sizeof path, "tests/fuzz/%s/%s", folder, name);
    return rc_test_read(rc_test_source(path), size);
}

START_TEST(every_sample_is_valid)
{
    for (const rc_test_reader *reader = rc_test_readers; reader->name; reader++) {
        size_t size;
        const char *bytes = read_source("samples", reader->sample, &size);
        ASSERT_OK(rc_test_feed(reader, bytes, size, &err));
    }
}

START_TEST(every_truncation_is_refused_by_name_unless_the_format_marks_no_end)
{
    for (const rc_test_reader *reader = rc_test_readers; reader->name; reader++) {
        size_t size;
        const char *bytes = read_source("samples", reader->sample, &size);
        while (isspace((unsigned char)bytes[size - 1]))
            size--;
        while (size--) {
            const bool taken = rc_test_feed(reader, bytes, size, &err) == RC_OK;
            if (taken ? !reader->open_ended : !strstr(err.message, reader->sample))
                ck_abort_msg("%s cut to %zu bytes: %s", reader->sample, size, taken ? "taken" : err.message);
        }
    }
}

/* Each file in tests/fuzz/finds, named <reader>-<what it is>, once broke that reader. */
START_TEST(what_fuzzing_found_is_refused)
{
    rc_arena arena = {0};
    rc_listing finds;
    ASSERT_OK(rc_folder_list(&finds, &arena, rc_test_source("tests/fuzz/finds"), &err));
    for (const char **name = finds.names; *name; name++) {
        const rc_test_reader *reader = rc_test_readers;
        while (reader->name && strncmp(*name, reader->name, strlen(reader->name)) != 0)
            reader++;
        ck_assert_msg(reader->name, "%s names no reader", *name);
        size_t size;
        const char *bytes = read_source("finds", *name, &size);
        ck_assert_msg(rc_test_feed(reader, bytes, size, &err) != RC_OK, "%s was taken", *name);
    }
    rc_arena_free(&arena);
}

RC_SUITE(readers, every_sample_is_valid, every_truncation_is_refused_by_name_unless_the_format_marks_no_end,
         what_fuzzing_found_is_refused)
