/* Keeping the score of a game at a real table. Its keeper and its players may all write on a sheet.
 * Each change names the turn that its sender saw, so a change from a stale page is refused.
 * Sending the same change again changes nothing. */
#pragma once

#include "daemon/club/start.h"

/* It takes the plan's kind, seats and members; seat 1 begins. Returns the sheet's id, or 0. */
Id club_score_sheet_start(WriteTx *tx, const GamePlan *plan, GError **error);

bool club_score_sheet_play(WriteTx *tx, Id id, gint64 turn, const char *typed, GError **error);
bool club_score_sheet_undo(WriteTx *tx, Id id, gint64 turn, GError **error);

/* Enters the scores as a table result, with the bonus for the seat `went_out` (0 for nobody).
 * Returns that result's id, or 0. */
Id club_score_sheet_save(WriteTx *tx, Id id, gint64 turn, gint64 went_out, GError **error);

bool club_score_sheet_discard(WriteTx *tx, Id id, GError **error);
