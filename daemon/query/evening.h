/* Club evenings, for members. docs/programs/contests.md has the fields. */
#pragma once

#include "daemon/store/read_tx.h"

/* Each line of `standings` also has its points as they are written, as `total`. */
json_t *query_evening(ReadTx *tx, Id id, GError **error);

/* Adds to query_evening's answer what only its page needs: {title, mine, waiting, season,
 * open_format, next_round, may_undo, may_end, takes_newcomers}, `may_enter` in each board and, for
 * an organiser, `here_count`, and `regulars` and `others` as [{name, here}]. */
void query_evening_complete(ReadTx *tx, json_t *shown);

/* [{id, tournament, name, game, format, number, began, open}], the newest first. */
json_t *query_evenings(ReadTx *tx, bool open, Id before, int most);

/* [{id, name}] of the tournaments whose next evening can be opened. */
json_t *query_evenings_to_open(ReadTx *tx);

/* evening_mail_data for the asker's newest board in an open evening, or NULL. */
json_t *query_own_table(ReadTx *tx);
