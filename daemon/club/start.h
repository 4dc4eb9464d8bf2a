/* Starting a game. Invitations, the API and competitions all come here. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

typedef struct {
    const char *kind;
    const json_t *options; /* an object of strings, or NULL */
    int seats;
    Id members[MAX_SEATS]; /* in seat order */
    const char *clock;     /* NULL is the club's default */
    ContestKind contest;
    Id contest_id;
} GamePlan;

/* Whether such a game could start. With `members` left 0, it checks the rest alone. */
bool plan_check(const GamePlan *plan, GError **error);

/* Returns the game's id, or 0. The caller has settled that the actor may start it. */
Id club_start(WriteTx *tx, const GamePlan *plan, GError **error);
