/* Lists of games, read from their stored summaries. */
#pragma once

#include "db/db.h"

/* What a list shows of the game `g`: {id, kind, turn, on_turn, turn_began, started, ended, ending,
 * seats: [{seat, member, name, score, place, gone}]}. For the files in db/. */
#define GAME_SUMMARY                                                                               \
    "g.id, g.kind, g.turn, g.on_turn, g.turn_began, g.started, g.ended, g.ending,"                 \
    " (SELECT json_group_array(json_object('seat', seat, 'member', member, 'name', name,"          \
    "   'score', score, 'place', place, 'gone', gone))"                                            \
    "  FROM (SELECT * FROM seat JOIN member ON member.id = member WHERE game = g.id"               \
    "   ORDER BY seat)) AS seats_json"

/* Summaries of the games that a member still plays in, the longest waiting first. */
json_t *db_games_running(Db *db, Id member);

/* Summaries of a member's newest finished games. */
json_t *db_games_finished(Db *db, Id member, int most);

typedef struct {
    enum { GAMES_ALL, GAMES_PLAYING, GAMES_FINISHED } status;
    Id player;
    const char *kind;
    Id before;
    int most;
} GameFilter;

/* [{id}], newest first. */
json_t *db_games_find(Db *db, const GameFilter *filter);

/* For walking over all games: their number, and the next id after `id`, or 0. */
gint64 db_games_count(Db *db);
Id db_game_after(Db *db, Id id);
Id db_running_game_after(Db *db, Id id);
