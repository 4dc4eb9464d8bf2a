#include "daemon/query/record.h"

#include "daemon/core/game_record.h"

bool sight_check_over(const Sight *sight, GError **error)
{
    return sight->over || refuse(error, REFUSED_TOO_LATE, "game.not_over", NULL);
}

json_t *sight_record(const Sight *sight, GError **error)
{
    if (!sight_check_over(sight, error))
        return NULL;
    return game_record(sight->reading->club, sight->reading->db, sight->game);
}
