/* Adding results, and keeping the ratings and the archive's index in line with them. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/result.h"

/* For a result that has just been stored or corrected. */
void club_file_result(WriteTx *tx, const Result *result);

/* Takes it out of the archive's searches and records. */
void club_unfile_result(WriteTx *tx, const Result *result);

/* With RATE_LATER the caller must call club_ratings_replay before the transaction ends. */
typedef enum { RATE_NOW, RATE_LATER } RateWhen;

/* Adds a result that was played at a table or is imported, and returns its id or 0. The caller has
 * settled that it counts. It needs `origin`, `kind`, `ended`, `seats` and each seat's member. If
 * all places are 0 they follow from the scores, and no ending is ENDING_PLAYED. A date in the past
 * replays the ratings from there. */
Id club_result_add(WriteTx *tx, const Result *result, RateWhen when, GError **error);

/* The result of a game whose row has its ending, end time and places. To import a game, store it
 * so, and give this to club_result_add with ORIGIN_IMPORT. */
Result result_of_game(const Game *game);

int result_place_by_score(const Result *result, int seat);

/* Works out the ratings again from a stored result on. */
void club_ratings_follow(WriteTx *tx, const Result *result);

/* Works out all ratings again: after RATE_LATER, or when a number in their rules has changed. */
void club_ratings_replay(WriteTx *tx);
