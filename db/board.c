#include "db/board.h"

#include "db/sql.h"

#define SELECT_BOARD                                                                               \
    "SELECT b.id, tournament, pool, round, number, first, second, absent, b.game, b.result,"       \
    " forfeit, paired, r.ending, x.score IS NOT NULL, x.score, x.place, y.score, y.place"          \
    " FROM board b LEFT JOIN result r"                                                             \
    "  ON r.id = coalesce(b.result, (SELECT id FROM result WHERE game = b.game))"                  \
    " LEFT JOIN result_seat x ON x.result = r.id AND x.seat = 1"                                   \
    " LEFT JOIN result_seat y ON y.result = r.id AND y.seat = 2"

static void take_board(DbCursor *row, void *item)
{
    Board *board = item;
    board->id = db_take_int(row);
    board->tournament = db_take_int(row);
    board->group = (int)db_take_int(row);
    board->round = (int)db_take_int(row);
    board->number = (int)db_take_int(row);
    board->member[0] = db_take_int(row);
    board->member[1] = db_take_int(row);
    board->absent = db_take_int(row);
    board->game = db_take_int(row);
    board->result = db_take_int(row);
    board->forfeit = (int)db_take_int(row);
    board->paired = db_take_int(row);
    board->ending = ending_named(db_take_text(row));
    board->has_scores = db_take_int(row);
    for (int i = 0; i < 2; i++) {
        board->score[i] = (int)db_take_int(row);
        board->place[i] = (int)db_take_int(row);
    }
}

bool db_board(Db *db, Id id, Board *board)
{
    g_auto(DbCursor) row = db_select(db, SELECT_BOARD " WHERE b.id = ?", DB_INT(id));
    if (!db_next(&row))
        return false;
    take_board(&row, board);
    return true;
}

GArray *db_boards(Db *db, Id tournament, int group)
{
    DbCursor rows =
        db_select(db, SELECT_BOARD " WHERE tournament = ? AND pool = ? ORDER BY round, b.id",
                  DB_INT(tournament), DB_INT(group));
    return db_all_structs(rows, sizeof(Board), take_board, NULL);
}

Id db_board_add(Db *db, const Board *board)
{
    return db_insert(db,
                     "INSERT INTO board (tournament, pool, round, number, first, second, absent,"
                     " game, forfeit, paired) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     DB_INT(board->tournament), DB_INT(board->group), DB_INT(board->round),
                     DB_INT(board->number), DB_INT(board->member[0]), DB_OPTIONAL(board->member[1]),
                     DB_INT(board->absent), DB_OPTIONAL(board->game), DB_INT(board->forfeit),
                     DB_INT(board->paired));
}

void db_board_update(Db *db, const Board *board)
{
    db_run(db, "UPDATE board SET result = ?, forfeit = ? WHERE id = ?", DB_OPTIONAL(board->result),
           DB_INT(board->forfeit), DB_INT(board->id));
}

void db_board_remove(Db *db, Id id)
{
    db_run(db, "DELETE FROM board WHERE id = ?", DB_INT(id));
}
