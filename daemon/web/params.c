#include "daemon/web/params.h"

#include "daemon/club/bot.h"
#include "daemon/club/member.h"
#include "daemon/model/club_rules.h"
#include "daemon/web/request.h"

static GStrv names_of(const Field *fields)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const Field *field = fields; field && field->name; field++) {
        if (field->type != FIELD_CLUB_RULES)
            g_strv_builder_add(names, field->name);
        for (ClubRule rule = 0; field->type == FIELD_CLUB_RULES && rule < CLUB_RULES; rule++)
            g_strv_builder_add(names, CLUB_RULE_SPECS[rule].name);
    }
    return g_strv_builder_end(names);
}

json_t *params_typed(Request *request)
{
    g_auto(GStrv) names = names_of(request->route->fields);
    json_t *typed = json_object();
    for (char **name = names; *name; name++)
        if (body_field(request->body, *name, 0))
            json_object_set_new(typed, *name, json_string(request_field(request, *name)));
    return typed;
}

static json_t *form_value(Request *request, const Field *field)
{
    const char *text = request_field(request, field->name);
    if (field->type == FIELD_FLAG)
        return json_boolean(*text);
    if (!*text && field->presence == OPTIONAL)
        return NULL;
    if (field->type == FIELD_NUMBER)
        return json_integer(input_count(text));
    if (field->type == FIELD_LIST)
        return request_fields(request, field->name);
    return field->type == FIELD_TEXT ? json_string(text) : NULL;
}

static void read_form(Request *request)
{
    if (request->route->loose) {
        json_object_update_new(request->params.values, params_typed(request));
        return;
    }
    for (const Field *field = request->route->fields; field->name; field++)
        params_set(&request->params, field->name, form_value(request, field));
}

static json_t *as_text(const json_t *value)
{
    if (json_is_integer(value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_boolean(value) || json_is_null(value))
        return json_string(json_is_true(value) ? "1" : "");
    return json_is_string(value) ? json_copy((json_t *)value) : NULL;
}

static bool read_loose_json(Request *request, json_t *body, GError **error)
{
    g_auto(GStrv) names = names_of(request->route->fields);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(body, name, value) {
        if (!g_strv_contains((const char *const *)names, name))
            return refuse(error, REFUSED_UNREADABLE, "member.unknown_field", "{s:s}", "name", name);
        if (json_object_set_new(request->params.values, name, as_text(value)) != 0)
            return refuse(error, REFUSED_UNREADABLE, "web.needs_text", "{s:s}", "name", name);
    }
    return true;
}

static bool read_json_field(Params *params, const Field *field, json_t *value, GError **error)
{
    static const struct {
        json_type type;
        const char *refusal;
    } TYPES[] = {[FIELD_TEXT] = {JSON_STRING, "web.needs_text"},
                 [FIELD_NUMBER] = {JSON_INTEGER, "web.needs_number"},
                 [FIELD_FLAG] = {JSON_TRUE, "web.needs_flag"},
                 [FIELD_LIST] = {JSON_ARRAY, "web.needs_list"},
                 [FIELD_OBJECT] = {JSON_OBJECT, "web.needs_object"}};
    json_type type = value ? json_typeof(value) : JSON_NULL;
    if (type == JSON_NULL && field->presence == OPTIONAL)
        return true;
    if ((type == JSON_FALSE ? JSON_TRUE : type) != TYPES[field->type].type)
        return refuse(error, REFUSED_UNREADABLE,
                      field->refusal ? field->refusal : TYPES[field->type].refusal, "{s:s}", "name",
                      field->name);
    params_set(params, field->name, json_incref(value));
    return true;
}

/* An empty body is an empty object. */
static bool read_json(Request *request, GError **error)
{
    const GString *text = body_content(request->body);
    json_error_t problem = {0};
    json_auto_t *body = text->len
                            ? json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &problem)
                            : json_object();
    if (!json_is_object(body))
        return refuse(error, REFUSED_UNREADABLE, "web.bad_json", "{s:i}", "position",
                      problem.position);
    if (request->route->loose)
        return read_loose_json(request, body, error);
    for (const Field *field = request->route->fields; field->name; field++)
        if (!read_json_field(&request->params, field, json_object_get(body, field->name), error))
            return false;
    return true;
}

bool params_read(Request *request, GError **error)
{
    const Route *route = request->route;
    request->params = (Params){json_object(), input_count(request->values[0]), request->values[0],
                               request->secret, &request->locale};
    if (request_is_from_program(request))
        return !route->fields || read_json(request, error);
    if (route->fields)
        read_form(request);
    return true;
}

json_t *params_value(const Params *params, const char *name)
{
    return json_object_get(params->values, name);
}

const char *params_optional(const Params *params, const char *name)
{
    return json_string_value(params_value(params, name));
}

const char *params_text(const Params *params, const char *name)
{
    const char *text = params_optional(params, name);
    return text ? text : "";
}

int params_count(const Params *params, const char *name, int fallback)
{
    const json_t *value = params_value(params, name);
    return value ? (int)CLAMP(json_integer_value(value), 0, G_MAXINT) : fallback;
}

bool params_flag(const Params *params, const char *name, bool fallback)
{
    const json_t *value = params_value(params, name);
    const char *text = params_text(params, name);
    return value ? json_is_true(value) || g_str_equal(text, "1") || g_str_equal(text, "true")
                 : fallback;
}

void params_set(Params *params, const char *name, json_t *value)
{
    if (value)
        json_object_set_new(params->values, name, value);
    else
        json_object_del(params->values, name);
}

Id params_member_named(WriteTx *tx, const json_t *name, GError **error)
{
    if (json_is_string(name))
        return club_member_named(tx, json_string_value(name), REFUSED_BY_RULES, error);
    return refuse(error, REFUSED_UNREADABLE, "web.needs_names", NULL);
}

Id params_member(WriteTx *tx, const Params *params, const char *name, GError **error)
{
    return params_member_named(tx, params_value(params, name), error);
}

GamePlan params_plan(const Params *params)
{
    return (GamePlan){params_text(params, "game"), params_value(params, "options"),
                      .clock = params_optional(params, "clock")};
}

bool params_seat(WriteTx *tx, const Params *params, Seating seating, GamePlan *plan, GError **error)
{
    const json_t *names = params_value(params, "players");
    plan->seats = (int)json_array_size(names);
    for (int i = 0; i < MIN(plan->seats, MAX_SEATS); i++) {
        const json_t *name = json_array_get(names, (size_t)i);
        plan->members[i] = seating == SEAT_PEOPLE_AND_BOTS && json_is_string(name)
                               ? club_player_named(tx, plan->kind, json_string_value(name), error)
                               : params_member_named(tx, name, error);
        if (!plan->members[i])
            return false;
    }
    return true;
}
