#include "daemon/web/playing.h"

#include "daemon/club/game.h"

typedef struct {
    Id id;
    Game *game;
    int turn;
    const char *typed;
    ClockFigures *clock;
} Playing;

static bool play(WriteTx *tx, Playing *playing, GError **error)
{
    playing->game = club_own_game_ahead(tx, playing->id, playing->game, error);
    if (!playing->game || !club_play(tx, playing->game, playing->turn, playing->typed, error))
        return false;
    if (playing->clock)
        *playing->clock = query_clock_figures(&(ReadTx){tx->club, tx->db, tx->member, tx->now},
                                              &playing->game->row);
    return true;
}

Game *request_play(Request *request, gint64 turn, const char *typed, ClockFigures *clock,
                   GError **error)
{
    Playing playing = {request_id(request), NULL, (int)CLAMP(turn, 0, G_MAXINT), typed, clock};
    playing.game = game_load(request_read(request)->db, playing.id, NULL);
    if (!read_end(&request->tx, NULL))
        g_clear_pointer(&playing.game, game_free);
    WriteTx tx = request_write(request);
    if (!write_end(&tx, play(&tx, &playing, error), error))
        g_clear_pointer(&playing.game, game_free);
    return playing.game;
}
