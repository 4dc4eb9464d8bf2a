/* What organisers see. Each refuses anyone else, and none looks inside a game. */
#pragma once

#include "daemon/store/read_tx.h"

/* {url, mail (query_mail_health), applicants, silent (db_roster_silent, without those on leave),
 *  unreachable: [{id, name, address, since, why}], stuck (whether mail needs a look), members (how
 *  many), paused, journal (the last few)} */
json_t *query_desk(ReadTx *tx, GError **error);

/* {members}: db_roster's, each with `unreachable` and `away_until`. */
json_t *query_desk_members(ReadTx *tx, GError **error);

/* {person (as in that list), games (running, as below), journal} */
json_t *query_desk_member(ReadTx *tx, Id id, GError **error);

/* {games, more}: db_roster_games's, each with a `title`. */
json_t *query_desk_games(ReadTx *tx, GError **error);

/* {journal: [{id, at, organiser, deed (a sentence), game, member, reason}], next}, newest first.
 * `next` is the `before` of the next page, or null. */
json_t *query_desk_journal(ReadTx *tx, Id before, GError **error);

/* {joining, groups: [{title, rules: [{name, label, value, default, least, most}]}],
 *  file: [{key, value}]}. A secret in the file shows only whether it is set. */
json_t *query_desk_settings(ReadTx *tx, GError **error);

bool query_needs_organiser(ReadTx *tx, GError **error);

/* {members, games_running, games_started, results}, for monitors. */
json_t *query_counts(ReadTx *tx);
