/* Decisions and their effects. db/migrations/002/54-decisions.sql explains the fields. */
#pragma once

#include "db/result.h"

typedef enum {
    DECISION_RULING,
    DECISION_CORRECTION,
    DECISION_SETTLEMENT,
    DECISION_REMOVAL,
    DECISION_WITHDRAWAL,
    DECISION_CANCELLATION
} DecisionKind;

/* The ids that don't apply are 0. */
typedef struct {
    DecisionKind kind;
    Id member, game, result, tournament;
} DecisionRow;

/* It is about a rung if `ladder` is set, and else about the rating in `kind`, which is interned. */
typedef struct {
    Id member, ladder;
    const char *kind;
    int was, now;
} Effect;

/* The newest decision's id, or 0. */
Id db_decision_newest(Db *db);

/* The decisions after the id `after` become parts of the new one, and lose their effects. */
Id db_decision_add(Db *db, const DecisionRow *row, Id decider, Time at, Id after);

/* Of two effects on the same rung or rating, the first is kept. */
void db_effect_add(Db *db, Id decision, const Effect *effect);

/* An array of Effect: those of the decisions after this id, the oldest first. */
GArray *db_effects_after(Db *db, Id after);

/* {whole, at, kind, by, by_id, member, member_id, game, tournament} with names, or NULL. For a part
 * it describes the whole, whose id is `whole`. */
json_t *db_decision(Db *db, Id id);

/* [{name, ladder_id, ladder, kind, was, now}] of one member, or with 0 of all, the rungs first. */
json_t *db_effects(Db *db, Id whole, Id member, int most);

/* The newest decision's id, or 0: about a game or a result, of which one may be 0; that withdrew a
 * member from a tournament; that moved a member on a ladder since a time. */
Id db_decision_about(Db *db, Id game, Id result);
Id db_decision_withdrawing(Db *db, Id tournament, Id member);
Id db_decision_moving(Db *db, Id ladder, Id member, Time since);

/* The ids, newest first, of the decisions that changed a member's rung or rating. */
GArray *db_decisions_affecting(Db *db, Id member, int most);

/* The members whose rating depends on the result at `from` or on a later one. */
GArray *db_members_rated_from(Db *db, const char *kind, ResultOrder from);
