/* The state of the club's mail, a member's mail settings, and what daemon/mail/ needs to read. */
#pragma once

#include "daemon/model/mail.h"
#include "daemon/model/member.h"
#include "daemon/query/game.h"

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

/* The asker's {address, habit, receipts, confirm, offers, paused: null or {id, since, why}}. */
json_t *query_mail_preferences(ReadTx *tx);

/* db_pause for an organiser, or else NULL. */
json_t *query_mail_pause(ReadTx *tx, Id pause);

/* [{name, text}]: what the other players said since the asker's last turn began or, for a
 * chat mail, the lines that it was queued for. */
json_t *game_view_chat_for_mail(const GameView *game_view, const Mail *mail);

/* Whether the asker's address is paused. */
bool query_mail_is_paused(ReadTx *tx);

/* Whether this member has turned mail off. */
bool query_mail_is_stopped(ReadTx *tx, Id member);

/* The rest is for daemon/mail/ only, and checks no rights. */

/* What the outbox should do now. The caller frees the members. `later` gets the ids of up to
 * `most` mails that will follow `next` if nothing changes. */
DueMail query_mail_due(ReadTx *tx, GArray *later, guint most);

/* NULL if there is no such mail. */
Mail *query_mail(ReadTx *tx, Id id);
Mail *query_mail_with_token(ReadTx *tx, const char *token);

/* [{id}] of the mails in a digest, the turns first. */
json_t *query_mail_enclosed(ReadTx *tx, Id digest);

/* The mail's game in the position that the mail showed, or NULL. */
Game *query_mail_game(ReadTx *tx, const Mail *mail);

/* The mail's member, with the address that it goes to. For a mail to someone who is no member, only
 * the name, address and language are set. */
Member *query_mail_recipient(ReadTx *tx, const Mail *mail);

/* {id, name, email} of a member at the address `from`, or NULL if it is the owner's or nobody's. */
json_t *query_other_member_at(ReadTx *tx, const char *from, Id owner);

/* See club_probe_set. NULL for an unknown token. */
char *query_probe_status(ReadTx *tx, const char *token);

/* What club_mailbox_set_place stored, or NULL. `first_mail` is when the oldest mail that we still
 * have was made, or 0. */
char *query_mailbox_place(ReadTx *tx, bool junk, Time *first_mail);

bool query_monthly_is_stopped(ReadTx *tx, Id member);

/* How many announcements and monthly mails may still go out today under mail.daily_limit. */
gint64 query_bulk_mail_room(ReadTx *tx);
