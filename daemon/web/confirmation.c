#include "daemon/web/confirmation.h"

#include <string.h>

#include "daemon/club/desk.h"

bool confirmation_run(Action action, WriteTx *tx, Params *params, GError **error)
{
    gint64 changes = club_changes(tx);
    if (!action(tx, params, error))
        return false;
    if (club_changes(tx) == changes)
        params_set(params, "done", json_string("nothing"));
    return true;
}

/* A visitor's form always gets its usual answer, which must not reveal whose address is known. */
char *confirmation_address(const Route *route, const Params *params)
{
    const char *usual = strstr(route->then, "?done="), *done = params_optional(params, "done");
    if (!usual || !done || (route->audience != FOR_MEMBERS && route->audience != FOR_ORGANISERS))
        return g_strdup(route->then);
    return g_strdup_printf("%.*s?done=%s", (int)(usual - route->then), route->then, done);
}
