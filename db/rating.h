/* Ratings, as the step that each rated result made. */
#pragma once

#include "db/result.h"

#define AFTER_EVERY_RESULT ((ResultOrder){G_MAXINT64})

typedef struct {
    ResultOrder order;
    Id member;
    double was, rating, deviation, volatility;
    int games;
} RatingStep;

typedef struct {
    ResultOrder order;
    Id member[2];
    int place[2];
} RatedResult;

/* Visits a game's rated results in order, starting with `from`. */
void db_rated_results(Db *db, const char *kind, ResultOrder from,
                      void (*visit)(const RatedResult *, void *), void *data);

/* The member's last step before `order`. False, with `step` untouched, if there is none. */
bool db_rating_before(Db *db, const char *kind, Id member, ResultOrder order, RatingStep *step);
bool db_rating_of_result(Db *db, Id result, Id member, RatingStep *step);

void db_rating_add(Db *db, const char *kind, const RatingStep *step);
void db_ratings_forget(Db *db, const char *kind, ResultOrder from);

/* [{ended, was, rating}], oldest first: the newest `most`. */
json_t *db_rating_history(Db *db, const char *kind, Id member, int most);

/* [{result, name}] of the steps that no rated result of that member accounts for. */
json_t *db_ratings_stray(Db *db);
