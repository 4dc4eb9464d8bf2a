#include "daemon/web/api_fields.h"

#include "daemon/club/bot.h"

bool api_flag(Request *request, const char *name, bool fallback, bool *flag, GError **error)
{
    const json_t *body = request_json(request, error);
    const json_t *value = json_object_get(body, name);
    if (value && !json_is_null(value) && !json_is_boolean(value))
        return refuse(error, REFUSED_UNREADABLE, "plan.needs_flag", "{s:s}", "name", name);
    *flag = json_is_boolean(value) ? json_is_true(value) : fallback;
    return body != NULL;
}

/* Bots are found only with an `act`, which may have to add one. */
static bool seat_names(Db *db, WriteTx *tx, const json_t *names, GamePlan *plan, GError **error)
{
    plan->seats = (int)json_array_size(names);
    for (int i = 0; i < MIN(plan->seats, MAX_SEATS); i++) {
        const json_t *name = json_array_get(names, (size_t)i);
        plan->members[i] = tx && json_is_string(name)
                               ? club_player_named(tx, plan->kind, json_string_value(name), error)
                               : api_member(db, name, error);
        if (!plan->members[i])
            return false;
    }
    return true;
}

bool api_seat_players(Db *db, const json_t *names, GamePlan *plan, GError **error)
{
    return seat_names(db, NULL, names, plan, error);
}

bool api_seat_opponents(WriteTx *tx, const json_t *names, GamePlan *plan, GError **error)
{
    return seat_names(tx->db, tx, names, plan, error);
}
