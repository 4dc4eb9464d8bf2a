/* Winding up all that a member takes part in, and forgetting them. */
#pragma once

#include "daemon/store/write_tx.h"

typedef enum { SETTLE_RESIGN, SETTLE_VOID } Settling;

/* For organisers. Takes the member out of invitations, matches, tournaments and ladders, and ends
 * their other games. They stay a member. */
bool club_member_settle(WriteTx *tx, Id id, Settling games, const char *reason, GError **error);

/* For a member themselves, who resigns and needs no reason, or an organiser. `typed_name` must be
 * the member's. It settles first. Their games stay, under a name such as "former member 2". */
bool club_member_erase(WriteTx *tx, Id id, const char *typed_name, Settling games,
                       const char *reason, GError **error);

/* Has workers/sweeper.c clear what was deleted from the database out of the club's other files. */
void club_sweep_soon(WriteTx *tx);
#define SWEEP_NOTE "sweep since"
