/* What a member could join or should answer, beside their own games. */
#pragma once

#include "daemon/store/read_tx.h"

/* For parts/home-events.html, as `events`. */
json_t *query_home_events(ReadTx *tx);
