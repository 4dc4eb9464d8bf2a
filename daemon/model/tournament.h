/* A tournament, and its groups ranked from their games as they stand. */
#pragma once

#include "daemon/model/match.h"
#include "db/tournament.h"

Tournament *tournament_load(Db *db, Id id, GError **error);

/* NULL if the member has not signed up. */
const Entrant *tournament_entrant(const Tournament *tournament, Id member);

/* Whether the member has signed up and not withdrawn. */
bool tournament_has(const Tournament *tournament, Id member);

/* A list of names to show. */
json_t *tournament_winner_names(const Tournament *tournament);

typedef struct {
    GArray *players; /* of GroupPlayer, the best first; those who were struck come last */
    GArray *games;   /* of HeadToHead */
} Group;

Group group_load(Db *db, const Tournament *tournament, int number);
void group_clear(Group *group);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Group, group_clear)

/* What a withdrawal would do now in the last group that the member plays in. */
typedef struct {
    int group;   /* 0 before the start */
    int running; /* the number of their games that would end */
    bool struck;
} Withdrawal;

Withdrawal tournament_withdrawal(Db *db, const Tournament *tournament, Id member);
