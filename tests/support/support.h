/* What every suite uses. Each test runs in a process and an empty working folder of its own. */
#pragma once

#include <check.h>
#include <cjson/cJSON.h>
#include <rigcal/error.h>
#include <rigcal/geometry.h>
#include <stddef.h>
#include <string.h>

/* Ends tests/<folder>/test_<name>.c:  RC_SUITE(name, first_test, second_test) */
#define RC_SUITE(name, ...)                                                                                  \
    Suite *rc_suite_##name(void);                                                                            \
    Suite *rc_suite_##name(void)                                                                             \
    {                                                                                                        \
        return rc_test_suite(#name, (const TTest *const[]){__VA_ARGS__, NULL});                              \
    }
Suite *rc_test_suite(const char *name, const TTest *const *tests);

/* The error that tests pass to the library. */
extern rc_error err;
#define ASSERT_OK(call) ck_assert_msg((call) == RC_OK, "%s: %s", #call, err.message)
#define ASSERT_FAILS(call, words)                                                                            \
    do {                                                                                                     \
        ck_assert_msg((call) != RC_OK, "%s succeeded", #call);                                               \
        ASSERT_CONTAINS(err.message, words);                                                                 \
    } while (0)
#define ASSERT_CONTAINS(text, words)                                                                         \
    ck_assert_msg(strstr(text, words), "\"%s\" is not in: %.1500s", words, text)
/* Within `fraction` of the expected value. */
#define ASSERT_CLOSE(value, expected, fraction)                                                              \
    ck_assert_double_eq_tol(value, expected, fabs((double)(expected)) * (fraction))

void rc_test_write(const char *path, const char *text);
void rc_test_write_bytes(const char *path, const void *bytes, size_t size);
/* The whole file, with a terminator; `size` may be NULL. What these helpers return lasts until the test ends.
 */
char *rc_test_read(const char *path, size_t *size);
/* A path in the source tree. */
const char *rc_test_source(const char *path);

typedef struct {
    int exit_code;
    const char *out, *errors;
} rc_test_run;

/* Runs a bash command line in which `rigcal` is the program under test and $RIGCAL_SOURCE the source tree. */
rc_test_run rc_test_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Runs one that must succeed, and returns its output. */
#define rc_test_output(...) rc_test_succeeded(rc_test_shell(__VA_ARGS__))
const char *rc_test_succeeded(rc_test_run run);
/* The run ended with exit 2, printed no results, and its message holds `words`. */
void rc_test_refused(rc_test_run run, const char *words);

const cJSON *rc_test_json(const char *text);
/* By a path such as "lights/0/name"; NULL when there is nothing there. */
const cJSON *rc_test_item(const cJSON *json, const char *path);
/* These two fail the test when the value is absent or of another type. */
double rc_test_number(const cJSON *json, const char *path);
const char *rc_test_string(const cJSON *json, const char *path);
