/* Bots against bots. A game follows from the setup's seed and the game's number alone, so games can
 * be played in any order and on any thread. */
#pragma once

#include "engine/play.h"

typedef struct {
    Play *start;
    uint64_t seed;
    int seats;
    const Bot *bots[MAX_SEATS];
    long budget;      /* for each move; 0 leaves it to the bot */
    int random_moves; /* each game opens with so many moves by lot, to tell games apart */
    bool review;      /* whether to count the moves that bot_review would mark */
} Selfplay;

enum { MOST_ENDINGS = 8 };

typedef struct {
    const char *name; /* from the game's name_ending */
    gint64 games;
} EndingCount;

/* Sums over games. Lists go in the bots' order. */
typedef struct {
    gint64 games, moves, squared_moves;
    gint64 draws;            /* games whose first place is shared; they are nobody's win */
    gint64 first_mover_wins; /* games won by the seat that made the first move */
    gint64 wins[MAX_SEATS], points[MAX_SEATS];
    gint64 reviewed[MAX_SEATS], marked[MAX_SEATS]; /* moves */
    EndingCount endings[MOST_ENDINGS]; /* by name; those not in use have none, and come last */
} Tally;

/* `names` has a bot for each of the setup's seats, and ends with NULL. Clear it in either case. */
bool selfplay_init(Selfplay *selfplay, const Setup *setup, char *const *names, GError **error);
void selfplay_clear(Selfplay *selfplay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selfplay, selfplay_clear)

/* The game with this number before its first move. */
Play *selfplay_deal(const Selfplay *selfplay, gint64 number);

/* Plays that game and adds it to `tally`, and its events to `events` unless that is NULL. The bots
 * move up one seat with each number. Returns a fingerprint of the moves. */
uint64_t selfplay_game(const Selfplay *selfplay, gint64 number, Tally *tally, GArray *events);

void tally_add(Tally *sum, const Tally *part);
