#include "daemon/web/playing.h"

#include "daemon/club/play.h"

typedef struct {
    Id id;
    Game *game;
    int turn;
    const char *typed;
    ClockFigures *clock;
} Playing;

static bool play(Act *act, Playing *playing, GError **error)
{
    playing->game = club_own_game_ahead(act, playing->id, playing->game, error);
    if (!playing->game || !club_play(act, playing->game, playing->turn, playing->typed, error))
        return false;
    if (playing->clock)
        *playing->clock = query_clock_figures(&(Reading){act->club, act->db, act->member, act->now},
                                              &playing->game->row);
    return true;
}

Game *request_play(Request *request, gint64 turn, const char *typed, ClockFigures *clock,
                   GError **error)
{
    Playing playing = {request_id(request), NULL, (int)CLAMP(turn, 0, G_MAXINT), typed, clock};
    playing.game = game_load(request_reading(request)->db, playing.id, NULL);
    if (!reading_end(&request->reading, NULL))
        g_clear_pointer(&playing.game, game_free);
    Act act = request_act(request);
    if (!act_end(&act, play(&act, &playing, error), error))
        g_clear_pointer(&playing.game, game_free);
    return playing.game;
}
