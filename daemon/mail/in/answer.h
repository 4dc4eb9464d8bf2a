/* Our answers to a reply. The number of each sort is limited, in case the replies come from an
 * automatic responder that we did not recognise. The last answer says that it is the last. */
#pragma once

#include "daemon/mail/in/parsed_reply.h"
#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* A reply, or its part for one game, while it is carried out. */
struct Reply {
    WriteTx *tx;
    const ParsedReply *parsed;
    const json_t *thread; /* for Notification.answers */
    Game *game;           /* the answered mail's, or NULL */
    bool said;            /* the reply's chat is in the game */
    /* {id, name, email}, if the reply came from another member's address. */
    const json_t *other_member;
    bool in_commands;    /* its commands are being run, so answers are about those */
    const char *outcome; /* of what has been done so far, or NULL */
};

static inline bool reply_has(const Reply *reply, Intent intent)
{
    return reply->parsed->intents[intent];
}

/* To a question that is not about a game. A reply may say both. */
bool reply_says_yes(const Reply *reply);
bool reply_says_no(const Reply *reply);

bool reply_is_on_turn(const Reply *reply);

/* Whether the reply holds a move, legal or not, or something that looks like one. */
bool reply_tries_a_move(const Reply *reply);

/* The number of events up to and with the member's last own one. */
int reply_own_events(const Reply *reply);

/* Each takes over its JSON, which may be NULL. A reply to a plain answer counts for the same turn
 * as the mail before it. One that shows the table counts for the present turn. */
void answer_plainly(const Reply *reply, const char *kind, json_t *data);
void answer_with_table(const Reply *reply, const char *kind, json_t *data);
void answer_note(const Reply *reply, json_t *phrase);

/* For an answer that is not about the answered mail's game or invitation. */
void answer_aside(const Reply *reply, const char *kind, json_t *given);

/* Says that a change was made. */
void answer_changed(const Reply *reply, json_t *phrase);

/* The start of what was typed, on one line, for quoting it back. */
char *answer_echo(const char *typed);

/* These return the outcome. */
const char *answer_refusal(const Reply *reply, const GError *refusal);
const char *answer_no(const Reply *reply, const char *code);
