#include "db/score_sheet.h"

#include "db/sql.h"

#define WITH_STANDING_CLAIM                                                                        \
    " FROM score_sheet sheet LEFT JOIN claim"                                                      \
    " ON claim.id = sheet.claim AND claim.status IN ('waiting', 'confirmed')"

Id db_score_sheet_add(Db *db, const char *kind, Id keeper, Time now, const Id *members, int seats)
{
    Id id = db_insert(db, "INSERT INTO score_sheet (kind, keeper, started) VALUES (?, ?, ?)",
                      DB_TEXT(kind), DB_INT(keeper), DB_INT(now));
    for (int i = 0; i < seats; i++)
        db_run(db, "INSERT INTO score_sheet_seat (sheet, seat, member) VALUES (?, ?, ?)",
               DB_INT(id), DB_INT(i + 1), DB_INT(members[i]));
    return id;
}

json_t *db_score_sheet(Db *db, Id id)
{
    json_t *sheet = db_row(db,
                           "SELECT sheet.id AS id, sheet.kind AS kind, keeper, started, moves,"
                           " claim.id AS claim" WITH_STANDING_CLAIM " WHERE sheet.id = ?",
                           DB_INT(id));
    json_object_set_new(sheet, "seats",
                        db_rows(db,
                                "SELECT member, name FROM score_sheet_seat"
                                " JOIN member ON member.id = member WHERE sheet = ? ORDER BY seat",
                                DB_INT(id)));
    return sheet;
}

json_t *db_score_sheets_open(Db *db, Id member)
{
    return db_rows(
        db,
        "SELECT sheet.id AS id, keeper" WITH_STANDING_CLAIM " WHERE claim.id IS NULL"
        " AND sheet.id IN (SELECT id FROM score_sheet WHERE keeper = ?1"
        "  UNION SELECT sheet FROM score_sheet_seat WHERE member = ?1) ORDER BY sheet.id DESC",
        DB_INT(member));
}

void db_score_sheet_set_moves(Db *db, Id id, const char *moves)
{
    db_run(db, "UPDATE score_sheet SET moves = ? WHERE id = ?", DB_TEXT(moves), DB_INT(id));
}

void db_score_sheet_set_claim(Db *db, Id id, Id claim)
{
    db_run(db, "UPDATE score_sheet SET claim = ? WHERE id = ?", DB_INT(claim), DB_INT(id));
}

void db_score_sheet_remove(Db *db, Id id)
{
    db_run(db, "DELETE FROM score_sheet_seat WHERE sheet = ?", DB_INT(id));
    db_run(db, "DELETE FROM score_sheet WHERE id = ?", DB_INT(id));
}
