/* Network addresses: where we listen, and who is calling. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#include "daemon/web/route.h"

/* Reads "127.0.0.1:8080", "[::1]:8080" or "localhost:8080". */
GInetSocketAddress *address_parse(const char *text, GError **error);

/* "http://127.0.0.1:8080" */
char *address_url(GInetAddress *address, guint port);

/* What a browser can call to reach us where we listen. For 0.0.0.0 or :: that is this machine's
 * first IPv4 address on a network, or else loopback. */
GInetAddress *address_reachable(GInetAddress *listening);

/* Whether a Host header, with or without a port, names this machine's loopback. */
bool address_names_loopback(const char *host);

/* The caller's address; behind a proxy on this machine, the one that the proxy added last. */
char *address_of_client(const Request *request);
