/* The inverses of the 8-bit colours met so far, shared by all threads without a lock. Colours are kept in
 * bricks of 4 x 4 x 4, handed out as they are needed, so a picture touches few pages. An entry is written
 * once, and what is written depends on the colour alone. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

/* 32 MB of address space, which holds the colours of several grainy frames. Later ones are not kept. */
enum { RC_MEMO_BRICKS = 1 << 15, RC_MEMO_CLAIMED = 0x100, RC_MEMO_READY = 0x200 };

typedef struct {
    float scene[3];
    atomic_uint state; /* 0, then RC_MEMO_CLAIMED, then RC_MEMO_READY with the flags in the low byte */
} rc_memo_entry;

/* All zero is empty. */
typedef struct rc_memo {
    _Atomic uint16_t brick_of[64 * 64 * 64]; /* 0, a brick that stays empty, until one is handed out */
    rc_memo_entry entries[RC_MEMO_BRICKS][64];
    atomic_uint bricks_used;
} rc_memo;

/* A colour is red | green << 8 | blue << 16. */
static inline uint32_t rc_memo_brick_index(uint32_t colour)
{
    return (colour >> 2 & 0x3f) | (colour >> 4 & 0xfc0) | (colour >> 6 & 0x3f000);
}

/* The product gathers the low two bits of each channel into its top six. */
static inline uint32_t rc_memo_entry_index(uint32_t colour)
{
    return (colour & 0x030303) * 0x04104000U >> 26;
}

static inline rc_memo_entry *rc_memo_find(rc_memo *memo, uint32_t colour)
{
    const unsigned brick =
        atomic_load_explicit(&memo->brick_of[rc_memo_brick_index(colour)], memory_order_relaxed);
    return &memo->entries[brick][rc_memo_entry_index(colour)];
}

static inline void rc_memo_keep(rc_memo *memo, uint32_t colour, const float scene[3], unsigned flags)
{
    _Atomic uint16_t *slot = &memo->brick_of[rc_memo_brick_index(colour)];
    if (!atomic_load(slot)) {
        if (atomic_load(&memo->bricks_used) >= RC_MEMO_BRICKS)
            return;
        const unsigned brick = atomic_fetch_add(&memo->bricks_used, 1) + 1;
        if (brick >= RC_MEMO_BRICKS)
            return;
        uint16_t none = 0; /* if another thread is first, its brick serves and this one is left over */
        atomic_compare_exchange_strong(slot, &none, (uint16_t)brick);
    }
    rc_memo_entry *entry = rc_memo_find(memo, colour);
    unsigned empty = 0;
    if (atomic_compare_exchange_strong(&entry->state, &empty, RC_MEMO_CLAIMED)) {
        memcpy(entry->scene, scene, sizeof entry->scene);
        atomic_store_explicit(&entry->state, RC_MEMO_READY | flags, memory_order_release);
    }
}
