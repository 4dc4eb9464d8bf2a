/* Results: all that has finished. db/migrations/001/22-results.sql explains the fields. */
#pragma once

#include "db/game.h"

typedef enum { ORIGIN_HERE, ORIGIN_TABLE, ORIGIN_IMPORT } Origin;

/* A place in the order of ending. All zero is before the first result. */
typedef struct {
    Time ended;
    Id result;
} ResultOrder;

/* Why a result is not rated. */
typedef enum {
    RATED,
    UNRATED_VOID,
    UNRATED_SEED,
    UNRATED_BOT,
    UNRATED_SEATS,
    UNRATED_LEARNING,
    UNRATED_NO_MOVE,
    UNRATED_TIMEOUT_AGAIN,
} Unrated;

/* "void" and so on; NULL for RATED, which is also what an unknown name gives. */
const char *unrated_name(Unrated unrated);
Unrated unrated_named(const char *name);

typedef struct {
    Id member;
    int score, place;
} ResultSeat;

/* It owns nothing: a stored result's `kind` is interned. */
typedef struct {
    Id id, game;
    Origin origin;
    const char *kind;
    Time ended;
    Ending ending;
    bool awarded, no_scores;
    ContestKind contest;
    Id contest_id;
    Unrated bar;
    Unrated unrated; /* follows from the rest; only ever read */
    int seats;
    ResultSeat seat[STORED_SEATS];
} Result;

bool db_result(Db *db, Id id, Result *result);
Id db_result_of_game(Db *db, Id game);

/* The next id, or 0. */
Id db_result_after(Db *db, Id id);

Id db_result_add(Db *db, const Result *result);

/* Stores what a correction can change: the ending and its time, `awarded`, places and scores. */
void db_result_correct(Db *db, const Result *result);

/* What a list shows of the result `r`: {id, game, origin, kind, ended, ending, awarded, contest,
 * contest_id, unrated, seats: [{seat, member, name, score, place}]}. For the files in db/. */
#define RESULT_SUMMARY                                                                             \
    "r.id, r.game, r.origin, r.kind, r.ended, r.ending, r.awarded, r.contest, r.contest_id,"       \
    " r.unrated, (SELECT json_group_array(json_object('seat', seat, 'member', member,"             \
    "   'name', name, 'score', score, 'place', place))"                                            \
    "  FROM (SELECT * FROM result_seat JOIN member ON member.id = member WHERE result = r.id"      \
    "   ORDER BY seat)) AS seats_json"

json_t *db_result_summary(Db *db, Id id);

/* Summaries of a member's newest results. */
json_t *db_results_of(Db *db, Id member, int most);

/* [{name, kind, won, drawn, lost}] over a member's two-player results that count, by the opponent
 * and the game, the most played first. */
json_t *db_head_to_head(Db *db, Id member);

/* Whether the member has timed out in another game than this one since their last move. */
bool db_timed_out_since_moving(Db *db, Id member, Id game);

/* The ids of the games whose own rows and result disagree, or of which one is missing. */
GArray *db_games_unlike_their_result(Db *db);

/* What db_journal gives, for the organisers' rulings on one result. */
json_t *db_rulings(Db *db, const Result *result);
