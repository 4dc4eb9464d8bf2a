#include "daemon/web/api_fields.h"

bool api_flag(Request *request, const char *name, bool fallback, bool *flag, GError **error)
{
    const json_t *body = request_json(request, error);
    const json_t *value = json_object_get(body, name);
    if (value && !json_is_null(value) && !json_is_boolean(value))
        return refuse(error, REFUSED_UNREADABLE, "plan.needs_flag", "{s:s}", "name", name);
    *flag = json_is_boolean(value) ? json_is_true(value) : fallback;
    return body != NULL;
}

bool api_seat_players(Db *db, const json_t *names, GamePlan *plan, GError **error)
{
    plan->seats = (int)json_array_size(names);
    for (int i = 0; i < MIN(plan->seats, MAX_SEATS); i++) {
        plan->members[i] = api_member(db, json_array_get(names, (size_t)i), error);
        if (!plan->members[i])
            return false;
    }
    return true;
}
