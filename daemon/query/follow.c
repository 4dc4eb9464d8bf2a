#include "daemon/query/follow.h"

#include "db/chat.h"
#include "db/game_list.h"
#include "engine/text.h"

/* It changes with each event, offer to count and change of result, and for a player with chat. */
static char *pulse_of(const ReadTx *tx, const GameRow *game)
{
    GString *pulse = g_string_sized_new(31);
    bool plays = false;
    text_add_integer(pulse, game->events);
    text_add(pulse, "-");
    text_add(pulse, game->ending ? ending_name(game->ending) : "");
    text_add(pulse, "-");
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++) {
        text_add_integer(pulse, seat->agrees);
        text_add_integer(pulse, seat->place);
        plays |= seat->member == tx->asker;
    }
    text_add(pulse, "-");
    text_add_integer(pulse, plays ? db_chat_count(tx->db, game->id) : 0);
    return g_string_free(pulse, false);
}

char *game_view_pulse(const GameView *game_view)
{
    return pulse_of(game_view->tx, &game_view->game->row);
}

char *query_pulse(ReadTx *tx, Id id, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    g_auto(GameRow) game = {0};
    if (db_game(tx->db, id, &game))
        return pulse_of(tx, &game);
    refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
    return NULL;
}

static bool waits_for(const json_t *summary, Id member)
{
    EACH_ITEM(seat, json_object_get(summary, "seats"))
        if (field_int(seat, "member") == member)
            return field_int(seat, "seat") == field_int(summary, "on_turn");
    return false;
}

Id query_next_game(ReadTx *tx, Id played)
{
    json_auto_t *running = db_games_running(tx->db, tx->asker);
    Id longest = 0;
    bool handed_over = false;
    EACH_ITEM(game, running) {
        bool waits = waits_for(game, tx->asker);
        if (field_int(game, "id") == played)
            handed_over = !waits;
        else if (waits && !longest)
            longest = field_int(game, "id");
    }
    return handed_over && longest ? longest : played;
}

static const GameEvent *last_own_move(const GameView *game_view)
{
    for (guint number = game_view->game->events->len; number > 0; number--) {
        const GameEvent *done = game_event(game_view->game, number - 1);
        if (done->kind == STORED_MOVE && done->event.seat == game_view->seat && !done->forced)
            return done;
    }
    return NULL;
}

json_t *query_last_own_move(ReadTx *tx, Id game)
{
    g_autoptr(GameView) game_view = game_view_load(tx, game, NULL);
    const GameEvent *done = game_view ? last_own_move(game_view) : NULL;
    if (!done)
        return NULL;
    json_t *opponents = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (seat != game_view->seat)
            json_array_append_new(opponents, json_string(game_view_name(game_view, seat)));
    return json_pack("{s:I, s:o, s:o, s:o, s:i}", "id", (json_int_t)game, "title",
                     game_kind_title(game_view->kind), "opponents", opponents, "name",
                     game_view->kind->name_move(&done->event.move, MOVE_CANONICAL), "points",
                     done->points);
}
