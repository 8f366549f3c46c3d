/* Runs every suite. The Makefile writes suites.inc from the names of the test_*.c files. */
#include <check.h>
#include <stddef.h>

#define X(name) Suite *rc_suite_##name(void);
#include "suites.inc"
#undef X

int main(void)
{
    SRunner *runner = srunner_create(NULL);
#define X(name) srunner_add_suite(runner, rc_suite_##name());
#include "suites.inc" // NOLINT(readability-duplicate-include)
#undef X
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner), ran = srunner_ntests_run(runner);
    srunner_free(runner);
    return failed > 0 || ran == 0;
}
