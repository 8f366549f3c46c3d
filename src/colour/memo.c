#include "colour/memo.h"

#include <stdlib.h>
#include <string.h>

rc_memo *rc_memo_create(void)
{
    rc_memo *memo = calloc(1, sizeof *memo); /* its pages cost nothing until they are used */
    for (uint32_t c = 0; memo && c < 3; c++)
        for (uint32_t code = 0; code < 256; code++)
            memo->key_part[c][code] = code / 4 << (6 + 6 * c) | code % 4 << 2 * c;
    return memo;
}

/* Returns the first of `count` unused places below `limit`, or 0 when there are too few. */
static unsigned claim(atomic_uint *used, unsigned count, unsigned limit)
{
    if (atomic_load_explicit(used, memory_order_relaxed) >= limit)
        return 0;
    const unsigned first = atomic_fetch_add(used, count) + 1;
    return first + count <= limit ? first : 0;
}

static unsigned brick_for(rc_memo *memo, uint64_t key)
{
    _Atomic uint16_t *slot = &memo->brick_of[key / 64];
    uint16_t brick = atomic_load_explicit(slot, memory_order_relaxed);
    if (brick)
        return brick;
    const uint16_t fresh = (uint16_t)claim(&memo->bricks_used, 1, RC_MEMO_BRICKS);
    /* If another thread is first, its brick serves and this one is left over. */
    return atomic_compare_exchange_strong(slot, &brick, fresh) ? fresh : brick;
}

void rc_memo_keep(rc_memo *memo, const uint64_t *keys, const float (*scenes)[3], const uint8_t *flags,
                  unsigned count)
{
    const unsigned first = claim(&memo->scenes_used, count, RC_MEMO_COLOURS);
    for (unsigned i = 0; first && i < count; i++) {
        const unsigned brick = brick_for(memo, keys[i]);
        if (!brick)
            continue;
        memcpy(memo->scenes[first + i], scenes[i], sizeof scenes[i]);
        atomic_store_explicit(&memo->entries[brick][keys[i] % 64], (first + i) * RC_MEMO_FLAGS + flags[i],
                              memory_order_release);
    }
}
