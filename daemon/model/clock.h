/* A running game's clock at one instant, worked out from what is stored. Actions and queries both
 * use this, so an outage is credited even before the scheduler has stored it. */
#pragma once

#include "db/clock.h"
#include "engine/contest/clock.h"

typedef struct {
    ClockRow row;
    int seat;      /* on turn */
    GArray *stops; /* of Stop; one that is still going counts as ending now */
    Time deadline; /* the last second in which a move is in time */
    bool held;     /* by a pause or a delayed turn mail, so the deadline still recedes */
} GameClock;

/* False for a game that is over or has no time limit. Clear it either way. */
bool game_clock_read(Db *db, const GameRow *game, Time now, GameClock *clock);
void game_clock_clear(GameClock *clock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameClock, game_clock_clear)

/* A seat's seconds at that instant; never below 0. */
gint64 game_clock_left(const GameClock *clock, int seat, Time at);

/* When the seat on turn has this many seconds left. */
Time game_clock_when_left(const GameClock *clock, gint64 seconds);

/* Whether so long a time between two heartbeats, or back in time, is credited. */
bool gap_is_outage(Db *db, gint64 seconds);
