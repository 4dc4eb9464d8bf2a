/* One request, from its headers to its answer. */
#pragma once

#include <stdatomic.h>

#include "daemon/web/connections.h"
#include "daemon/web/rate.h"
#include "daemon/web/request.h"

/* What all requests share. */
typedef struct Traffic {
    Club *club;
    Rates *rates;
    Connections *connections;
    Time started;
    const Route *more_routes;
    atomic_bool stopping;
    _Atomic gint64 answers[6]; /* by the first digit of their status */
} Traffic;

/* libmicrohttpd's callbacks, with a Traffic as their first argument. */
enum MHD_Result exchange_step(void *traffic, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *size, void **state);
void exchange_end(void *traffic, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason);
