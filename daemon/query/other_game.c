#include "daemon/query/other_game.h"

#include "daemon/query/game.h"
#include "db/other_game.h"

json_t *query_other_games(ReadTx *tx, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_t *games = db_other_games(tx->db);
    EACH_ITEM(game, games)
        json_object_set_new(game, "used",
                            json_boolean(db_other_game_is_used(tx->db, field_text(game, "name"))));
    return json_pack("{s:o}", "games", games);
}

const GameKind *query_game_kind(ReadTx *tx, const char *name, GError **error)
{
    return club_game_find(tx->db, name, error);
}

const GameKind **query_game_kinds(ReadTx *tx)
{
    return club_games(tx->db);
}
