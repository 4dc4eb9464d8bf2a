#include "db/table_result.h"

#include "db/sql.h"

json_t *db_table_result(Db *db, Id id)
{
    json_t *claim = db_row(db,
                           "SELECT c.id, kind, day, played, entered_by, e.name AS entered_by_name,"
                           " c.status, a.name AS answered_by_name, result, variant FROM claim c"
                           " JOIN member e ON e.id = entered_by"
                           " LEFT JOIN member a ON a.id = answered_by WHERE c.id = ?",
                           DB_INT(id));
    if (claim)
        json_object_set_new(claim, "seats",
                            db_rows(db,
                                    "SELECT member, name, score FROM claim_seat"
                                    " JOIN member ON member.id = member"
                                    " WHERE claim = ? ORDER BY seat",
                                    DB_INT(id)));
    return claim;
}

json_t *db_table_results_waiting(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT id FROM claim WHERE status = 'waiting' AND (?1 IN (0, entered_by) OR"
                   " EXISTS (SELECT 1 FROM claim_seat WHERE claim = id AND member = ?1))"
                   " ORDER BY id LIMIT ?2",
                   DB_INT(member), DB_INT(most));
}

Id db_table_result_add(Db *db, const char *kind, const char *variant, const char *day, Time played,
                       Id entered_by)
{
    return db_insert(
        db, "INSERT INTO claim (kind, variant, day, played, entered_by) VALUES (?, ?, ?, ?, ?)",
        DB_TEXT(kind), DB_TEXT(variant), DB_TEXT(day), DB_INT(played), DB_INT(entered_by));
}

void db_table_result_seat_add(Db *db, Id claim, int seat, Id member, int score)
{
    db_run(db, "INSERT INTO claim_seat (claim, seat, member, score) VALUES (?, ?, ?, ?)",
           DB_INT(claim), DB_INT(seat), DB_INT(member), DB_INT(score));
}

void db_table_result_answer(Db *db, Id claim, const char *status, Id by, Id result)
{
    db_run(db, "UPDATE claim SET status = ?, answered_by = ?, result = ? WHERE id = ?",
           DB_TEXT(status), DB_OPTIONAL(by), DB_OPTIONAL(result), DB_INT(claim));
}
