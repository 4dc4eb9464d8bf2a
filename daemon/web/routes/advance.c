/* Advance moves: the answers that a player leaves for the opponent's next moves. */
#include "daemon/club/advance.h"
#include "daemon/club/game.h"
#include "daemon/model/advance.h"
#include "daemon/query/advance.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/game_page.h"

static json_t *lines_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    return game_view ? game_view_advance_moves(game_view, error) : NULL;
}

typedef bool (*Save)(WriteTx *tx, const Game *game, int turn, const json_t *typed, GError **error);

/* With a `move` the asker is on turn, and so has no earlier lines to replace or add to. */
static bool save_lines(WriteTx *tx, Params *params, Save save, const json_t *lines, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    int turn = params_count(params, "turn", 0);
    const char *move = params_optional(params, "move");
    if (!game)
        return false;
    return move ? club_advance_moves_after(tx, game, turn, move, lines, error)
                : save(tx, game, turn, lines, error);
}

static bool set_lines(WriteTx *tx, Params *params, GError **error)
{
    return save_lines(tx, params, club_advance_moves_set, params_value(params, "lines"), error);
}

static bool add_line(WriteTx *tx, Params *params, GError **error)
{
    json_auto_t *lines = json_pack("[o]", advance_split(params_text(params, "line")));
    return save_lines(tx, params, club_advance_moves_add, lines, error);
}

static bool remove_line(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    json_auto_t *line = advance_split(params_text(params, "line"));
    return game &&
           club_advance_moves_remove(tx, game, params_count(params, "turn", 0), line, error);
}

const Route routes_advance[] = {
    {GET, NULL, "/api/games/#/plan", FOR_MEMBERS, .answer = lines_answer},
    {POST, NULL, "/api/games/#/plan", FOR_MEMBERS,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"lines", FIELD_LIST, REQUIRED},
            {"move", FIELD_TEXT}),
     .action = set_lines, .answer = lines_answer},
    {POST, "/games/#/plan/add", NULL, FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"line", FIELD_TEXT, REQUIRED}, {"move", FIELD_TEXT}),
     .action = add_line, .page = &GAME_PAGE, .form = "advance",
     .then = "/games/#?done=advance-added#advance"},
    {POST, "/games/#/plan/remove", NULL, FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"line", FIELD_TEXT, REQUIRED}),
     .action = remove_line, .page = &GAME_PAGE, .form = "advance",
     .then = "/games/#?done=advance-removed#advance"},
    {0},
};
