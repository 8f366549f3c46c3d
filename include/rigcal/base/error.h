/* How the library reports failure: a status, and a message that says what to fix. */
#pragma once

typedef enum {
    RC_OK = 0,
    RC_ERR_USAGE,  /* a setting is missing, unknown or out of range */
    RC_ERR_IO,     /* a file cannot be read or written */
    RC_ERR_FORMAT, /* a file is not what it should be */
    RC_ERR_DATA,   /* the files are sound, but cannot answer the question */
    RC_ERR_LIMIT,  /* past a limit in limits.h */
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
