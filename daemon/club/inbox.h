/* What is stored about incoming mail, and what carrying out a reply needs to read in its own write
 * transaction. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/invitation.h"

enum { INBOX_KEEPS = 200 * 1024 * 1024 }; /* bytes of messages, in all */

/* Whether a message with this identity has been stored before. */
bool club_inbox_has(WriteTx *tx, const char *identity);

/* Stores a message as the actor's, and deletes the oldest ones beyond INBOX_KEEPS. */
void club_inbox_add(WriteTx *tx, const char *identity, const char *from, const char *outcome,
                    GBytes *message);

/* How many answers that count as `sort` the member got in the last `span` seconds, about `game` (or
 * 0, about none) after at least `events` events. */
int club_answers_sent(WriteTx *tx, Id member, Id game, const char *sort, int events, Time span);

/* Whether the actor said this line in the game after `events` events. */
bool club_has_said(WriteTx *tx, Id game, int events, const char *text);

/* When the actor's leave ends, or 0. */
Time club_away_until(WriteTx *tx);

/* Whether a member has this name. */
bool club_has_member_named(WriteTx *tx, const char *name);

/* db_members. */
json_t *club_people(WriteTx *tx);

/* db_past_members. */
json_t *club_past_people(WriteTx *tx);

/* db_members_at_address, for an address or for the actor's. */
json_t *club_people_at(WriteTx *tx, const char *address);
json_t *club_people_with_actor(WriteTx *tx);

/* Marks the question in this mail as answered. Returns when it was asked, or 0 if it had that mark
 * already. */
Time club_close_question(WriteTx *tx, Id mail);

/* db_invitation, for an invitation that the actor has just made. */
Invitation *club_own_invitation(WriteTx *tx, Id id);

/* The game as it is stored, for a caller whose copy was changed by an action that was undone. */
Game *club_reload_game(WriteTx *tx, const Game *game);

/* A probe is a test mail of `turnpost doctor`. The daemon may be the process that receives it, so
 * its status is kept in the database: one of these three, or why it bounced. NULL forgets it. */
#define PROBE_AWAITED "awaited"
#define PROBE_ARRIVED "arrived"
#define PROBE_STRIPPED "stripped" /* it came, but a reply to it would hold no token */
void club_probe_set(WriteTx *tx, const char *token, const char *status);
bool club_probe_is_known(WriteTx *tx, const char *token);

/* How far the IMAP mailbox or its junk folder has been read, in the poller's own format. */
void club_mailbox_set_place(WriteTx *tx, bool junk, const char *place);

/* Why the last poll failed, or NULL. Returns whether that differs from the poll before. */
bool club_mailbox_set_trouble(WriteTx *tx, const char *trouble);
