/* The demo club's agenda, its other game and what it has published. */
#pragma once

#include "daemon/store/write_tx.h"

/* For a club with six members or more, of whom the first is an organiser, and with a ladder. */
bool demo_add_agenda(WriteTx *tx, GError **error);
