/* What ladders, tournaments, matches and invitations have in common. */
#pragma once

#include "db/game.h"

/* The game that is to be played, as it is stored until it starts. */
typedef struct {
    char *kind, *clock;
    json_t *options; /* an object of strings */
} GameTerms;

void game_terms_clear(GameTerms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameTerms, game_terms_clear)

/* For the files in db/: reads the columns kind, clock and options. */
struct DbCursor;
GameTerms db_take_terms(struct DbCursor *row);

/* A game for two. The arrays are by seat; the places are 0 until it has a result. */
typedef struct {
    Id id;
    Ending ending;
    int round; /* in a tournament */
    Id member[2];
    int score[2], place[2];
} HeadToHead;

/* Arrays of HeadToHead, in the order in which the games started. */
GArray *db_match_games(Db *db, Id match);
GArray *db_group_games(Db *db, Id tournament, int group);
