#include "daemon/web/api.h"

#include "daemon/query/game_json.h"

bool api_read_plan(Request *request, GamePlan *plan, GError **error)
{
    json_t *kind = NULL, *options = NULL, *clock = NULL;
    if (!request_json_member(request, "game", JSON_STRING, true, &kind, error) ||
        !request_json_member(request, "options", JSON_OBJECT, false, &options, error) ||
        !request_json_member(request, "clock", JSON_STRING, false, &clock, error))
        return false;
    plan->kind = json_string_value(kind);
    plan->options = options;
    plan->clock = json_string_value(clock);
    return true;
}

Id api_member(Db *db, const json_t *name, GError **error)
{
    if (json_is_string(name))
        return member_find(db, json_string_value(name), REFUSED_BY_RULES, error);
    return refuse(error, REFUSED_UNREADABLE, "web.needs_names", NULL);
}

bool api_respond_game(Request *request, unsigned status, Id game, GError **error)
{
    g_autoptr(GameView) game_view = game_view_load(request_read(request), game, error);
    return game_view && respond_json(request, status, game_view_for_api(game_view));
}
