#include "daemon/web/dispatch.h"

#include "daemon/query/clock.h"
#include "daemon/query/game_json.h"
#include "daemon/web/confirmation.h"
#include "daemon/web/repeat.h"

json_t *answer_with_iso_times(json_t *json)
{
    static const char *const TIMES[] = {
        "at",        "away_until", "corrected",  "created",   "delayed_since", "down_since",
        "due",       "expires",    "joined",     "last_good", "moved",         "received",
        "signed_in", "since",      "turn_began", NULL};
    EACH_ITEM(item, json)
        answer_with_iso_times(item);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (json_is_integer(value) && g_strv_contains(TIMES, name))
            json_object_set_new(json, name, json_from_time(json_integer_value(value)));
        else
            answer_with_iso_times(value);
    }
    return json;
}

json_t *answer_as(const char *name, json_t *value)
{
    return value ? json_pack("{s:o}", name, value) : NULL;
}

json_t *answer_done(Request *request, GError **error)
{
    return answer_as("done", json_true());
}

json_t *answer_game(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    return game_view ? game_view_for_api(game_view) : NULL;
}

static json_t *page_data(Request *request, const Page *page, GError **error)
{
    json_t *data = page->query ? page->query(request, error) : json_object();
    if (data && page->decorate)
        page->decorate(request, data);
    return data;
}

bool dispatch_page(Request *request, const Page *page, GError **error)
{
    return respond_page(request, 200, page->template, page_data(request, page, error));
}

bool dispatch_refused_page(Request *request, const Page *page, const GError *refusal)
{
    json_t *data = page ? page_data(request, page, NULL) : NULL;
    if (!data)
        return false;
    json_object_update_missing_new(data, answer_as("typed", params_typed(request)));
    return respond_refused_page(request, refusal, page->template, data);
}

static bool run_action(Request *request, GError **error)
{
    const Route *route = request->route;
    Handler prepare = request_is_from_program(request) ? route->read_api : route->read_form;
    if (!params_read(request, error))
        return false;
    return route->action ? repeat_run_once(request, prepare, route->action, error)
                         : !prepare || prepare(request, error);
}

static json_t *program_answer(Request *request, GError **error)
{
    const Route *route = request->route;
    return route->answer ? route->answer(request, error)
                         : answer_with_iso_times(route->page->query(request, error));
}

static bool serve_program(Request *request, GError **error)
{
    const Route *route = request->route;
    if (!run_action(request, error))
        return false;
    return respond_json(request, route->status ? route->status : 200,
                        route->action ? repeat_answer(request, program_answer, error)
                                      : program_answer(request, error));
}

static bool redirect(Request *request)
{
    g_autofree char *pattern = confirmation_address(request->route, &request->params);
    g_autoptr(GString) target = g_string_new(pattern);
    g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, request_id(request));
    g_string_replace(target, "#", id, 1);
    return respond_redirect(request, "%s", target->str);
}

static bool serve_form(Request *request, GError **error)
{
    const Route *route = request->route;
    if ((route->preview_button && *request_field(request, route->preview_button)) ||
        (route->needs_preview && route->needs_preview(request)))
        return dispatch_page(request, route->page, error) ||
               dispatch_refused_page(request, route->page, *error);
    if (!run_action(request, error))
        return dispatch_refused_page(request, route->page, *error);
    if (route->respond)
        return route->respond(request, error);
    return route->then ? redirect(request) : dispatch_page(request, route->page, error);
}

bool dispatch(Request *request, GError **error)
{
    const Route *route = request->route;
    if (route->handler)
        return route->handler(request, error);
    if (request_is_from_program(request))
        return serve_program(request, error);
    return route->method == POST ? serve_form(request, error)
                                 : dispatch_page(request, route->page, error);
}
