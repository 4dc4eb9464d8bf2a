/* Results of games played at a real table. One counts once it is confirmed. */
#pragma once

#include "daemon/store/write_tx.h"
#include "engine/game.h"

enum { HIGHEST_TABLE_SCORE = 9999 };

/* What becomes of an entry that equals one that waits or counts. Except with SAME_IS_ANOTHER_GAME,
 * it confirms an equal one that waits for the actor. */
typedef enum {
    SAME_JOINS_WAITING, /* nothing is added while the equal one waits */
    SAME_IS_REFUSED,
    SAME_IS_ADDED,
    SAME_IS_ANOTHER_GAME,
} IfSame;

typedef struct {
    const char *kind;
    const char *date; /* "2026-03-17", in the actor's zone; NULL is today */
    int seats;
    Id members[MAX_SEATS];
    int scores[MAX_SEATS]; /* the highest wins */
    const char *variant;   /* NULL is the usual one; one for learning is not rated */
    int resigned;          /* a seat, which comes last whatever its score, or 0 */
    bool agreed;           /* the players agreed to stop and count */
    IfSame if_same;
    Id ladder; /* on which it is to count as a challenge, or 0 */
} TableResult;

/* Any member may enter one; the other players are asked by mail. Returns its id, for /results/ID,
 * or 0. A game of a club evening goes to its board, and counts at once. */
Id club_table_result_enter(WriteTx *tx, const TableResult *result, GError **error);

/* For an organiser who didn't play, or a player other than whoever entered it; that member may only
 * say no, which withdraws it. Giving the same answer again changes nothing. */
bool club_table_result_answer(WriteTx *tx, Id id, bool confirm, GError **error);
