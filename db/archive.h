/* The archive's index. db/migrations/001/80-archive.sql explains it. */
#pragma once

#include "db/result.h"

void db_tag_add(Db *db, const char *tag, ResultOrder order);
void db_tag_remove(Db *db, const char *tag, ResultOrder order);

/* Visits the whole index, in order of tags. */
void db_tags(Db *db, void (*visit)(const char *tag, ResultOrder, void *), void *data);

/* The last result with this tag that is not after `shelf`; its id is 0 if there is none. */
ResultOrder db_tag_seek(Db *db, const char *tag, ResultOrder order);

typedef struct {
    const char *name;
    int value;
    Id member;
    int event;
} Feat;

void db_feat_add(Db *db, ResultOrder order, const char *kind, const Feat *feat);
void db_feats_remove(Db *db, Id result);

/* The next name after `after` that a feat in this kind of game has, or NULL. */
char *db_feat_name_after(Db *db, const char *kind, const char *after);

/* {value, event, result, holder (a name)} of the best; of equals, the first to be set. */
json_t *db_feat_best(Db *db, const char *kind, const char *name);

/* [{id, name}] of all who have a result. */
json_t *db_archive_players(Db *db);

/* [{id, name}] of the ladders, or of the tournaments, newest first. */
json_t *db_archive_ladders(Db *db);
json_t *db_archive_tournaments(Db *db);
char *db_contest_name(Db *db, const char *contest, Id id);

/* Where a game came from, as its record said. Each field may be NULL. */
typedef struct {
    char *record, *club, *contest, *contest_name;
} ImportedGame;

/* NULL for a game that was played here. */
ImportedGame *db_imported_game(Db *db, Id game);
void imported_game_free(ImportedGame *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportedGame, imported_game_free)
void db_imported_game_add(Db *db, Id game, const char *record, const char *club,
                          const char *contest, const char *contest_name);

/* The ids of the finished games with this seed. */
GArray *db_games_with_seed(Db *db, const char *seed);
