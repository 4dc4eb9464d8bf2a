/* The demo club's Keizer season. */
#pragma once

#include "daemon/store/write_tx.h"

/* Weekly evenings up to today among the members 1 to `members`, of whom the first is an organiser.
 * Tonight's is still going on. */
bool demo_add_evenings(WriteTx *tx, int members, GError **error);
