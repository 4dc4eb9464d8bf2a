#include "daemon/web/api_times.h"

#include "daemon/query/clock.h"

json_t *api_times(json_t *json)
{
    static const char *const TIMES[] = {
        "at",        "away_until", "corrected",  "created",   "delayed_since", "down_since",
        "due",       "expires",    "joined",     "last_good", "moved",         "received",
        "signed_in", "since",      "turn_began", NULL};
    EACH_ITEM(item, json)
        api_times(item);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (json_is_integer(value) && g_strv_contains(TIMES, name))
            json_object_set_new(json, name, json_from_time(json_integer_value(value)));
        else
            api_times(value);
    }
    return json;
}
