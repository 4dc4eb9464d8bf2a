#include "daemon/web/request.h"

#include <microhttpd.h>

enum { LONGEST_ADDRESS = 2000 };

Request *request_new(Club *club, struct MHD_Connection *connection, const char *method,
                     const char *path)
{
    Request *request = g_new(Request, 1);
    *request = (Request){club,
                         .connection = connection,
                         .method = method,
                         .path = g_uri_escape_string(path, "/%!$&'()*+,;=:@", false),
                         .locale = member_locale(club, NULL),
                         .texts = g_string_chunk_new(256)};
    return request;
}

void request_free(Request *request)
{
    request_end_read(request, NULL);
    g_free(request->path);
    g_strfreev(request->values);
    g_clear_pointer(&request->body, body_free);
    g_clear_pointer(&request->member, member_free);
    g_free(request->secret);
    json_decref(request->params.values);
    g_string_chunk_free(request->texts);
    g_clear_error(&request->refusal);
    g_clear_pointer(&request->response, MHD_destroy_response);
    g_free(request);
}

static Id asker(const Request *request)
{
    return request->member ? request->member->id : 0;
}

ReadTx *request_read(Request *request)
{
    if (!request->reading)
        request->tx = read_begin(request->club, 0);
    request->reading = true;
    request->tx.asker = asker(request);
    return &request->tx;
}

bool request_end_read(Request *request, GError **error)
{
    request->reading = false;
    return read_end(&request->tx, error);
}

WriteTx request_write(Request *request)
{
    request_end_read(request, NULL);
    return write_begin(request->club, asker(request));
}

Id request_id(const Request *request)
{
    return request->params.made ? request->params.made : input_count(request->values[0]);
}

GameView *request_game(Request *request, GError **error)
{
    return game_view_load(request_read(request), request_id(request), error);
}

const char *request_header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_cookie(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

static const char *keep_valid(Request *request, const char *bytes, gsize size)
{
    g_autofree char *valid = g_utf8_make_valid(size ? bytes : "", (gssize)size);
    return g_string_chunk_insert(request->texts, valid);
}

const char *request_query(Request *request, const char *name)
{
    const char *encoded =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    if (!encoded)
        return NULL;
    g_autofree char *decoded = g_strdup(encoded);
    return keep_valid(request, decoded, MHD_http_unescape(decoded));
}

/* Names and values are still percent-encoded, except that a plus has become a space. */
static enum MHD_Result append_argument(void *data, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    static const char KEPT[] = "%/:,@";
    GString *address = data;
    if (g_str_equal(name, "key") || g_str_equal(name, "done"))
        return MHD_YES;
    g_string_append_c(address, strchr(address->str, '?') ? '&' : '?');
    g_string_append_uri_escaped(address, name, KEPT, false);
    if (value)
        g_string_append_uri_escaped(g_string_append_c(address, '='), value, KEPT, false);
    return address->len <= LONGEST_ADDRESS ? MHD_YES : MHD_NO;
}

const char *request_address(Request *request)
{
    g_autoptr(GString) address = g_string_new(request->path);
    if (g_str_equal(request->method, "GET"))
        MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, append_argument,
                                  address);
    return address->len <= LONGEST_ADDRESS ? g_string_chunk_insert(request->texts, address->str)
                                           : request->path;
}

const char *request_field(Request *request, const char *name)
{
    const GString *value = body_field(request->body, name, 0);
    return value ? keep_valid(request, value->str, value->len) : "";
}

json_t *request_fields(Request *request, const char *name)
{
    json_t *values = json_array();
    for (const GString *value; (value = body_field(request->body, name, json_array_size(values)));)
        json_array_append_new(values, json_string(keep_valid(request, value->str, value->len)));
    return values;
}

bool request_is_from_program(const Request *request)
{
    return path_is_for_programs(request->path);
}

bool request_is_form(const Request *request, const char *form)
{
    return g_strcmp0(request->route->form, form) == 0;
}

const char *request_pattern(const Request *request)
{
    return request_is_from_program(request) ? request->route->api : request->route->path;
}

static void add_filter(Request *request, json_t *filters, const char *name)
{
    const char *value = request_query(request, name);
    if (value && *value)
        json_object_set_new(filters, name, json_string(value));
}

json_t *request_filters(Request *request, const char *const *names)
{
    json_t *filters = json_object();
    for (; *names; names++)
        add_filter(request, filters, *names);
    add_filter(request, filters, "before");
    return filters;
}

json_t *request_next_page(const Request *request, const json_t *filters, const char *before)
{
    if (!before)
        return json_null();
    g_autoptr(GString) url = g_string_new(NULL);
    g_string_printf(url, "%s?before=%s", request->path, before);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)filters, name, value) {
        if (g_str_equal(name, "before"))
            continue;
        g_string_append_printf(url, "&%s=", name);
        g_string_append_uri_escaped(url, json_string_value(value), NULL, false);
    }
    return json_string(url->str);
}
