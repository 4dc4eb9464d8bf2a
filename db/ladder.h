/* Ladders, their rungs, challenges and history. See db/migrations/001/24-ladders.sql. */
#pragma once

#include "db/contest.h"

typedef struct {
    Id id;
    char *name;
    GameTerms terms;
    Time created, season_ends;
    bool closed;
    bool table_results; /* a result from a real table may count as a challenge */
} Ladder;

Ladder *db_ladder(Db *db, Id id);
void ladder_free(Ladder *ladder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)

Id db_ladder_add(Db *db, const Ladder *ladder);

/* Stores its name, the end of its season and its flags. */
void db_ladder_update(Db *db, const Ladder *ladder);

/* [{id, name, kind, closed, table_results, members, leader, rung (the member's, or null)}], open
 * ones first. */
json_t *db_ladders(Db *db, Id member);

typedef struct {
    Id ladder, member;
    int rung; /* 1 is the top */
    bool leaving;
    Time rested;    /* since when they rest after a timeout, or 0 */
    int challenged; /* the number of running challenges against them */
} Rung;

/* All zero if the member is not on the ladder. */
Rung db_rung(Db *db, Id ladder, Id member);

/* Arrays of Rung: a ladder's from the top, and a member's on every ladder. */
GArray *db_rungs(Db *db, Id ladder);
GArray *db_rungs_of(Db *db, Id member);

/* The members from the top, as a GArray of Id. */
GArray *db_ladder_order(Db *db, Id ladder);

/* Puts them on the ladder if they are not. */
void db_rung_set(Db *db, Id ladder, Id member, int rung);
void db_rung_remove(Db *db, Id ladder, Id member);
void db_rung_leaving(Db *db, Id ladder, Id member, bool leaving);
void db_rung_rested(Db *db, Id ladder, Id member, Time since);

void db_challenge_add(Db *db, Id game, Id ladder, Id challenger, Id defender);
void db_challenge_end(Db *db, Id game);

/* The ids of the defenders in a member's running challenges. */
GArray *db_challenges_out(Db *db, Id ladder, Id challenger);

/* [{game, challenger, defender, started}] of the running ones, with names, oldest first. */
json_t *db_challenges(Db *db, Id ladder);

typedef struct {
    Time ended; /* 0 while it is being played */
    Id first;   /* the member in seat 1 */
} LastChallenge;

/* A pair's last game on the ladder; all zero if they have had none. */
LastChallenge db_last_challenge(Db *db, Id ladder, Id one, Id other);

/* When the pair's last table result that counted on the ladder was played, or 0. */
Time db_last_table_challenge(Db *db, Id ladder, Id one, Id other);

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
json_t *db_challenges_inconsistent(Db *db, Id ladder);
