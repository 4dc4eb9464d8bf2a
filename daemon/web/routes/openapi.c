/* The API's description, for programs that make clients. The route tables give each operation's
 * path, method, access and request fields. templates/schema/openapi.json is laid over that: it has
 * the summaries, the responses, and whatever more there is to say about a field. */
#include "daemon/view/template.h"
#include "daemon/web/dispatch.h"

static json_t *security(Audience audience)
{
    switch (audience) {
    case FOR_READERS:
        return json_pack("[{s:[]}, {}]", "token");
    case FOR_MEMBERS:
        return json_pack("[{s:[]}]", "token");
    case FOR_ORGANISERS:
        return json_pack("[{s:[s]}]", "token", "organiser");
    case FOR_WEBHOOKS:
        return json_pack("[{s:[]}]", "webhook");
    default:
        return json_array();
    }
}

/* A field that the file describes by a reference or by its values needs no type from us. */
static json_t *property(const Field *field, const json_t *described)
{
    static const char *const TYPES[] = {[FIELD_TEXT] = "string",
                                        [FIELD_NUMBER] = "integer",
                                        [FIELD_FLAG] = "boolean",
                                        [FIELD_LIST] = "array",
                                        [FIELD_OBJECT] = "object"};
    bool typed = json_object_get(described, "$ref") || json_object_get(described, "enum");
    return json_pack("{s:s*}", "type", typed ? NULL : TYPES[field->type]);
}

/* NULL without fields. */
static json_t *request_body(const Field *fields, json_t *operation)
{
    if (!fields || !fields->name)
        return NULL;
    json_t *described = NULL, *properties = json_object();
    json_unpack(operation, "{s:{s:{s:{s:{s:o}}}}}", "requestBody", "content", "application/json",
                "schema", "properties", &described);
    json_auto_t *required = json_array();
    for (const Field *field = fields; field->name; field++) {
        if (field->type != FIELD_CLUB_RULES)
            json_object_set_new(properties, field->name,
                                property(field, json_object_get(described, field->name)));
        if (field->presence == REQUIRED)
            json_array_append_new(required, json_string(field->name));
    }
    bool needed = json_array_size(required);
    return json_pack("{s:b, s:{s:{s:{s:s, s:O*, s:o}}}}", "required", needed, "content",
                     "application/json", "schema", "type", "object", "required",
                     needed ? required : NULL, "properties", properties);
}

/* The file's name for a pattern: "#" is {id}, and "*" is {secret} or {name}. */
static char *path_of(const json_t *described, const char *pattern)
{
    g_autoptr(GString) path = g_string_new(pattern);
    g_string_replace(path, "#", "{id}", 0);
    g_string_replace(path, "*", "{secret}", 0);
    if (!json_object_get(described, path->str))
        g_string_replace(path, "{secret}", "{name}", 0);
    return g_strdup(path->str);
}

static void add_key_parameter(json_t *operation)
{
    json_t *parameters = json_array();
    json_array_extend(parameters, json_object_get(operation, "parameters"));
    json_array_append_new(parameters,
                          json_pack("{s:s}", "$ref", "#/components/parameters/idempotencyKey"));
    json_object_set_new(operation, "parameters", parameters);
}

/* A route outside the API, such as /health, is listed only if the file describes it. */
static void add_operation(json_t *paths, const json_t *described, const Route *route)
{
    g_autofree char *path = path_of(described, route->api ? route->api : route->path);
    const char *method = route->method == GET ? "get" : "post";
    json_t *given = json_object_get(json_object_get(described, path), method);
    if (!route->api && !given)
        return;
    json_t *operation = json_pack("{s:o, s:o*}", "security", security(route->audience),
                                  "requestBody", request_body(route->fields, given));
    json_object_update_recursive(operation, given);
    if (route->action)
        add_key_parameter(operation);
    json_auto_t *addition = json_pack("{s:{s:o}}", path, method, operation);
    json_object_update_recursive(paths, addition);
}

json_t *route_openapi(void)
{
    g_autoptr(GBytes) file = template_file("schema/openapi.json");
    json_t *document = json_loadb(g_bytes_get_data(file, NULL), g_bytes_get_size(file), 0, NULL);
    json_t *paths = json_object();
    for (const Route *const *table = ROUTE_TABLES; *table; table++)
        for (const Route *route = *table; route->method; route++)
            add_operation(paths, json_object_get(document, "paths"), route);
    json_object_set_new(document, "paths", paths);
    return document;
}

static json_t *document_answer(Request *request, GError **error)
{
    return route_openapi();
}

const Route routes_openapi[] = {
    {GET, NULL, "/api/openapi.json", FOR_ANYONE, .answer = document_answer},
    {0},
};
