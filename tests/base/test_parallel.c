#include "support/support.h"

#include "base/parallel.h"
#include <omp.h>
#include <time.h>

static rc_status count_visit(void *visits, size_t index, rc_error *error)
{
    (void)error;
    ((char *)visits)[index]++;
    return RC_OK;
}

START_TEST(every_task_runs_once)
{
    omp_set_num_threads(4);
    char visits[1001] = {0};
    ASSERT_OK(rc_parallel_for(0, count_visit, visits, &err));
    ASSERT_OK(rc_parallel_for(1000, count_visit, visits, &err));
    ck_assert_uint_eq(strspn(visits, "\1"), 1000);
}

static rc_status fail_from_five(void *context, size_t index, rc_error *error)
{
    (void)context;
    if (index == 5) /* lets the later ones fail first */
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return index < 5 ? RC_OK : rc_fail(error, index == 5 ? RC_ERR_DATA : RC_ERR_IO, "task %zu", index);
}

START_TEST(the_lowest_failure_is_reported_even_when_it_comes_last)
{
    omp_set_num_threads(4);
    ck_assert_int_eq(rc_parallel_for(100, fail_from_five, NULL, &err), RC_ERR_DATA);
    ck_assert_str_eq(err.message, "task 5");
}

RC_SUITE(parallel, every_task_runs_once, the_lowest_failure_is_reported_even_when_it_comes_last)
