/* What a member's reply asks for. It is worked out in a read transaction, since finding a move in
 * prose is too slow for the writer. */
#pragma once

#include "daemon/mail/in/command.h"
#include "daemon/store/read_tx.h"
#include "db/mail.h"
#include "engine/typed/whole.h"

/* The part of a reply that is about one mail of ours. */
typedef struct {
    Mail *answered;
    GString *typed;           /* all of its lines */
    GArray *calls;            /* of CommandCall, for the lines that are commands */
    GStringChunk *call_lines; /* the texts that those point into */
    GString *command_lines;   /* the lines that are commands without an intent */
    bool intents[INTENTS];    /* which of them the commands have */
    GPtrArray *chat;          /* what followed each "say" */
    GString *rest;            /* the other lines */
    char *move;      /* canonical: what `rest` means in the position that the mail showed */
    bool inferred;   /* `move` is not in a taught form, or could be taken for a choice by number */
    int chosen;      /* the number picked from the answered mail's list; -1 if several were */
    GError *misread; /* or why it is no legal move. Both are NULL if it is only prose */
    Remarks remarks; /* on `rest`. With a line unplaced, a move or a "yes" is not certain */
    bool unsure;     /* a yes is hedged, on its own line or in `rest` */
    bool hedged;     /* and so is a no: "maybe", "not yet" */
    bool misplaced;  /* it holds a move or chat for a game that this mail is not about */
} ParsedReply;

/* A list of ParsedReply: one, but for a digest also one for each game that the reply names. The
 * transaction's asker is the mail's member. */
GPtrArray *parse_reply_parts(ReadTx *tx, const Mail *answered, const char *typed);

/* The kinds of a mail that stands for none: for a mail without a token, and for its commands once
 * the member has confirmed them. */
#define NEW_MAIL "new"
#define CONFIRMED_MAIL "confirmed"

/* Only the commands, as a reply to a mail of such a kind. It looks for no move. */
ParsedReply *parse_commands(const char *typed, const char *kind);

/* Reads a yes or a no as it is read in reply to a question of ours. */
ParsedReply *parse_answer(const char *typed);

void parsed_reply_free(void *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParsedReply, parsed_reply_free)

/* The digest that a mail is or stands in for, or 0. */
Id parsed_reply_digest(const Mail *mail);
