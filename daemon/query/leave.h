/* A member's own leave, and the organiser's view of the club's time. */
#pragma once

#include "daemon/store/read_tx.h"

/* The asker's {year, days_a_year, days_left, days_left_next_year, away_until, leave}. `leave` lists
 * {id, begins, ends, days, granted, begun} for what has not ended. */
json_t *query_leave(ReadTx *tx);

/* For organisers: {paused_since, leave (everyone's, with `name`), downtime (see db_downtimes)}. */
json_t *query_club_time(ReadTx *tx, GError **error);

/* Rewrites the times in either answer as ISO 8601, for programs. Returns it. */
json_t *times_as_text(json_t *answer);
