/* The inverses of the 8-bit colours met so far, shared by all threads without a lock. Light is kept in the
 * order in which it was met, and found through bricks of 4 x 4 x 4 colours that are handed out as they are
 * needed, so a picture touches few pages. What is kept depends on the colour alone. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

/* 32 MB of address space, which holds the colours of several grainy frames. Later ones are not kept. */
enum { RC_MEMO_BRICKS = 1 << 15, RC_MEMO_COLOURS = 3 << 19, RC_MEMO_FLAGS = 16 };

/* The first brick stays empty and the first scene black: they serve every colour that is not kept. */
typedef struct rc_memo {
    uint32_t key_part[3][256];
    _Atomic uint16_t brick_of[64 * 64 * 64];
    _Atomic uint32_t entries[RC_MEMO_BRICKS][64];
    float scenes[RC_MEMO_COLOURS][4]; /* padded, to be copied in one move */
    atomic_uint bricks_used, scenes_used;
} rc_memo;

/* Returns NULL when memory is short. Release it with free. */
rc_memo *rc_memo_create(void);

/* The colour's brick times 64, plus its place in the brick. */
static inline uint32_t rc_memo_key(const rc_memo *memo, const uint8_t colour[3])
{
    return memo->key_part[0][colour[0]] | memo->key_part[1][colour[1]] | memo->key_part[2][colour[2]];
}

/* The colour's place in `scenes` times RC_MEMO_FLAGS, plus its flags; 0 if it is not kept. */
static inline uint32_t rc_memo_find(rc_memo *memo, uint32_t key)
{
    const unsigned brick = atomic_load_explicit(&memo->brick_of[key / 64], memory_order_relaxed);
    return atomic_load_explicit(&memo->entries[brick][key % 64], memory_order_acquire);
}

void rc_memo_keep(rc_memo *memo, const uint64_t *keys, const float (*scenes)[3], const uint8_t *flags,
                  unsigned count);
