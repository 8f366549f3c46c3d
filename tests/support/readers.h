/* Every reader of a file, for the fuzzer and for the tests that feed readers damaged files. */
#pragma once

#include <rigcal/arena.h>
#include <stdbool.h>

typedef struct {
    const char *name;   /* of its fuzzing target and its finds in tests/fuzz/finds; no part of another name */
    const char *sample; /* a valid file in tests/fuzz/samples; what is read takes this name too */
    /* Reads `path` in the working folder, where it may write other files. Aborts on a wrong result. */
    rc_status (*read)(const char *path, rc_arena *arena, rc_error *err);
    bool open_ended; /* the format needs no mark at its end, so a part of a file can be valid */
} rc_test_reader;

/* Rows with one name are neighbours. Ends with a zeroed row. */
extern const rc_test_reader rc_test_readers[];

/* Writes the bytes to the working folder and reads them. Aborts if a failure has no message. */
rc_status rc_test_feed(const rc_test_reader *reader, const void *bytes, size_t size, rc_error *err);
