/* Keeping the score of a game at a real table. Its keeper and its players may all write on a sheet.
 * Each change names the turn that its sender saw, so a change from a stale page is refused.
 * Sending the same change again changes nothing. */
#pragma once

#include "daemon/club/start.h"

/* It takes the plan's kind, options, seats and members. Returns the sheet's id, or 0. */
Id club_score_sheet_start(WriteTx *tx, const GamePlan *plan, GError **error);

bool club_score_sheet_play(WriteTx *tx, Id id, gint64 turn, const char *typed, GError **error);
bool club_score_sheet_undo(WriteTx *tx, Id id, gint64 turn, GError **error);

/* Each is a seat, or 0 for nobody. */
typedef struct {
    gint64 went_out; /* gets the bonus */
    gint64 resigned; /* only if score_sheet_can_stop; nobody then means that all agreed to count */
} SheetEnding;

/* Enters the scores as a table result. Returns that result's id, or 0. */
Id club_score_sheet_save(WriteTx *tx, Id id, gint64 turn, SheetEnding ending, GError **error);

bool club_score_sheet_discard(WriteTx *tx, Id id, GError **error);
