#include "daemon/web/server.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "daemon/web/address.h"
#include "daemon/web/exchange.h"

enum { THREAD_STACK = 1024 * 1024, DRAIN_SECONDS = 10 };

/* Room for connections that were cut, until their threads have ended. */
enum { CONNECTION_LIMIT = 2 * MOST_CONNECTIONS };

struct Server {
    Traffic traffic;
    GSocket *socket;
    char *url, *reachable_url;
    struct MHD_Daemon *daemon;
};

static void track(void *connections, struct MHD_Connection *connection, void **tracked,
                  enum MHD_ConnectionNotificationCode event)
{
    if (event == MHD_CONNECTION_NOTIFY_CLOSED)
        connection_closed(*tracked);
    else
        *tracked = connection_opened(
            connections,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

/* We decode each segment and value ourselves, so that a name may hold a slash. */
static size_t keep_encoded(void *unused, struct MHD_Connection *connection, char *text)
{
    return strlen(text);
}

static bool bind_socket(Server *server, GSocketAddress *address, GError **error)
{
    server->socket = g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
                                  G_SOCKET_PROTOCOL_TCP, error);
    if (!server->socket)
        return false;
    g_socket_set_listen_backlog(server->socket, CONNECTION_LIMIT);
    if (g_socket_bind(server->socket, address, true, error) &&
        g_socket_listen(server->socket, error))
        return true;
    g_prefix_error(error, "cannot listen; give --listen another address or port. ");
    return false;
}

Server *server_new(Club *club, GInetSocketAddress *address, const Route *more_routes,
                   GError **error)
{
    g_autoptr(Server) server = g_new0(Server, 1);
    server->traffic = (Traffic){club, rates_new(), connections_new(), club_now(club), more_routes};
    if (!bind_socket(server, G_SOCKET_ADDRESS(address), error))
        return NULL;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server->socket, error);
    if (!bound)
        return NULL;
    guint port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    GInetAddress *host = g_inet_socket_address_get_address(address);
    g_autoptr(GInetAddress) reachable = address_reachable(host);
    server->url = address_url(host, port);
    server->reachable_url = address_url(reachable, port);
    return g_steal_pointer(&server);
}

const char *server_url(const Server *server)
{
    return server->url;
}

const char *server_reachable_url(const Server *server)
{
    return server->reachable_url;
}

bool server_start(Server *server, GError **error)
{
    int socket = fcntl(g_socket_get_fd(server->socket), F_DUPFD_CLOEXEC, 0); /* MHD's own */
    unsigned flags = MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION |
                     MHD_USE_POLL | MHD_USE_ITC;
    /* clang-format off */
    server->daemon = MHD_start_daemon(flags, 0, NULL, NULL, exchange_step, &server->traffic,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, &server->traffic,
        MHD_OPTION_NOTIFY_CONNECTION, track, server->traffic.connections,
        MHD_OPTION_UNESCAPE_CALLBACK, keep_encoded, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTION_LIMIT,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot start serving on %s",
                    server->url);
    return server->daemon != NULL;
}

void server_stop(Server *server)
{
    if (!server->daemon)
        return;
    server->traffic.stopping = true;
    int socket = MHD_quiesce_daemon(server->daemon);
    connections_drain(server->traffic.connections, DRAIN_SECONDS);
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    close(socket);
    server->traffic.stopping = false;
}

void server_free(Server *server)
{
    server_stop(server);
    g_clear_object(&server->socket);
    connections_free(server->traffic.connections);
    rates_free(server->traffic.rates);
    g_free(server->url);
    g_free(server->reachable_url);
    g_free(server);
}
