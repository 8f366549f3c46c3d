#include "support/support.h"

#include <rigcal/arena.h>
#include <stdalign.h>
#include <stdint.h>

START_TEST(room_is_zeroed_and_aligned_for_any_type)
{
    rc_arena arena = {0};
    for (size_t size = 0; size < 100; size++) {
        char *room = rc_arena_alloc(&arena, size, 1);
        ck_assert_ptr_nonnull(room);
        ck_assert_uint_eq((uintptr_t)room % alignof(max_align_t), 0);
        ck_assert_mem_eq(room, (char[100]){0}, size);
        memset(room, 1, size);
    }
    rc_arena_free(&arena);
    ck_assert_ptr_null(arena.blocks);
}

static rc_status allocate(rc_arena *arena, size_t count)
{
    double *items;
    RC_ALLOC(items, arena, count, &err);
    return RC_OK;
}

START_TEST(a_size_that_wraps_around_is_out_of_memory)
{
    rc_arena arena = {0};
    ASSERT_FAILS(allocate(&arena, SIZE_MAX / sizeof(double) + 2), "out of memory");
    ck_assert_ptr_null(arena.blocks);
}

START_TEST(formatted_text_has_no_length_limit)
{
    rc_arena arena = {0};
    const char *text = rc_arena_printf(&arena, "%100000d!", 7);
    ck_assert_str_eq(text + 99999, "7!");
    rc_arena_free(&arena);
}

/* A lost block shows under LeakSanitizer. */
START_TEST(threads_may_share_an_arena)
{
    rc_arena arena = {0};
    static char *texts[2000];
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < 2000; i++)
        texts[i] = rc_arena_printf(&arena, "%c", 'a' + i % 26);
    int intact = 0;
    for (int i = 0; i < 2000; i++)
        intact += texts[i][0] == 'a' + i % 26;
    ck_assert_int_eq(intact, 2000);
    memset((void *)texts, 0, sizeof texts);
    rc_arena_free(&arena);
}

RC_SUITE(arena, room_is_zeroed_and_aligned_for_any_type, a_size_that_wraps_around_is_out_of_memory,
         formatted_text_has_no_length_limit, threads_may_share_an_arena)
