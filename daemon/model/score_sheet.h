/* A score sheet, replayed: the turns of a game that is being played at a real table. */
#pragma once

#include "daemon/model/move_list.h"
#include "db/score_sheet.h"

typedef struct {
    ScoreSheetRow row;
    MoveList *move_list;
} ScoreSheet;

/* Whether the game can be followed without knowing any hand: it has none, or it has an option that
 * is not for play by post, which a sheet turns on. */
bool score_sheet_suits(const GameKind *kind);

/* What going out adds to a score: `going_out` in the game's keeper.json, or 0. */
int score_sheet_bonus(const GameKind *kind);

/* Whether a move's steps must be copied on the table: `effects` in the game's keeper.json. */
bool score_sheet_has_effects(const GameKind *kind);

/* The phrase for what a seat plays with, from `sides` in the game's keeper.json, or NULL. */
json_t *score_sheet_side(const GameKind *kind, int seat);

/* Whether the game still runs, and may be ended here by agreement or by resigning. */
bool score_sheet_can_stop(const ScoreSheet *sheet);

/* Only for its keeper and its players. */
ScoreSheet *score_sheet_load(Db *db, Id id, Id asker, GError **error);
void score_sheet_free(ScoreSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoreSheet, score_sheet_free)

/* For whoever started it, and for its players once that member has left the club. */
bool score_sheet_may_be_discarded_by(Db *db, const ScoreSheet *sheet, Id member);
