#include "base/lanes.h"

#include <stdatomic.h>
#include <stdlib.h>

static int widest(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return 4;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")
               ? 16
               : 8;
#else
    return 4;
#endif
}

int rc_lanes_width(void)
{
    static atomic_int chosen;
    int width = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (width == 0) {
        const char *cap = getenv("RIGCAL_LANES");
        width = widest();
        while (cap && width > 4 && width > strtol(cap, NULL, 10))
            width /= 2;
        atomic_store_explicit(&chosen, width, memory_order_relaxed);
    }
    return width;
}
