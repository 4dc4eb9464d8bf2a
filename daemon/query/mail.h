/* How the club's mail fares, and a member's own mail settings. */
#pragma once

#include "daemon/query/game.h"
#include "db/mail.h"

/* For organisers and the club itself; the caller has settled that the asker is one.
 * {owed, oldest_owed_age (seconds; 0 if none), failed (in the last two weeks), last_trouble (the
 *  server's words, or null), down_since (a time, or null), sends (false: into the Maildir),
 *  delayed (how many wait by our fault or for the limit), delayed_since (a time, or null),
 *  daily_limit: null, or {limit, used (in the past 24 hours)},
 *  paused: [{id, address, since, why, members: [{id, name}], names}],
 *  imap: null, or {last_good (a time, or null), trouble (or null)}} */
json_t *query_mail_health(ReadTx *tx);

/* Refuses all but organisers. The health, and {failures, waiting} (db_mail_failures) and
 * {incoming: [{sender, received, outcome}]}. Nothing of what any mail says. */
json_t *query_mail_desk(ReadTx *tx, GError **error);

/* The asker's {address, habit, receipts, confirm, paused: null or {id, since, why}}. */
json_t *query_mail_preferences(ReadTx *tx);

/* db_pause for an organiser, or else NULL. */
json_t *query_mail_pause(ReadTx *tx, Id pause);

/* [{name, text}]: what the other players said since the asker's last turn began or, for a
 * chat mail, the lines that it was owed for. */
json_t *game_view_chat_for_mail(const GameView *game_view, const Mail *mail);

/* Whether the asker's address is paused. */
bool query_mail_is_paused(ReadTx *tx);

/* Whether this member has turned mail off. */
bool query_mail_is_stopped(ReadTx *tx, Id member);
