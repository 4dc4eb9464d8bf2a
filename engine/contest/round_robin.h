/* The arithmetic of a round robin: who meets whom, the groups, and the ranking. Players are
 * numbered from 1. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int round;         /* from 1 */
    int first, second; /* by seat */
} Pairing;

/* An array of Pairing, by the Berger tables. With `twice` they are played again, seats turned. */
GArray *round_robin_pairings(int players, bool twice);

/* The fewest groups of at most `size` that hold the players. */
int round_robin_groups(int players, int size);

/* The group, from 1, of the player with this rank by rating. Players are dealt to and fro, so that
 * the groups are about as strong and their winners meet as equals. */
int round_robin_group_of(int rank, int groups);

/* Whether withdrawing now strikes a player from the standings. */
bool round_robin_strikes(int finished, int games);

typedef struct {
    int first, second;
    int first_halves; /* 2 if the first won, 1 for a draw */
} Outcome;

/* Points are counted in halves and quarters, so that equal is exactly equal. */
typedef struct {
    bool struck; /* given: then none of their games counts, and their place is 0 */
    int played, wins, halves;
    int quarters; /* Sonneborn-Berger */
    int place;    /* equals share one */
} Tally;

/* Player 1's tally is at index 0. All but `struck` start at 0. */
void round_robin_rank(Tally *tallies, int players, const Outcome *outcomes, size_t count);
