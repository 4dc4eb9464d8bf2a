/* Matches: two members playing several games, one after another. */
#pragma once

#include "db/contest.h"

typedef struct {
    Id id;
    GameTerms terms;
    int length;     /* in games */
    bool on_points; /* it is won on total points, and not on games won */
    Id member[2];   /* the first has seat 1 in the odd games */
    char *name[2];
    Id given_up_by;
    Time ended;
    GArray *games; /* of HeadToHead: those that have started */
} Match;

Match *db_match(Db *db, Id id);
void match_free(Match *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Match, match_free)

/* The ids of a member's matches that have not ended. */
GArray *db_matches_running(Db *db, Id member);

Id db_match_add(Db *db, const GameTerms *terms, int length, bool on_points, const Id members[2],
                Time now);
void db_match_give_up(Db *db, Id id, Id member);
void db_match_end(Db *db, Id id, Time now);
