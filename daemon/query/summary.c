#include "daemon/query/summary.h"

#include "daemon/query/stakes.h"

json_t *game_view_players(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

json_t *game_view_scores(const GameView *game_view)
{
    json_t *scores = json_array();
    for (int i = 0; i < game_view->status.seats; i++)
        json_array_append_new(scores, json_integer(game_view->status.score[i]));
    return scores;
}

json_t *game_view_winners(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (game_view->status.place[seat - 1] == 1)
            json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

json_t *game_view_events(const GameView *game_view)
{
    json_t *events = json_array();
    for (guint i = 0; i < game_view->game->events->len; i++) {
        const Event *event = &game_event(game_view->game, i)->event;
        json_t *entry = pack("{s:i}", "seat", event->seat);
        if (event->kind == EVENT_MOVE) {
            bool open = game_view->game->row.ending || event->seat == game_view->seat;
            g_autofree char *text =
                move_text(game_view->kind, &event->move, open ? MOVE_CANONICAL : MOVE_PUBLIC);
            json_object_set_new(entry, "move", json_string(text));
        } else {
            json_object_set_new(entry, event->kind == EVENT_LEAVE ? "leave" : "agree", json_true());
        }
        json_array_append_new(events, entry);
    }
    return events;
}

static json_t *offers(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (game_view->game->row.seat[seat - 1].agrees)
            json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

static json_t *summarise(const GameView *game_view, const ClockFigures *clock)
{
    const GameRow *row = &game_view->game->row;
    g_autoptr(GString) position = g_string_sized_new(2047);
    g_autoptr(GString) hand = g_string_new(NULL);
    game_view->kind->write_position(game_view->view, position);
    bool has_hand = game_view->seat && game_view->kind->write_hand(game_view->view, hand);
    g_autofree char *hash = seed_hash(row->seed);
    json_t *summary = pack(
        "{s:I, s:s, s:s, s:o, s:i, s:s?, s:o, s:s, s:s?, s:n, s:s, s:o, s:s?, s:O, s:b,"
        " s:o}",
        "id", (json_int_t)row->id, "game", row->kind, "status",
        game_view->over ? "finished" : "playing", "players", game_view_players(game_view), "turn",
        game_view->status.turn, "on_turn", game_view_name(game_view, game_view->status.on_turn),
        "scores", game_view_scores(game_view), "position", position->str, "hand",
        has_hand ? hand->str : NULL, "deadline", "seed_hash", hash, "winners",
        game_view_winners(game_view), "ending", ending_name(game_view->over ? row->ending : 0),
        "options", row->options, "chosen_seed", row->chosen_seed, "offers", offers(game_view));
    game_api_add_clock(summary, row, clock);
    game_api_add_contest(summary, game_view);
    return summary;
}

json_t *game_view_for_api(const GameView *game_view)
{
    ClockFigures clock = query_clock_figures(game_view->tx, &game_view->game->row);
    return summarise(game_view, &clock);
}

json_t *summary_after_move(Id mover, Game *game, const ClockFigures *clock)
{
    g_assert(!game->row.ending); /* only a result would need the database */
    ReadTx unconnected = {.asker = mover};
    g_autoptr(GameView) game_view = game_view_new(&unconnected, game);
    return summarise(game_view, clock);
}

json_t *query_games(ReadTx *tx, const GameFilter *filter, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_auto_t *found = db_games_find(tx->db, filter);
    json_auto_t *games = json_array();
    EACH_ITEM(row, found) {
        Id id = field_int(row, "id");
        g_autoptr(GameView) game_view = game_view_load(tx, id, NULL);
        json_array_append_new(
            games, game_view ? game_view_for_api(game_view)
                             : pack("{s:I, s:b}", "id", (json_int_t)id, "damaged", true));
    }
    return json_incref(games);
}
