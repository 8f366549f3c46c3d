#include "support/support.h"

#include "os/pipeline.h"
#include <omp.h>
#include <stdatomic.h>
#include <time.h>

enum { COUNT = 300 };

typedef struct {
    size_t bad_take, bad_delivery, delivered;
} counting;

static atomic_int held;

static rc_status take(void *context, void *item, size_t index, bool *more, rc_error *error)
{
    *(size_t *)item = index;
    *more = index < COUNT;
    return index == ((counting *)context)->bad_take ? rc_fail(error, RC_ERR_IO, "bad take") : RC_OK;
}

static void work(void *context, void *item)
{
    (void)context;
    held++;
    if (*(size_t *)item % 50 == 0) /* long enough for the others to fill every slot */
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static rc_status deliver(void *context, void *item, rc_error *error)
{
    counting *count = context;
    if (*(size_t *)item != count->delivered++)
        return rc_fail(error, RC_ERR_DATA, "out of order");
    return *(size_t *)item == count->bad_delivery ? rc_fail(error, RC_ERR_IO, "bad delivery") : RC_OK;
}

static void release(void *item)
{
    (void)item;
    held--;
}

static rc_status run(counting *count)
{
    omp_set_num_threads(5);
    return rc_pipeline_run(&(rc_pipeline){take, work, deliver, release, sizeof(size_t), count}, &err);
}

START_TEST(items_arrive_in_order)
{
    counting count = {SIZE_MAX, SIZE_MAX, 0};
    ASSERT_OK(run(&count));
    ck_assert_uint_eq(count.delivered, COUNT);
}
END_TEST

START_TEST(items_before_a_failed_take_are_delivered)
{
    counting count = {105, SIZE_MAX, 0};
    ASSERT_FAILS(run(&count), "bad take");
    ck_assert_uint_eq(count.delivered, 105);
}
END_TEST

START_TEST(items_after_a_failed_delivery_are_only_released)
{
    counting count = {SIZE_MAX, 100, 0};
    ASSERT_FAILS(run(&count), "bad delivery");
    ck_assert_uint_eq(count.delivered, 101);
    ck_assert_int_eq(held, 0);
}
END_TEST

RC_SUITE(pipeline, items_arrive_in_order, items_before_a_failed_take_are_delivered,
         items_after_a_failed_delivery_are_only_released)
