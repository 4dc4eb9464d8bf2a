/* Tournaments. See db/migrations/001/32-tournaments.sql, where a group is called a pool, and
 * db/migrations/002/70-formats.sql. */
#pragma once

#include "db/contest.h"
#include "engine/contest/tournament.h"

typedef enum {
    TOURNAMENT_SIGNUP,
    TOURNAMENT_PLAYING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED
} TournamentStatus;

/* Their names, as they are stored and shown. */
extern const char *const TOURNAMENT_STATUSES[];

typedef struct {
    Id member;
    char *name;
    bool withdrawn; /* after the start */
} Entrant;

typedef struct {
    Id id, organiser;
    char *name;
    GameTerms terms;
    FormatKind format;
    bool at_tables; /* otherwise by post */
    int rounds;     /* 0 if it has no set number */
    int round;      /* the last that was paired, or 0 */
    bool twice;     /* each pair plays two games */
    TournamentStatus status;
    Time starts, ended;
    int groups; /* if there are several, their winners play a final, which is number groups + 1 */
    int last_group;   /* the highest number that has started */
    GArray *entrants; /* of Entrant, in the order of signing up */
    GArray *winners;  /* of Id: the members who were last announced as such */
} Tournament;

Tournament *db_tournament(Db *db, Id id);
void tournament_free(Tournament *tournament);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tournament, tournament_free)

/* The ids, newest first, of those with this status, or of all for NULL. `before` may be 0. */
GArray *db_tournaments(Db *db, const char *status, Id before, int most);

/* The ids of those that have not ended and that the member has entered and not left. */
GArray *db_tournaments_entered(Db *db, Id member);

Id db_tournament_add(Db *db, const Tournament *row);
void db_tournament_start(Db *db, Id id, int groups, int rounds, Time now);
void db_tournament_start_final(Db *db, Id id);
/* The first end time is kept. */
void db_tournament_finish(Db *db, Id id, const GArray *winners, Time now);
void db_tournament_cancel(Db *db, Id id, Time now);

/* Entering twice changes nothing. */
void db_entrant_add(Db *db, Id tournament, Id member);
void db_entrant_remove(Db *db, Id tournament, Id member);
void db_entrant_withdraw(Db *db, Id tournament, Id member);

typedef struct {
    Id member;
    int seed;    /* their number in the group */
    Tally tally; /* only `struck` is stored */
} GroupPlayer;

/* An array of GroupPlayer, by their numbers in the group. */
GArray *db_group_players(Db *db, Id tournament, int group);
void db_group_player_add(Db *db, Id tournament, int group, int number, Id member);
/* Stores whether the player is known to be knocked out. Returns whether that is a change. */
bool db_group_player_tell_out(Db *db, Id tournament, Id member, bool out);
void db_group_player_strike(Db *db, Id tournament, int group, Id member);

/* The ids of its games that have not ended. */
GArray *db_tournament_games_running(Db *db, Id tournament, int most);

/* The highest number of a group that the member plays in, or 0. */
int db_last_group_of(Db *db, Id tournament, Id member);

/* [{id, name, ended, shared}] of the tournaments that the member won, the newest first. */
json_t *db_tournaments_won(Db *db, Id member);
