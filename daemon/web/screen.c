#include "daemon/web/screen.h"

#include "daemon/web/api_times.h"

static json_t *page_data(Request *request, const Screen *screen, GError **error)
{
    json_t *data = screen->query(request, error);
    if (data && screen->dress)
        screen->dress(request, data);
    return data;
}

bool screen_show(Request *request, const Screen *screen, GError **error)
{
    if (request_is_from_program(request))
        return respond_json(request, 200, api_times(screen->query(request, error)));
    return screen_show_with(request, screen, json_object(), error);
}

bool screen_show_with(Request *request, const Screen *screen, json_t *more, GError **error)
{
    json_t *data = page_data(request, screen, error);
    json_object_update_new(data, more);
    return respond_page(request, 200, screen->template, data);
}

static json_t *as_text(const json_t *value)
{
    if (json_is_integer(value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_boolean(value) || json_is_null(value))
        return json_string(json_is_true(value) ? "1" : "");
    return json_is_string(value) ? json_copy((json_t *)value) : NULL;
}

static json_t *given_as_json(Request *request, char **names, GError **error)
{
    json_auto_t *given = json_object();
    json_t *body = request_json(request, error), *value = NULL;
    const char *name = NULL;
    json_object_foreach(body, name, value) {
        bool known = g_strv_contains((const char *const *)names, name);
        if (!known || json_object_set_new(given, name, as_text(value))) {
            refuse(error, REFUSED_UNREADABLE, known ? "web.needs_text" : "member.unknown_field",
                   "{s:s}", "name", name);
            return NULL;
        }
    }
    return body ? json_incref(given) : NULL;
}

json_t *screen_given(Request *request, const char *fields, GError **error)
{
    g_auto(GStrv) names = g_strsplit(fields, " ", -1);
    if (request_is_from_program(request))
        return given_as_json(request, names, error);
    json_t *given = json_object();
    for (char **name = names; *name; name++)
        if (body_field(request->body, *name, 0))
            json_object_set_new(given, *name, json_string(request_field(request, *name)));
    return given;
}

bool screen_refuse(Request *request, const Screen *screen, const json_t *given, GError **error)
{
    json_t *data = request_is_from_program(request) ? NULL : page_data(request, screen, NULL);
    if (!data)
        return false;
    json_object_set(data, "typed", (json_t *)given);
    return respond_refused_page(request, *error, screen->template, data);
}

static bool go_on(Request *request, const Submission *submission, GError **error)
{
    const Screen *answer = submission->answer;
    if (request_is_from_program(request))
        return respond_json(request, submission->status ? submission->status : 200,
                            answer ? api_times(answer->query(request, error))
                                   : json_pack("{s:b}", "done", true));
    g_autoptr(GString) next = g_string_new(submission->next);
    if (request->values && request->values[0])
        g_string_replace(next, "#", request->values[0], 1);
    return respond_redirect(request, "%s", next->str);
}

bool screen_submit(Request *request, const Submission *submission, GError **error)
{
    json_auto_t *given = screen_given(request, submission->fields, error);
    if (!given)
        return false;
    WriteTx tx = request_write(request);
    if (write_end(&tx, submission->deed(&tx, request, given, error), error))
        return go_on(request, submission, error);
    return screen_refuse(request, submission->screen, given, error);
}

const char *given_text(const json_t *given, const char *name)
{
    const char *text = field_text(given, name);
    return text ? text : "";
}

bool respond_as_download(Request *request, const char *file_name)
{
    g_autofree char *header = g_strdup_printf("attachment; filename=\"%s\"", file_name);
    respond_header(request, "Content-Disposition", header);
    return true;
}

bool given_flag(const json_t *given, const char *name)
{
    return g_str_equal(given_text(given, name), "1") ||
           g_str_equal(given_text(given, name), "true");
}
