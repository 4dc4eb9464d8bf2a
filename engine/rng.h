/* A small, fast generator (SplitMix64) for bots and tests. Real draws never use it. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value will do as a seed */
} Rng;

static inline uint64_t rng_next(Rng *rng)
{
    uint64_t mixed = rng->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31);
}

/* From 0 to bound - 1. */
static inline int rng_below(Rng *rng, int bound)
{
    return (int)(((rng_next(rng) >> 32) * (uint64_t)bound) >> 32);
}
