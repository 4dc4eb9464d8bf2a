#include "daemon/web/request.h"

#include <microhttpd.h>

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
    read_end(&request->tx, NULL);
    g_free(request->path);
    g_strfreev(request->values);
    g_clear_pointer(&request->body, body_free);
    g_clear_pointer(&request->member, member_free);
    g_free(request->secret);
    json_decref(request->json);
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
    if (!request->tx.db)
        request->tx = read_begin(request->club, 0);
    request->tx.asker = asker(request);
    return &request->tx;
}

WriteTx request_write(Request *request)
{
    read_end(&request->tx, NULL);
    return write_begin(request->club, asker(request));
}

Id request_id(const Request *request)
{
    return input_count(request->values[0]);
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

json_t *request_json(Request *request, GError **error)
{
    const GString *text = body_content(request->body);
    json_error_t problem = {0};
    if (!request->json)
        request->json = text->len
                            ? json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &problem)
                            : json_object();
    if (json_is_object(request->json))
        return request->json;
    refuse(error, REFUSED_UNREADABLE, "web.bad_json", "{s:i}", "position", problem.position);
    return NULL;
}

bool request_json_member(Request *request, const char *name, json_type type, bool required,
                         json_t **value, GError **error)
{
    static const char *const EXPECTED[] = {[JSON_OBJECT] = "web.needs_object",
                                           [JSON_ARRAY] = "web.needs_list",
                                           [JSON_STRING] = "web.needs_text",
                                           [JSON_INTEGER] = "web.needs_number",
                                           [JSON_TRUE] = "web.needs_flag"};
    const json_t *body = request_json(request, error);
    if (!body)
        return false;
    *value = json_object_get(body, name);
    if (json_is_null(*value))
        *value = NULL;
    if (!*value ? !required
                : json_typeof(*value) == type || (type == JSON_TRUE && json_is_false(*value)))
        return true;
    return refuse(error, REFUSED_UNREADABLE, EXPECTED[type], "{s:s}", "name", name);
}

bool request_is_from_program(const Request *request)
{
    return g_str_has_prefix(request->path, "/api/") || g_str_has_prefix(request->path, "/inbound/");
}
