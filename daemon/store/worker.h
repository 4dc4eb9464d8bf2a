/* The daemon's background threads. Each file in daemon/workers/ is one: NAME.c defines
 * `const Worker worker_NAME`. */
#pragma once

#include "daemon/store/club.h"

typedef struct {
    /* Returns the worker's own data, or NULL if this club doesn't need it. Without `start`, the
     * data is the club. */
    void *(*start)(Club *club);
    /* Does a short stretch of work, and returns whether more is waiting. Otherwise it is called
     * again after this process commits, and each second, for what commands and the clock change. */
    bool (*work)(void *data);
    void (*interrupt)(void *data); /* from another thread, to cut a wait on the network short */
    void (*finish)(void *data);
} Worker;

typedef struct Workers Workers;

Workers *workers_start(Club *club);
void workers_stop(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_stop)
