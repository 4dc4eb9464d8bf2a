/* A ladder's rules applied to what is stored. Actions, pages and `turnpost check` share them. */
#pragma once

#include "db/ladder.h"
#include "db/table_result.h"
#include "engine/contest/ladder.h"
#include "engine/refusal.h"

Ladder *ladder_load(Db *db, Id id, GError **error);

LadderRules ladder_rules(Db *db);

/* When a rest that began at `rested` takes its member off the ladder. */
Time ladder_rest_ends(Db *db, Time rested);

/* Refuses with the reason, and its end date if it has one, unless the challenge is allowed. */
bool ladder_allows(Db *db, const Ladder *ladder, Id challenger, Id defender, Time now,
                   GError **error);

/* Refuses unless the result may count as a challenge by the lower of its players on its ladder. */
bool ladder_allows_table_result(Db *db, const TableResultRow *row, GError **error);

bool ladder_check_open(const Ladder *ladder, GError **error);

/* Applies the step to `order`, and returns a copy with the resulting rungs and standing. */
LadderStep ladder_step_take(GArray *order, const LadderStep *step);

bool ladder_steps_agree(const LadderStep *a, const LadderStep *b);
