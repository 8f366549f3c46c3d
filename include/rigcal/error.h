/* Failure: what the library refuses, how it says so, and what a failed run may not do to files. */
#pragma once

#include <stddef.h>

/* ---- The most that rigcal takes. Readers refuse more before they allocate for it. */

enum {
    RC_MAX_IMAGE_SIDE = 16384,
    RC_MAX_LUT_EDGE = 256,
    RC_MAX_JSON_BYTES = 256 << 20,
    RC_MAX_LIGHTS = 64,
    RC_MAX_CAPTURES = 256,
    RC_MAX_BOXES = 10000,
    RC_MAX_TRIANGLES = 5000000,
    RC_NAME_SIZE = 96,  /* bytes in the name of a light, region or capture, with its terminator */
    RC_PATH_SIZE = 4096 /* bytes in a path, with its terminator */
};

/* ---- How the library reports failure: a status, and a message that says what to fix. */

typedef enum {
    RC_OK = 0,
    RC_ERR_USAGE,  /* a setting is missing, unknown or out of range */
    RC_ERR_IO,     /* a file cannot be read or written */
    RC_ERR_FORMAT, /* a file is not what it should be */
    RC_ERR_DATA,   /* the files are sound, but cannot answer the question */
    RC_ERR_LIMIT,  /* past one of the limits above */
    RC_ERR_MEMORY
} rc_status;

typedef struct {
    char message[1536]; /* "file: place: cause", with no final newline */
} rc_error;

void rc_error_set(rc_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts "<context>: " before the message that is already there. */
void rc_error_prefix(rc_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Both evaluate to a status. They are macros so that static analysis sees which one. */
#define rc_fail(err, status, ...) (rc_error_set(err, __VA_ARGS__), (rc_status)(status))
#define rc_fail_memory(err) rc_fail(err, RC_ERR_MEMORY, "out of memory")

/* Returns from the calling function when `call` fails. For functions that hold nothing to release. */
#define RC_TRY(call)                                                                                         \
    do {                                                                                                     \
        const rc_status rc_tried = (call);                                                                   \
        if (rc_tried != RC_OK)                                                                               \
            return rc_tried;                                                                                 \
    } while (0)

/* ---- Two guards on files. Each holds for the whole process, from the call on. */

/* The library refuses to replace any file that it has read. */
void rc_file_protect_inputs(void);

/* Ctrl-C, a closed terminal or pipe and a request to terminate remove the temporary files of unfinished
 * outputs before they end the process. A signal that is ignored stays so. */
void rc_output_discard_on_signals(void);

/* ---- How long work reports its progress. */

/* A zeroed one is silent. Calls come from one thread at a time. */
typedef struct {
    void (*report)(const char *what, size_t done, size_t total);
} rc_progress;
