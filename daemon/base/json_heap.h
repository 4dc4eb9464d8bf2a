/* A page makes and frees two thousand small pieces of JSON, for which malloc took a third of its
 * time. Between these two calls, the calling thread cuts them from a slab instead.
 *
 * Such JSON is like any other: it may be kept, and be freed on any thread. Its slab is only used
 * again after that, and without a free slab or room in it, malloc does the work. */
#pragma once

#include <stdbool.h>

/* Call it before any other thread uses JSON. */
void json_heap_install(void);

void json_heap_begin(void);
void json_heap_end(void);

bool json_heap_holds(const void *block);
