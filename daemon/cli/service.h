/* The daemon's life: listening, its workers, and a clean stop. */
#pragma once

#include "daemon/store/club.h"
#include "daemon/web/route.h"

#define DEFAULT_LISTEN "127.0.0.1:8080"

/* Serves until SIGTERM, SIGINT or SIGHUP. `greeting`, if not NULL, is printed after the line
 * "listening on …", and so is a set-up link while the club has no organiser. */
bool service_run(Club *club, GInetSocketAddress *address, const Route *more_routes,
                 const char *greeting, GError **error);
