#include "daemon/web/server.h"

#include <fcntl.h>
#include <string.h>

#include "daemon/web/address.h"
#include "daemon/web/gate.h"
#include "daemon/web/rate.h"
#include "daemon/web/respond.h"

enum { MOST_CONNECTIONS = 256, SILENT_SECONDS = 30, THREAD_STACK = 1024 * 1024 };

/* A client that is still sending doesn't read our refusal, so this much is read and thrown away. */
enum { MOST_DISCARDED = 128 * 1024 * 1024 };

struct Server {
    Club *club;
    GSocket *socket;
    char *url;
    Rates *rates;
    struct MHD_Daemon *daemon;
};

typedef struct {
    Request *request;
    const char *allowed; /* a method that the path does have */
    gsize discarded;
} Exchange;

static bool check_rate(Server *server, Request *request, GError **error)
{
    gint64 limit = server->club->settings->limits.per_minute;
    if (!limit)
        return true;
    g_autofree char *who = request->member
                               ? g_strdup_printf("%" G_GINT64_FORMAT, request->member->id)
                               : address_of_client(request);
    return rates_count(server->rates, who, g_get_monotonic_time() / G_USEC_PER_SEC) <= limit ||
           refuse(error, REFUSED_TOO_OFTEN, "web.too_often", "{s:I}", "most", (json_int_t)limit);
}

static bool admit(Server *server, Request *request, GError **error)
{
    gate_identify(request);
    if (request->route && request->route->audience == FOR_WEBHOOKS && gate_admit(request, NULL))
        return true;
    if (!check_rate(server, request, error))
        return false;
    return request->route ? gate_admit(request, error)
                          : refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
}

static gint64 announced_size(const Request *request)
{
    return input_count(request_header(request, "Content-Length"));
}

static bool expect_body(Request *request, GError **error)
{
    gsize limit = request->route->body_limit ? request->route->body_limit : BODY_LIMIT;
    if (announced_size(request) > (gint64)limit)
        return refuse_body_size(limit, error);
    if (request->route->audience == FOR_WEBHOOKS)
        request->body = body_as_file(club_scratch_file(request->club), limit);
    else if (request_is_from_program(request) || !g_str_equal(request->method, "POST"))
        request->body = body_as_text(limit);
    else
        request->body = body_as_form(request->connection, limit);
    return true;
}

static Exchange *begin(Server *server, struct MHD_Connection *connection, const char *method,
                       const char *path)
{
    Exchange *exchange = g_new0(Exchange, 1);
    Request *request = exchange->request = request_new(server->club, connection, method, path);
    request->route = route_find(method, request->path, &request->values, &exchange->allowed);
    if (admit(server, request, &request->refusal))
        expect_body(request, &request->refusal);
    /* A slow body must not keep a database connection from others. */
    reading_end(&request->reading, &request->refusal);
    return exchange;
}

static enum MHD_Result answer(Exchange *exchange)
{
    Request *request = exchange->request;
    GError **error = &request->refusal;
    bool answered = !*error && body_finish(request->body, error) &&
                    gate_check_form(request, error) && request->route->handle(request, error);
    if (!reading_end(&request->reading, error) || !answered)
        respond_error(request, *error);
    if (!request->route && exchange->allowed && request->status == MHD_HTTP_NOT_FOUND) {
        request->status = MHD_HTTP_METHOD_NOT_ALLOWED;
        respond_header(request, "Allow", exchange->allowed);
    }
    return MHD_queue_response(request->connection, request->status, request->response);
}

/* Called once for the headers, once for each piece of the body, and once after it. */
static enum MHD_Result handle(void *server, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *size, void **state)
{
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = begin(server, connection, method, path);
        Request *request = exchange->request;
        bool skip_body =
            request_header(request, "Expect") || announced_size(request) > MOST_DISCARDED;
        return request->refusal && skip_body ? answer(exchange) : MHD_YES;
    }
    if (!*size)
        return answer(exchange);

    Request *request = exchange->request;
    if (request->refusal)
        exchange->discarded += *size;
    else
        body_add(request->body, piece, *size, &request->refusal);
    *size = 0;
    return exchange->discarded > MOST_DISCARDED ? MHD_NO : MHD_YES;
}

static void forget(void *unused, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    Exchange *exchange = g_steal_pointer(state);
    if (exchange)
        request_free(exchange->request);
    g_free(exchange);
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
    g_socket_set_listen_backlog(server->socket, MOST_CONNECTIONS);
    if (g_socket_bind(server->socket, address, true, error) &&
        g_socket_listen(server->socket, error))
        return true;
    g_prefix_error(error, "cannot listen; give --listen another address or port. ");
    return false;
}

Server *server_new(Club *club, GInetSocketAddress *address, GError **error)
{
    g_autoptr(Server) server = g_new0(Server, 1);
    server->club = club;
    server->rates = rates_new();
    if (!bind_socket(server, G_SOCKET_ADDRESS(address), error))
        return NULL;
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server->socket, error);
    if (!bound)
        return NULL;
    server->url = address_url(g_inet_socket_address_get_address(address),
                              g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    return g_steal_pointer(&server);
}

const char *server_url(const Server *server)
{
    return server->url;
}

bool server_start(Server *server, GError **error)
{
    int socket = fcntl(g_socket_get_fd(server->socket), F_DUPFD_CLOEXEC, 0); /* MHD closes it */
    unsigned flags = MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION |
                     MHD_USE_POLL | MHD_USE_ITC;
    /* clang-format off */
    server->daemon = MHD_start_daemon(flags, 0, NULL, NULL, handle, server,
        MHD_OPTION_LISTEN_SOCKET, socket,
        MHD_OPTION_NOTIFY_COMPLETED, forget, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, keep_encoded, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENT_SECONDS,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot start serving on %s",
                    server->url);
    return server->daemon != NULL;
}

void server_free(Server *server)
{
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_clear_object(&server->socket);
    rates_free(server->rates);
    g_free(server->url);
    g_free(server);
}
