/* A tournament from its start, through its groups and final, to its end. */
#pragma once

#include "daemon/core/act.h"

/* For organisers. Closes the sign-up and starts all games of every group. */
bool club_tournament_start(Act *act, Id id, GError **error);

/* Once no game is running: starts the final, or ends it. A final that has started stands. After the
 * end, it announces the winners again if a correction has changed them. */
bool club_tournament_go_on(Act *act, Id id, GError **error);

/* db_tournament, or a refusal. */
json_t *tournament_find(Act *act, Id id, GError **error);

/* Puts an organiser's deed in the journal. `member` may be 0. */
void tournament_log(Act *act, const json_t *tournament, const char *deed, Id member);
