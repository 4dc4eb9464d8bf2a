/* Results of games played at a real table. One counts once it is confirmed. */
#pragma once

#include "daemon/store/write_tx.h"
#include "engine/game.h"

enum { HIGHEST_TABLE_SCORE = 9999 };

typedef struct {
    const char *kind;
    const char *date; /* "2026-03-17", in the actor's zone; NULL is today */
    int seats;
    Id members[MAX_SEATS];
    int scores[MAX_SEATS]; /* the highest wins */
    const char *variant;   /* NULL is the usual one; one for learning is not rated */
    int resigned;          /* a seat, which comes last whatever its score, or 0 */
    bool agreed;           /* the players agreed to stop and count */
} TableResult;

/* Any member may enter one; the other players are asked by mail. Entering what already waits adds
 * nothing, and confirms it if the actor is an opponent. Returns its id, for /results/ID, or 0. */
Id club_table_result_enter(WriteTx *tx, const TableResult *result, GError **error);

/* For an organiser, or a player other than whoever entered it; that member may only say no, which
 * withdraws it. Giving the same answer again changes nothing. */
bool club_table_result_answer(WriteTx *tx, Id id, bool confirm, GError **error);
