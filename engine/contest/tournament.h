/* The formats of a tournament. Each is a file that pairs a round and ranks the players, and a row
 * in TOURNAMENT_FORMATS. Players and rounds are numbered from 1. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int round;
    int first, second; /* by seat */
} Pairing;

typedef struct {
    int first, second;
    int first_halves; /* 2 if the first won, 1 for a draw */
} Outcome;

/* All that a format knows of a group of players. */
typedef struct {
    int players;
    bool twice; /* each pair plays again with the seats turned */
    const Outcome *outcomes;
    size_t games; /* the number of outcomes so far */
} GroupState;

/* Points are counted in halves and quarters, so that they compare exactly. */
typedef struct {
    bool struck; /* set by the caller: none of their games counts, and their place is 0 */
    int played, wins, halves;
    int quarters; /* the tie-break */
    int place;    /* equal players share one */
} Tally;

typedef struct {
    /* Appends the round's games to an array of Pairing. False if there is no such round. */
    bool (*pair_round)(const GroupState *group, int round, GArray *pairings);
    /* Player 1's tally is at index 0. All fields but `struck` start at 0. */
    void (*rank)(const GroupState *group, Tally *tallies);
} TournamentFormat;

typedef enum { FORMAT_ROUND_ROBIN } FormatKind;

extern const TournamentFormat TOURNAMENT_FORMATS[];
