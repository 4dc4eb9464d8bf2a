/* Mail is owed in the transaction that causes it. The outbox sends it later. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

typedef struct {
    Id member;        /* may be 0 if there is an `address` */
    const char *kind; /* its template is mails/KIND.html */
    const Game *game; /* shown as it stands now, as this member may see it */
    int turn;         /* the turn that a reply would be a move for */
    Id invitation;
    bool expires;            /* not worth sending once its turn or invitation has passed */
    const json_t *data;      /* an object of more values for the template */
    const json_t *answers;   /* see db/migrations/001/40-mail.sql */
    const char *link_secret; /* for its links; made up if NULL */
    bool important;          /* sent at once whatever the member's habit, as an answer is */
    /* A checked address to send it to in place of the member's. Such a mail is always tried, as a
     * sign-in mail is, and a reply to it does nothing. Without a member, `data` may give the
     * reader's `language` and `me: {name}`. */
    const char *address;
    bool again; /* a turn mail that its reader caused, and no move */
    Id cause;   /* for a timer's mail: the member whose share has been found to have room for it */
} Notification;

/* Returns the mail's id, or 0 if none is due: to a bot, a member without an address, a paused
 * address, or a member who wants no mail. A game's mail may be held for a daily digest. Nor is
 * there an id for a mail past its cause's share: see shares.h. */
Id club_notify(WriteTx *tx, const Notification *notification);

/* The mail that tells the seat on turn to move. */
void club_notify_turn(WriteTx *tx, const Game *game);

/* The same, for a player who has asked for it in some way. It counts toward their own share. */
void club_notify_turn_again(WriteTx *tx, const Game *game);

/* Owes the same to every player but the one in seat `except`, which may be 0. */
void club_notify_players(WriteTx *tx, const Game *game, int except, const char *kind,
                         const json_t *data);

/* A turn mail for each game that waits for the member; returns how many are queued now. `data` and
 * `answers` may be NULL. */
int club_notify_turns(WriteTx *tx, Id member, const json_t *data, const json_t *answers);

/* After a game's end, chat has no turn mail to travel in, so it gets a mail of its own. What comes
 * too soon after that waits, and goes out together. The subject is the game. */
bool club_chat_timer(WriteTx *tx, Id id, GError **error);

/* A member's daily digest: every game that waits for them, and the game mail that was held. */
bool club_digest_timer(WriteTx *tx, Id member, GError **error);

/* Sends a turn mail that waited for room in its reader's share. The subject is the game. */
bool club_turn_mail_timer(WriteTx *tx, Id id, GError **error);
