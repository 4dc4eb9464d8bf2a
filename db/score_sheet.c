#include "db/score_sheet.h"

#include "db/sql.h"

#define WITH_TABLE_RESULT                                                                          \
    " FROM score_sheet sheet LEFT JOIN claim"                                                      \
    " ON claim.id = sheet.claim AND claim.status IN ('waiting', 'confirmed')"

Id db_score_sheet_add(Db *db, const ScoreSheetRow *sheet)
{
    Id id = db_insert(db,
                      "INSERT INTO score_sheet (kind, rules, options, keeper, started)"
                      " VALUES (?, ?, ?, ?, ?)",
                      DB_TEXT(sheet->kind), DB_INT(sheet->rules), DB_JSON(sheet->options),
                      DB_INT(sheet->keeper), DB_INT(sheet->started));
    for (int i = 0; i < sheet->seats; i++)
        db_run(db, "INSERT INTO score_sheet_seat (sheet, seat, member) VALUES (?, ?, ?)",
               DB_INT(id), DB_INT(i + 1), DB_INT(sheet->seat[i].member));
    return id;
}

bool db_score_sheet(Db *db, Id id, ScoreSheetRow *sheet)
{
    *sheet = (ScoreSheetRow){id};
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT sheet.kind, rules, options, keeper, started, moves, claim.id" WITH_TABLE_RESULT
        " WHERE sheet.id = ?",
        DB_INT(id));
    if (!db_next(&row))
        return false;
    sheet->kind = g_strdup(db_take_text(&row));
    sheet->rules = (int)db_take_int(&row);
    sheet->options = db_take_json(&row);
    sheet->keeper = db_take_int(&row);
    sheet->started = db_take_int(&row);
    sheet->moves = g_strdup(db_take_text(&row));
    sheet->table_result = db_take_int(&row);
    sheet->seats =
        db_take_seats(db_select(db,
                                "SELECT member, name, 0, 0, 0, 0, 0 FROM score_sheet_seat"
                                " JOIN member ON member.id = member WHERE sheet = ? ORDER BY seat",
                                DB_INT(id)),
                      sheet->seat);
    return !db_failure(db);
}

void score_sheet_row_clear(ScoreSheetRow *sheet)
{
    g_free(sheet->kind);
    json_decref(sheet->options);
    g_free(sheet->moves);
    for (int i = 0; i < sheet->seats; i++)
        g_free(sheet->seat[i].name);
}

int db_score_sheets_kept(Db *db, Id keeper)
{
    return (int)db_int(db,
                       "SELECT count(*)" WITH_TABLE_RESULT " WHERE claim.id IS NULL AND keeper = ?",
                       DB_INT(keeper));
}

GArray *db_score_sheets_open(Db *db, Id member)
{
    return db_ids(
        db,
        "SELECT sheet.id" WITH_TABLE_RESULT " WHERE claim.id IS NULL"
        " AND sheet.id IN (SELECT id FROM score_sheet WHERE keeper = ?1"
        "  UNION SELECT sheet FROM score_sheet_seat WHERE member = ?1) ORDER BY sheet.id DESC",
        DB_INT(member));
}

void db_score_sheet_set_moves(Db *db, Id id, const char *moves)
{
    db_run(db, "UPDATE score_sheet SET moves = ? WHERE id = ?", DB_TEXT(moves), DB_INT(id));
}

void db_score_sheet_set_saved(Db *db, Id id, Id table_result)
{
    db_run(db, "UPDATE score_sheet SET claim = ? WHERE id = ?", DB_INT(table_result), DB_INT(id));
}

void db_score_sheet_remove(Db *db, Id id)
{
    db_run(db, "DELETE FROM score_sheet_seat WHERE sheet = ?", DB_INT(id));
    db_run(db, "DELETE FROM score_sheet WHERE id = ?", DB_INT(id));
}
