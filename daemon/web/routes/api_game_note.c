/* A player's private note on a game, for programs. */
#include "daemon/club/game.h"
#include "daemon/query/game_json.h"
#include "daemon/web/respond.h"

static bool show_note(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    g_autofree char *note = game_view ? game_view_note(game_view) : NULL;
    return game_view && respond_json(request, 200, json_pack("{s:s}", "note", note ? note : ""));
}

static bool keep_note(Request *request, GError **error)
{
    json_t *note = NULL;
    if (!request_json_member(request, "note", JSON_STRING, true, &note, error))
        return false;
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    bool kept = game && club_keep_note(&tx, game, json_string_value(note), error);
    return write_end(&tx, kept, error) && show_note(request, error);
}

const Route routes_api_game_note[] = {
    {"GET", "/api/games/#/note", FOR_MEMBERS, show_note},
    {"POST", "/api/games/#/note", FOR_MEMBERS, keep_note},
    {NULL},
};
