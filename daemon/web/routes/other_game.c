/* Naming the games that the club plays only at tables. */
#include "daemon/club/other_game.h"
#include "daemon/query/other_game.h"
#include "daemon/web/dispatch.h"

static json_t *games(Request *request, GError **error)
{
    return query_other_games(request_read(request), error);
}

static bool add(WriteTx *tx, Params *params, GError **error)
{
    return club_other_game_add(tx, params_text(params, "name"), error);
}

static bool rename_game(WriteTx *tx, Params *params, GError **error)
{
    return club_other_game_rename(tx, params->id, params_text(params, "name"), error);
}

static bool remove_game(WriteTx *tx, Params *params, GError **error)
{
    return club_other_game_remove(tx, params->id, error);
}

static const Page GAMES = {"pages/desk-other-games.html", games};

const Route routes_other_game[] = {
    {GET, NULL, "/api/other-games", FOR_READERS, .answer = games},
    {GET, "/desk/other-games", NULL, FOR_ORGANISERS, .page = &GAMES},
    {POST, "/desk/other-games", "/api/other-games", FOR_ORGANISERS,
     FIELDS({"name", FIELD_TEXT, REQUIRED}), .action = add, .page = &GAMES,
     .then = "/desk/other-games?done=saved", .answer = games, .status = 201},
    {POST, "/desk/other-games/#", "/api/other-games/#", FOR_ORGANISERS,
     FIELDS({"name", FIELD_TEXT, REQUIRED}), .action = rename_game, .page = &GAMES,
     .then = "/desk/other-games?done=saved", .answer = games},
    {POST, "/desk/other-games/#/remove", "/api/other-games/#/remove", FOR_ORGANISERS,
     .action = remove_game, .page = &GAMES, .then = "/desk/other-games?done=saved",
     .answer = games},
    {0},
};
