/* Allocations that end together. A zeroed rc_arena is empty and ready; threads may share one. */
#pragma once

#include <rigcal/error.h>
#include <stddef.h>

typedef struct {
    struct rc_arena_block *blocks;
} rc_arena;

/* Zeroed room for `count` items, or NULL when memory runs out. A count of 0 succeeds. */
void *rc_arena_alloc(rc_arena *arena, size_t count, size_t size) __attribute__((malloc));
/* A formatted string in the arena, or NULL when memory runs out. */
char *rc_arena_printf(rc_arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Releases every allocation and leaves the arena empty. */
void rc_arena_free(rc_arena *arena);

/* Points `pointer` at `count` zeroed items, or returns RC_ERR_MEMORY from the calling function. */
#define RC_ALLOC(pointer, arena, count, err)                                                                 \
    do {                                                                                                     \
        (pointer) = rc_arena_alloc(arena, (size_t)(count), sizeof(__typeof__(*(pointer))));                  \
        if (!(pointer))                                                                                      \
            return rc_fail_memory(err);                                                                      \
    } while (0)
