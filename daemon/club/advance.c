#include "daemon/club/advance.h"

#include "daemon/club/bots.h"
#include "daemon/club/clocks.h"
#include "daemon/club/finish.h"
#include "daemon/club/owe.h"

static bool store_event(Act *act, Game *game, StoredKind kind, int seat, const Move *move,
                        GError **error)
{
    if (!game_apply(game, kind, seat, move, act->now, error))
        return false;
    g_autofree char *text = move ? move_text(game->kind, move, MOVE_CANONICAL) : NULL;
    db_event_add(act->db, game->row.id, (int)game->events->len,
                 &(EventRow){kind, seat, text, act->now});
    return true;
}

static bool take_first(const Move *move, void *first)
{
    *(Move *)first = *move;
    return false;
}

static bool play_forced_passes(Act *act, Game *game, GError **error)
{
    for (Status status; (status = game->status).forced;) {
        g_autofree View *view = play_view(game->play, status.on_turn);
        Move pass = {0};
        game->kind->each_move(view, take_first, &pass);
        if (!store_event(act, game, STORED_MOVE, status.on_turn, &pass, error))
            return false;
    }
    return true;
}

/* An offer to count stands until another player moves instead. */
static bool offer_stands(const Game *game, int seat)
{
    const GameEvent *last = game->events->len ? game_event(game, game->events->len - 1) : NULL;
    return !last || last->kind != STORED_MOVE || last->event.seat == seat;
}

static void update_seats(Act *act, Game *game, const Status *status)
{
    for (int i = 0; i < game->row.seats; i++) {
        Seat *seat = &game->row.seat[i];
        bool agrees = seat->agrees && offer_stands(game, i + 1);
        if (seat->score == status->score[i] && seat->gone == status->left[i] &&
            seat->agrees == agrees)
            continue;
        seat->score = status->score[i];
        seat->gone = status->left[i];
        seat->agrees = agrees;
        db_seat_update(act->db, &game->row, i + 1);
    }
}

static void begin_turn(Act *act, Game *game, const Status *status)
{
    club_clock_switch(act, &game->row, status->on_turn);
    game->row.turn = status->turn;
    game->row.on_turn = status->on_turn;
    game->row.turn_began = act->now;
    db_game_update(act->db, &game->row);
    club_owe_turn(act, game);
    club_call_bot(act, &game->row);
}

bool club_advance(Act *act, Game *game, GError **error)
{
    if (!play_forced_passes(act, game, error))
        return false;
    Status status = game->status;
    update_seats(act, game, &status);
    if (!status.on_turn)
        return club_finish(act, game, error);
    /* When a third player leaves, the turn may go on as it was. */
    if (status.turn != game->row.turn || status.on_turn != game->row.on_turn)
        begin_turn(act, game, &status);
    return true;
}

bool club_event(Act *act, Game *game, StoredKind kind, int seat, const Move *move, GError **error)
{
    bool nested = act->in_game_event;
    act->in_game_event = true;
    bool done = store_event(act, game, kind, seat, move, error) && club_advance(act, game, error);
    act->in_game_event = nested;
    return done;
}
