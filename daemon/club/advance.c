#include "daemon/club/advance.h"

#include "daemon/club/bots.h"
#include "daemon/club/clocks.h"
#include "daemon/club/finish.h"
#include "daemon/club/notify.h"

static bool store_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                        GError **error)
{
    if (!game_apply(game, kind, seat, move, tx->now, error))
        return false;
    g_autofree char *text = move ? move_text(game->kind, move, MOVE_CANONICAL) : NULL;
    db_event_add(tx->db, game->row.id, (int)game->events->len,
                 &(EventRow){kind, seat, text, tx->now});
    return true;
}

static bool take_first(const Move *move, void *first)
{
    *(Move *)first = *move;
    return false;
}

static bool play_forced_passes(WriteTx *tx, Game *game, GError **error)
{
    for (Status status; (status = game->status).forced;) {
        g_autofree View *view = play_view(game->play, status.on_turn);
        Move pass = {0};
        game->kind->each_move(view, take_first, &pass);
        if (!store_event(tx, game, STORED_MOVE, status.on_turn, &pass, error))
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

static void update_seats(WriteTx *tx, Game *game, const Status *status)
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
        db_seat_update(tx->db, &game->row, i + 1);
    }
}

static void begin_turn(WriteTx *tx, Game *game, const Status *status)
{
    club_clock_switch(tx, &game->row, status->on_turn);
    game->row.turn = status->turn;
    game->row.on_turn = status->on_turn;
    game->row.turn_began = tx->now;
    db_game_update(tx->db, &game->row);
    club_notify_turn(tx, game);
    club_call_bot(tx, &game->row);
}

bool club_advance(WriteTx *tx, Game *game, GError **error)
{
    if (!play_forced_passes(tx, game, error))
        return false;
    Status status = game->status;
    update_seats(tx, game, &status);
    if (!status.on_turn)
        return club_finish(tx, game, error);
    /* When a third player leaves, the turn may go on as it was. */
    if (status.turn != game->row.turn || status.on_turn != game->row.on_turn)
        begin_turn(tx, game, &status);
    return true;
}

bool club_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                GError **error)
{
    bool nested = tx->in_game_event;
    tx->in_game_event = true;
    bool done = store_event(tx, game, kind, seat, move, error) && club_advance(tx, game, error);
    tx->in_game_event = nested;
    return done;
}
