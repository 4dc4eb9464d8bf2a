#include "daemon/club/finish.h"

#include "daemon/club/owe.h"

static Ending ending_of(const Game *game)
{
    static const Ending ENDINGS[] = {[STORED_MOVE] = ENDING_PLAYED,
                                     [STORED_RESIGN] = ENDING_RESIGNED,
                                     [STORED_TIMEOUT] = ENDING_TIMEOUT,
                                     [STORED_AGREE] = ENDING_AGREED};
    guint events = game->events->len;
    return events ? ENDINGS[game_event(game, events - 1)->kind] : ENDING_PLAYED;
}

bool club_finish(Act *act, Game *game, GError **error)
{
    Status status = play_status(game->play);
    GameRow *row = &game->row;
    row->turn = status.turn;
    row->on_turn = 0;
    row->ending = ending_of(game);
    row->ended = act->now;
    db_game_update(act->db, row);
    for (int i = 0; i < row->seats; i++) {
        row->seat[i].place = status.place[i];
        row->seat[i].agrees = false;
        db_seat_update(act->db, row, i + 1);
    }
    club_owe_players(act, game, 0, "result", NULL);
    return true;
}
