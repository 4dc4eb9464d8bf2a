/* The three families of moves behind rules.h: lays, the five moves of lying pieces, and puts.
 * Each judge takes for granted that the turn allows that kind of move. */
#pragma once

#include "engine/kwantum/rules.h"

Legality kwantum_judge_lay(const Position *position, const Action *lay);
bool kwantum_each_lay(const Position *position, ActionVisitor visit, void *data);

/* Whether the seat has a lay that keeps its start's bans, or that bonds in domino. If it has none,
 * any lay will do. */
bool kwantum_has_proper_lay(const Position *position);

Legality kwantum_judge_move(const Position *position, const Action *move);
bool kwantum_each_move(const Position *position, ActionVisitor visit, void *data);

/* Whether the piece names one of the seat's units. */
Legality kwantum_judge_unit(const Position *position, int piece);

/* Whether a unit may stand at this offset from its place after a step, bonds and bans aside. */
Legality kwantum_judge_shift(const Position *position, Pieces unit, Square offset);

/* Whether two units have the same outline. If so, `offset` takes the first to the second. */
bool kwantum_same_outline(const Table *table, Pieces first, Pieces second, Square *offset);

Legality kwantum_judge_put(const Position *position, const Action *put);
bool kwantum_each_put(const Position *position, ActionVisitor visit, void *data);

/* Whether any put makes a bond. If so, `example` is one. */
bool kwantum_find_bonding_put(const Position *position, Action *example);

/* A visitor that stops at once, so that the walk's false means "there is one". It keeps the move
 * in `found`, an Action, unless that is NULL. */
static inline bool take_first(const Action *action, void *found)
{
    if (found)
        *(Action *)found = *action;
    return false;
}
