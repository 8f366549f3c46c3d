/* Seeded random numbers that are the same on every machine and need no shared state. */
#pragma once

#include <rigcal/geometry.h>
#include <stdint.h>

/* SplitMix64 (Steele, Lea and Flood, 2014). Any value is a good seed. */
typedef struct {
    uint64_t state;
} rc_random;

static inline uint64_t rc_random_bits(rc_random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* In [low, high). */
static inline double rc_random_uniform(rc_random *random, double low, double high)
{
    return low + (high - low) * (double)(rc_random_bits(random) >> 11) * 0x1p-53;
}

/* Mean 0, standard deviation 1. */
static inline double rc_random_normal(rc_random *random)
{
    const double radius = sqrt(-2 * log(1 - rc_random_uniform(random, 0, 1)));
    return radius * cos(rc_random_uniform(random, 0, 2 * RC_PI));
}
