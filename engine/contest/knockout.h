/* The knock-out: a seeded bracket in which the loser of each tie is out. The rules are in
 * docs/members/formats.md. */
#pragma once

#include "engine/contest/tournament.h"

int knockout_rounds(int players, bool twice);
bool knockout_pair_round(const GroupState *group, int round, GArray *pairings);

/* A drawn or void game is played again once, with the seats turned. */
void knockout_pair_replays(const GroupState *group, GArray *pairings);

/* Those who went out in the same round share a place, and so do those who are still in. */
void knockout_rank(const GroupState *group, Tally *tallies);

/* A place in the bracket. A player who is not known yet is 0, and so is a first round's bye. */
typedef struct {
    int round;
    int upper, lower;
    int winner;   /* 0 while it is open */
    int games;    /* how many outcomes it has */
    bool replay;  /* it needs a game that has not been paired */
    bool by_seed; /* no game decided it, so the better seed went on */
    bool stands;  /* a correction came after the next round was paired, and changed nothing here */
} Tie;

/* An array of Tie for all rounds, the first round first, and each from the top. The winners of
 * neighbours meet. */
GArray *knockout_bracket(const GroupState *group);
