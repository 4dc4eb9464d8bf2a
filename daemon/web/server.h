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
bool server_start(Server *server, GError **error);

/* Lets the requests that are being handled finish. */
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
