/* Tournaments. db/migrations/001/32-tournaments.sql explains the fields. */
#pragma once

#include "db/db.h"

/* {id, name, kind, options, clock, twice, organiser, status, starts, ended, groups, pools, winners,
 *  winner_names, entrants: [{member, name, withdrawn}] in the order of signing up}, or NULL. */
json_t *db_tournament(Db *db, Id id);

/* [{id}], newest first, of those with this status, or of all for NULL. `before` may be 0. */
json_t *db_tournaments(Db *db, const char *status, Id before, int most);

/* [{id}] of those that have not ended and that the member has entered and not left. */
json_t *db_tournaments_entered(Db *db, Id member);

typedef struct {
    const char *name, *kind, *clock;
    const json_t *options;
    bool twice;
    Id organiser;
    Time starts;
} TournamentRow;

Id db_tournament_add(Db *db, const TournamentRow *row);
void db_tournament_start(Db *db, Id id, int groups, Time now);
void db_tournament_start_final(Db *db, Id id);
/* The first end time is kept. */
void db_tournament_finish(Db *db, Id id, const json_t *winners, Time now);
void db_tournament_cancel(Db *db, Id id, Time now);

/* Entering twice changes nothing. */
void db_entrant_add(Db *db, Id tournament, Id member);
void db_entrant_remove(Db *db, Id tournament, Id member);
void db_entrant_withdraw(Db *db, Id tournament, Id member);

/* [{member, name, number, struck, withdrawn}] by number. */
json_t *db_group_players(Db *db, Id tournament, int pool);
void db_group_player_add(Db *db, Id tournament, int pool, int number, Id member);
void db_group_player_strike(Db *db, Id tournament, int pool, Id member);

/* The columns of db/head_to_head.h and `round`, in the order of the Berger table. */
json_t *db_group_games(Db *db, Id tournament, int pool);
void db_group_game_add(Db *db, Id tournament, int pool, int round, Id game);

/* [{id}] of its games that have not ended. */
json_t *db_tournament_games_running(Db *db, Id tournament, int most);
