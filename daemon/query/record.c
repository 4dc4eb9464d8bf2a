#include "daemon/query/record.h"

#include "daemon/model/game_record.h"

bool game_view_check_over(const GameView *game_view, GError **error)
{
    return game_view->over || refuse(error, REFUSED_TOO_LATE, "game.not_over", NULL);
}

json_t *game_view_record(const GameView *game_view, GError **error)
{
    if (!game_view_check_over(game_view, error))
        return NULL;
    return game_record(game_view->tx->club, game_view->tx->db, game_view->game);
}
