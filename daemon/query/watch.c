#include "daemon/query/watch.h"

#include "daemon/query/game.h"
#include "daemon/query/home.h"
#include "db/game.h"

json_t *query_running_games(ReadTx *tx, Id before, int most, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    g_autoptr(GArray) ids =
        db_games_find(tx->db, &(GameFilter){GAMES_PLAYING, .before = before, .most = most});
    json_t *games = json_array();
    EACH_OF(Id, id, ids) {
        json_t *summary = db_game_summary(tx->db, *id);
        game_summary_complete(summary, tx->asker);
        json_array_append_new(games, summary);
    }
    return games;
}
