#include "daemon/base/json_heap.h"

#include <jansson.h>
#include <limits.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum { SLABS = 6, SLAB_BYTES = 128 * 1024, LARGEST_BLOCK = 512, ALIGNMENT = 8 };

static _Alignas(ALIGNMENT) char slabs[SLABS][SLAB_BYTES];

/* Each slab's blocks that are still in use, plus BORROWED while a thread cuts from it. That thread
 * counts its own blocks apart, and adds them when it ends. 0 is free. */
static atomic_long claims[SLABS];
static const long BORROWED = LONG_MAX / 2;

static _Thread_local struct {
    char *slab, *next;
    size_t left;
    long blocks;
} mine;

bool json_heap_holds(const void *block)
{
    return (uintptr_t)block - (uintptr_t)slabs < sizeof slabs;
}

static atomic_long *claims_on(const char *block)
{
    return &claims[((uintptr_t)block - (uintptr_t)slabs) / SLAB_BYTES];
}

static void *take(size_t size)
{
    if (size > LARGEST_BLOCK || size >= mine.left)
        return malloc(size);
    size_t whole = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    char *block = mine.next;
    mine.next += whole;
    mine.left -= whole;
    mine.blocks++;
    return block;
}

static void give_back(void *block)
{
    if (!json_heap_holds(block))
        free(block);
    else if (mine.slab && (uintptr_t)block - (uintptr_t)mine.slab < SLAB_BYTES)
        mine.blocks--;
    else
        --*claims_on(block);
}

void json_heap_install(void)
{
    json_set_alloc_funcs(take, give_back);
}

void json_heap_begin(void)
{
    unsigned first = (unsigned)sched_getcpu(); /* so that a slab tends to stay in one cache */
    for (unsigned i = 0; i < SLABS && !mine.slab; i++) {
        unsigned index = (first + i) % SLABS;
        if (atomic_compare_exchange_strong(&claims[index], &(long){0}, BORROWED)) {
            mine.slab = mine.next = slabs[index];
            mine.left = SLAB_BYTES;
        }
    }
}

void json_heap_end(void)
{
    if (mine.slab)
        *claims_on(mine.slab) += mine.blocks - BORROWED;
    mine.slab = NULL;
    mine.left = 0;
    mine.blocks = 0;
}
