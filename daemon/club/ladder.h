/* What members, organisers and results do on a ladder. docs/members/ladders.md has the rules. */
#pragma once

#include "daemon/club/start.h"
#include "daemon/store/write_tx.h"
#include "db/result.h"

enum { LONGEST_LADDER_NAME = 80 };

/* For organisers. Takes the plan's kind, options and clock. Returns the ladder's id, or 0. */
Id club_ladder_create(WriteTx *tx, const char *name, const GamePlan *plan, GError **error);

/* For organisers. A closed ladder keeps its order and its running games, and takes no new ones. */
bool club_ladder_change(WriteTx *tx, Id id, const char *name, bool closed, GError **error);

/* For organisers: whether results from a real table may count as challenges. */
bool club_ladder_take_table_results(WriteTx *tx, Id id, bool taken, GError **error);

/* For organisers. `ends` is in the future, or 0 for a season without a set end. */
bool club_ladder_set_season(WriteTx *tx, Id id, Time ends, GError **error);

/* For organisers: takes a member off at once, and tells them why. */
bool club_ladder_remove(WriteTx *tx, Id id, Id member, const char *reason, GError **error);

/* The same for every ladder that the member is on. */
bool club_ladders_remove(WriteTx *tx, Id member, const char *reason, GError **error);

/* These are for the member who acts, and doing them again changes nothing. Joining also cancels a
 * request to leave. */
bool club_ladder_join(WriteTx *tx, Id id, GError **error);
bool club_ladder_leave(WriteTx *tx, Id id, GError **error);

/* Starts the game and returns its id, or 0. */
Id club_ladder_challenge(WriteTx *tx, Id id, Id defender, GError **error);

/* "I am back": ends the actor's rest on every ladder. Returns on how many they were resting. */
int club_ladders_back(WriteTx *tx);

/* Takes a member who erases themselves off every ladder at once, without mail. The caller checks
 * the permission. End their games first, so that those who beat them take their rung. */
void club_ladders_drop(WriteTx *tx, Id member);

/* For a challenge that has just ended. `timed_out` is the member who did, or 0. */
bool club_ladder_game_ended(WriteTx *tx, const Result *result, Id timed_out, GError **error);
bool club_ladder_game_corrected(WriteTx *tx, const Result *result, GError **error);

/* For a table result that has just been confirmed. It takes its place in the history now, whenever
 * it was played. */
bool club_ladder_table_result_counts(WriteTx *tx, const Result *result, GError **error);

/* Takes those who have rested too long off a ladder. */
bool club_rest_timer(WriteTx *tx, Id id, GError **error);

/* Ends a ladder's season. */
bool club_season_timer(WriteTx *tx, Id id, GError **error);
