/* Recording who ended or changed games from outside them, and what that did to each member's rungs
 * and ratings. An action begins a decision, names what it may change, acts, and stores it:
 *
 *     g_auto(Decision) decision = decision_begin(tx, (DecisionRow){DECISION_REMOVAL, member});
 *     decision_watch_ladder(&decision, ladder);
 *     ...
 *     Id id = decision_store(&decision);
 *
 * Decisions that are stored in between become its parts. A member is then told the effect of the
 * whole, and no rung that they held only halfway through it. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/decision.h"

typedef struct {
    WriteTx *tx;
    DecisionRow row;
    Id after;           /* the newest decision when this one began */
    GArray *concerned;  /* of Effect: stored also if they don't change */
    GArray *bystanders; /* of Effect: stored only if they change */
} Decision;

Decision decision_begin(WriteTx *tx, DecisionRow row);
void decision_clear(Decision *decision);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decision, decision_clear)

/* These note rungs and ratings as they are now: all of one member's; every rung of a ladder; those
 * that depend on a result; those that the end of a running game can change. */
void decision_watch_member(Decision *decision, Id member);
void decision_watch_ladder(Decision *decision, Id ladder);
void decision_watch_result(Decision *decision, const Result *result);
void decision_watch_game(Decision *decision, const Game *game);

/* Returns its id. A mail whose data has that as `decision` shows it as its reader sees it. */
Id decision_store(Decision *decision);

/* After decision_store: the ids of the members whose rung on a watched ladder has changed. */
GArray *decision_moved(const Decision *decision);

/* Makes `row.member` leave the running game `row.game`, and records that. If the actor is that
 * member, they resign. Otherwise they lose by the actor's decision. */
bool club_decide_to_leave(WriteTx *tx, DecisionRow row, GError **error);
