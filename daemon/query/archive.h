/* Finding what has finished. */
#pragma once

#include "daemon/store/read_tx.h"

enum { ARCHIVE_PAGE = 25 };

/* player, opponent, game, variant, year, ladder, tournament and result; ends with NULL. */
extern const char *const ARCHIVE_FILTERS[];

/* `wanted` is an object of strings: those filters, and `before` from an earlier page. Gives
 * {results, before}: at most `most` summaries (db/result.h), newest first, each with {title,
 * players, winners, shared}; and what leads to the next page, or null. A page stays the same while
 * newer games end. */
json_t *query_archive(ReadTx *tx, const json_t *wanted, int most, GError **error);

/* One of those summaries. */
json_t *result_summary(Db *db, Id result);

/* What the filters can be: {players, ladders, tournaments: [{id, name}], years, games: [{name,
 * title, variants: [{name, label}]}]}. */
json_t *query_archive_choices(ReadTx *tx);

/* The club's records: [{title, feats: [{label, value, holder, event, result (a summary)}]}]. */
json_t *query_club_records(ReadTx *tx);
