/* Who sits first, in the formats that pair each round anew. Only played games count. */
#pragma once

#include "engine/contest/tournament.h"

typedef struct Seats Seats;

Seats *seats_new(const GroupState *group);
void seats_free(Seats *seats);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seats, seats_free)

/* 1 or 2: the seat that the player has had less often, or else did not have last. 0 before their
 * first game. */
int seats_due(const Seats *seats, int player);

/* Seats two players at a board, which is numbered from 1. `higher` is the higher in the list. */
Pairing seats_assign(const Seats *seats, int round, int board, int higher, int lower);
