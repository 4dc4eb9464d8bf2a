/* Telling a member that something happened. An action says who is told what, in its own
 * transaction. outbox.c and push.c decide how and when that travels. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

typedef struct {
    Id member;        /* may be 0 if there is an `address` */
    const char *kind; /* its template is mails/KIND.html */
    const Game *game; /* shown as it stands now, as this member may see it */
    int turn;         /* the turn that a reply would be a move for */
    Id invitation;
    bool expires;            /* it is dropped once its turn or invitation has passed */
    const json_t *data;      /* an object of more values for the template */
    const json_t *answers;   /* see db/migrations/001/40-mail.sql */
    const char *link_secret; /* for its links; made up if NULL */
    bool important;          /* sent at once whatever the member's preference, as an answer is */
    /* A checked address to send it to in place of the member's. Such a mail is always tried, as a
     * sign-in mail is, and a reply to it does nothing. Without a member, `data` may give the
     * reader's `language` and `me: {name}`. */
    const char *address;
    bool again; /* a turn mail that its reader caused, and no move */
    Id cause;   /* for a timer's mail: the member whose share has been found to have room for it */
} Notification;

/* Returns whether a mail or a push was queued. No mail is for a bot, for a member who can't be
 * reached or wants no notifications, or when its cause's share is used up: see shares.h. */
bool club_notify(WriteTx *tx, const Notification *notification);

/* Tells the seat on turn to move. */
void club_notify_turn(WriteTx *tx, const Game *game);

/* The same, for a player who has asked for it in some way. It counts toward their own share. */
void club_notify_turn_again(WriteTx *tx, const Game *game);

/* Notifies every player but the one in seat `except`, which may be 0. */
void club_notify_players(WriteTx *tx, const Game *game, int except, const char *kind,
                         const json_t *data);

/* A turn notification for each game that waits for the member; returns how many are queued now.
 * `data` and `answers` may be NULL. */
int club_notify_turns(WriteTx *tx, Id member, const json_t *data, const json_t *answers);

/* After a game's end, chat has no turn mail to travel in, so it gets a mail of its own. What comes
 * too soon after that waits, and goes out together. The subject is the game. */
bool club_chat_timer(WriteTx *tx, Id id, GError **error);

/* Sends a turn mail that waited for room in its reader's share. The subject is the game. */
bool club_turn_mail_timer(WriteTx *tx, Id id, GError **error);
