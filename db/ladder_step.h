/* A ladder's history. db/migrations/001/24-ladders.sql explains the fields. */
#pragma once

#include "db/db.h"

typedef enum { STEP_JOIN, STEP_LEAVE, STEP_REMOVAL, STEP_LAPSE, STEP_RESULT, STEP_SEASON } StepKind;

typedef struct {
    Id id;
    Time at;
    StepKind kind;
    Id member; /* for a result, its winner as it stands now; 0 if it has none */
    Id loser, result;
    int from, to;
    json_t *standing;
} LadderStep;

void ladder_step_clear(LadderStep *step);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LadderStep, ladder_step_clear)

/* Of LadderStep, oldest first: all of them, or the newest `most` that moved someone. */
GArray *db_ladder_steps(Db *db, Id ladder);
GArray *db_ladder_shifts(Db *db, Id ladder, int most);

void db_ladder_step_add(Db *db, Id ladder, const LadderStep *step);

/* Stores the rungs and the standing. */
void db_ladder_step_update(Db *db, const LadderStep *step);

/* [{at, kind, name, loser, game, ending, players, from, to}], newest first. For a result, `name`
 * is its winner or null. */
json_t *db_ladder_news(Db *db, Id ladder, int most);

/* The same for one result, or NULL. */
json_t *db_ladder_news_of_result(Db *db, Id result);

/* [{number, ended, standing (names, the champion first)}], newest first. */
json_t *db_ladder_seasons(Db *db, Id ladder);

/* [{ladder, name, ended}] of the seasons that a member won, newest first. */
json_t *db_titles_of(Db *db, Id member);

/* [{game}] of the ladder's challenges whose state or step disagrees with their game. */
json_t *db_challenges_astray(Db *db, Id ladder);
