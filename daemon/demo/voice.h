/* The demo club's front page, announcements and monthly mail. */
#pragma once

#include "daemon/store/write_tx.h"

/* As the club itself, or as an organiser. */
bool demo_add_voice(WriteTx *tx, GError **error);
