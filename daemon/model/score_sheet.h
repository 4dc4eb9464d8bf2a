/* A score sheet, replayed: the turns of a game that is being played at a real table. */
#pragma once

#include "daemon/model/move_list.h"
#include "db/score_sheet.h"

typedef struct {
    ScoreSheetRow row;
    MoveList *move_list;
} ScoreSheet;

/* Whether the game has an option that is not for play by post, which is what a sheet turns on. */
bool score_sheet_suits(const GameKind *kind);

/* What going out adds to a score: `going_out` in the game's keeper.json, or 0. */
int score_sheet_bonus(const GameKind *kind);

/* Only for its keeper and its players. */
ScoreSheet *score_sheet_load(Db *db, Id id, Id asker, GError **error);
void score_sheet_free(ScoreSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoreSheet, score_sheet_free)
