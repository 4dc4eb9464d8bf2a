#include "db/contest.h"

#include "db/sql.h"

void game_terms_clear(GameTerms *terms)
{
    g_free(terms->kind);
    g_free(terms->clock);
    json_decref(terms->options);
}

GameTerms db_take_terms(DbCursor *row)
{
    GameTerms terms = {g_strdup(db_take_text(row))};
    terms.clock = g_strdup(db_take_text(row));
    terms.options = db_take_json(row);
    return terms;
}

#define SELECT_HEAD_TO_HEAD(round)                                                                 \
    "SELECT g.id, g.ending, " round ", a.member, a.score, a.place, b.member, b.score, b.place"     \
    " FROM game g JOIN seat a ON a.game = g.id AND a.seat = 1"                                     \
    " JOIN seat b ON b.game = g.id AND b.seat = 2"

static void take_head_to_head(DbCursor *row, void *item)
{
    HeadToHead *game = item;
    game->id = db_take_int(row);
    game->ending = ending_named(db_take_text(row));
    game->round = (int)db_take_int(row);
    for (int i = 0; i < 2; i++) {
        game->member[i] = db_take_int(row);
        game->score[i] = (int)db_take_int(row);
        game->place[i] = (int)db_take_int(row);
    }
}

GArray *db_match_games(Db *db, Id match)
{
    DbCursor rows = db_select(
        db, SELECT_HEAD_TO_HEAD("0") " WHERE contest = 'match' AND contest_id = ? ORDER BY g.id",
        DB_INT(match));
    return db_all_structs(rows, sizeof(HeadToHead), take_head_to_head, NULL);
}

GArray *db_group_games(Db *db, Id tournament, int group)
{
    DbCursor rows =
        db_select(db,
                  SELECT_HEAD_TO_HEAD("round") " JOIN board p ON p.game = g.id"
                                               " WHERE tournament = ? AND pool = ? ORDER BY p.game",
                  DB_INT(tournament), DB_INT(group));
    return db_all_structs(rows, sizeof(HeadToHead), take_head_to_head, NULL);
}
