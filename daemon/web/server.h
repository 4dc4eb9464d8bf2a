/* HTTP, with a thread for each connection. */
#pragma once

#include "daemon/store/club.h"
#include "daemon/web/route.h"

typedef struct Server Server;

/* Binds the address, so that its port is known before anything is served. `more_routes` is a table
 * to serve beside those in routes/, or NULL. */
Server *server_new(Club *club, GInetSocketAddress *address, const Route *more_routes,
                   GError **error);
const char *server_url(const Server *server);
const char *server_reachable_url(const Server *server); /* see address_reachable */
bool server_start(Server *server, GError **error);

/* Lets the requests that are being handled finish. New connections wait for server_start. */
void server_stop(Server *server);

/* Stops it first. */
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
