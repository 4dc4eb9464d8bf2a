/* Mail is owed in the transaction that causes it. The outbox sends it later. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/core/game.h"

typedef struct {
    Id member;
    const char *kind; /* its template is mails/KIND.html */
    const Game *game; /* shown as it stands now, as this member may see it */
    int turn;         /* the turn that a reply would be a move for */
    Id invitation;
    bool perishable;         /* not worth sending once its turn or invitation has passed */
    const json_t *data;      /* an object of more values for the template */
    const json_t *answers;   /* see db/migrations/001/40-mail.sql */
    const char *link_secret; /* for its links; made up if NULL */
} Owed;

void club_owe(Act *act, const Owed *owed);

/* The mail that tells the seat on turn to move. */
void club_owe_turn(Act *act, const Game *game);

/* Owes the same to every player but the one in seat `except`, which may be 0. */
void club_owe_players(Act *act, const Game *game, int except, const char *kind, const json_t *data);
