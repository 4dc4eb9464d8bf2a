#include "daemon/web/exchange.h"

#include "daemon/base/log.h"
#include "daemon/store/writer.h"
#include "daemon/web/address.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/gate.h"

/* A client that is still sending doesn't read our refusal, so this much is read and thrown away. */
enum { MOST_DISCARDED = 128 * 1024 * 1024 };

typedef struct {
    Request *request;
    Connection *connection;
    const char *allowed; /* a method that the path does have */
    gsize discarded;
    bool unlogged;
} Exchange;

static bool check_rate(Exchange *exchange, GError **error)
{
    Request *request = exchange->request;
    gint64 limit = request->club->settings->limits.per_minute;
    if (!limit)
        return true;
    g_autofree char *who = request->member
                               ? g_strdup_printf("%" G_GINT64_FORMAT, request->member->id)
                               : address_of_client(request);
    guint count =
        rates_count(request->traffic->rates, who, g_get_monotonic_time() / G_USEC_PER_SEC);
    exchange->unlogged = count > limit + 1; /* a flood must not flood the log */
    return count <= limit ||
           refuse(error, REFUSED_TOO_OFTEN, "web.too_often", "{s:I}", "most", (json_int_t)limit);
}

static bool admit(Exchange *exchange, GError **error)
{
    Request *request = exchange->request;
    gate_identify(request);
    if (request->route && request->route->audience == FOR_WEBHOOKS && gate_admit(request, NULL))
        return true;
    if (!check_rate(exchange, error))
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

static Exchange *begin(Traffic *traffic, struct MHD_Connection *connection, const char *method,
                       const char *path)
{
    Exchange *exchange = g_new0(Exchange, 1);
    exchange->connection =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    connection_reached(exchange->connection, STAGE_HANDLING);
    Request *request = exchange->request = request_new(traffic->club, connection, method, path);
    request->traffic = traffic;
    request->route = route_find(traffic->more_routes, method, request->path, &request->values,
                                &exchange->allowed);
    if (admit(exchange, &request->refusal))
        expect_body(request, &request->refusal);
    /* A slow body must not keep a database connection from others. */
    request_end_read(request, &request->refusal);
    connection_reached(exchange->connection, STAGE_BODY);
    return exchange;
}

/* The route's pattern stands for the path, which may hold a secret. */
static void log_answer(const Request *request)
{
    g_autofree char *client = address_of_client(request);
    log_event("%s %s %u member=%" G_GINT64_FORMAT " client=%s%s%s",
              request->route ? route_method(request->route) : "-",
              request->route ? request_pattern(request) : "-", request->status,
              request->member ? request->member->id : 0, client,
              refusal_phrase(request->refusal) ? " refused=" : "",
              refusal_phrase(request->refusal) ? request->refusal->message : "");
}

static void make_response(Exchange *exchange)
{
    Request *request = exchange->request;
    GError **error = &request->refusal;
    bool answered = !*error && body_finish(request->body, error) &&
                    gate_check_form(request, error) && dispatch(request, error);
    if (!request_end_read(request, error) || !answered)
        respond_error(request, *error);
    if (request->status == MHD_HTTP_SERVICE_UNAVAILABLE && request->route &&
        request->route->audience == FOR_WEBHOOKS)
        writer_note_failure(request->club->writer); /* a reply waits at its provider */
    if (!request->route && exchange->allowed && request->status == MHD_HTTP_NOT_FOUND) {
        request->status = MHD_HTTP_METHOD_NOT_ALLOWED;
        respond_header(request, "Allow", exchange->allowed);
    }
    if (request->traffic->stopping)
        respond_header(request, "Connection", "close");
}

static enum MHD_Result answer(Exchange *exchange)
{
    Request *request = exchange->request;
    connection_reached(exchange->connection, STAGE_HANDLING);
    make_response(exchange);
    request->traffic->answers[request->status / 100]++;
    if (!exchange->unlogged && (request->status >= 400 || g_str_equal(request->method, "POST")))
        log_answer(request);
    connection_reached(exchange->connection, STAGE_ANSWER);
    connection_sends_file(exchange->connection, request->file_size);
    return MHD_queue_response(request->connection, request->status, request->response);
}

/* Called once for the headers, once for each piece of the body, and once after it. */
enum MHD_Result exchange_step(void *traffic, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *size, void **state)
{
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = begin(traffic, connection, method, path);
        Request *request = exchange->request;
        bool skip_body =
            request_header(request, "Expect") || announced_size(request) > MOST_DISCARDED;
        return request->refusal && skip_body ? answer(exchange) : MHD_YES;
    }
    if (!*size)
        return answer(exchange);

    Request *request = exchange->request;
    connection_received(exchange->connection, *size);
    if (request->refusal)
        exchange->discarded += *size;
    else
        body_add(request->body, piece, *size, &request->refusal);
    *size = 0;
    return exchange->discarded > MOST_DISCARDED ? MHD_NO : MHD_YES;
}

void exchange_end(void *traffic, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode reason)
{
    Exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    connection_reached(exchange->connection, STAGE_HEADERS);
    request_free(exchange->request);
    g_free(exchange);
}
