#include "daemon/query/advance.h"

#include "daemon/model/advance.h"
#include "db/advance.h"

json_t *game_view_advance_moves(const GameView *game_view, GError **error)
{
    if (!game_view->seat) {
        refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
        return NULL;
    }
    json_auto_t *own = db_advance(game_view->tx->db, game_view->id, game_view->tx->asker);
    return own && field_int(own, "turn") == game_view->status.turn
               ? json_incref(own)
               : json_pack("{s:i, s:[]}", "turn", game_view->status.turn, "lines");
}

static bool may_have_lines(const GameView *game_view)
{
    return game_view->seat && game_view->status.on_turn && advance_is_possible(game_view->kind);
}

static json_t *line_for_page(const GameView *game_view, const json_t *line, int number)
{
    g_autoptr(GString) text = g_string_new(NULL);
    EACH_ITEM(move, line)
        g_string_append_printf(text, "%s%s", text->len ? ";" : "", json_string_value(move));
    return json_pack("{s:i, s:s, s:o}", "number", number, "text", text->str, "moves",
                     advance_describe_line(game_view->game, game_view->seat, line));
}

json_t *game_view_advance_for_page(const GameView *game_view)
{
    if (!may_have_lines(game_view))
        return NULL;
    json_auto_t *own = game_view_advance_moves(game_view, NULL);
    json_t *lines = json_array();
    EACH_ITEM(line, json_object_get(own, "lines"))
        json_array_append_new(lines,
                              line_for_page(game_view, line, (int)json_array_size(lines) + 1));
    return json_pack("{s:i, s:s, s:b, s:o}", "turn", game_view->status.turn, "opponent",
                     game_view_name(game_view, game_view->status.on_turn), "may_add",
                     !game_view_is_on_turn(game_view), "lines", lines);
}

json_t *game_view_advance_from_tried(const GameView *game_view, const MoveList *tried)
{
    if (!may_have_lines(game_view))
        return NULL;
    guint count = tried->events->len, own = game_view_is_on_turn(game_view);
    while (count && move_list_event(tried, count - 1)->seat != game_view->seat)
        count--;
    g_autofree char *text = move_list_text(tried, count);
    g_autofree char *move = own && count ? move_list_text(tried, 1) : NULL;
    const char *line = count <= own ? NULL : move ? text + strlen(move) + strlen(";") : text;
    return json_pack("{s:i, s:s?, s:s?}", "turn", game_view->status.turn, "move", move, "line",
                     line);
}

bool game_view_played_in_advance(const GameView *game_view, guint index)
{
    const GameEvent *done = game_event(game_view->game, index);
    return advance_is_possible(game_view->kind) && done->kind == STORED_MOVE &&
           done->event.seat == game_view->seat &&
           db_advance_was_played(game_view->tx->db, game_view->id, done->turn);
}
