#include <rigcal/arena.h>

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* One heap block for each allocation, so that the sanitizers still see every overrun. */
struct rc_arena_block {
    struct rc_arena_block *next;
    max_align_t items[];
};

/* A fresh page that is read before it is written faults twice, and the second fault interrupts every other
 * thread. Sums into zeroed images do just that. The largest blocks are left alone, since they may be mostly
 * unused. */
static void claim_pages(struct rc_arena_block *block, size_t size)
{
    enum { PAGE_SIZE = 4096, MOST_CLAIMED = 16 << 20 };
    volatile char *bytes = (char *)block->items;
    for (size_t at = 0; size <= MOST_CLAIMED && at < size; at += PAGE_SIZE)
        bytes[at] = 0;
}

void *rc_arena_alloc(rc_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 4 / size)
        return NULL;
    struct rc_arena_block *block = calloc(1, sizeof *block + count * size);
    if (!block)
        return NULL;
    claim_pages(block, count * size);
#pragma omp critical(rc_arena)
    {
        block->next = arena->blocks;
        arena->blocks = block;
    }
    return block->items;
}

char *rc_arena_printf(rc_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : rc_arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void rc_arena_free(rc_arena *arena)
{
    /* The arena may itself live in one of its blocks. */
    struct rc_arena_block *block = arena->blocks;
    arena->blocks = NULL;
    while (block) {
        struct rc_arena_block *next = block->next;
        free(block);
        block = next;
    }
}
