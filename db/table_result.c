#include "db/table_result.h"

#include "db/names.h"
#include "db/sql.h"

static const char *const STATUSES[] = {"waiting", "confirmed", "rejected", "withdrawn"};

const char *table_result_status_name(TableResultStatus status)
{
    return STATUSES[status];
}

TableResultRow *db_table_result(Db *db, Id id)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT kind, variant, day, played, entered_by, e.name, a.name, c.status, result,"
                  " resigned, agreed, c.ladder, (SELECT name FROM ladder WHERE id = c.ladder),"
                  " EXISTS (SELECT 1 FROM ladder_step s WHERE s.result = c.result)"
                  " FROM claim c JOIN member e ON e.id = entered_by"
                  " LEFT JOIN member a ON a.id = answered_by WHERE c.id = ?",
                  DB_INT(id));
    if (!db_next(&row))
        return NULL;
    TableResultRow *found = g_new0(TableResultRow, 1);
    found->id = id;
    found->kind = g_strdup(db_take_text(&row));
    found->variant = g_strdup(db_take_text(&row));
    found->day = g_strdup(db_take_text(&row));
    found->played = db_take_int(&row);
    found->entered_by = db_take_int(&row);
    found->entered_by_name = g_strdup(db_take_text(&row));
    found->answered_by_name = g_strdup(db_take_text(&row));
    found->status = POSITION_IN(STATUSES, db_take_text(&row));
    found->result = db_take_int(&row);
    found->resigned = (int)db_take_int(&row);
    found->agreed = db_take_int(&row);
    found->ladder = db_take_int(&row);
    found->ladder_name = g_strdup(db_take_text(&row));
    found->on_ladder = db_take_int(&row);
    found->seats =
        db_take_seats(db_select(db,
                                "SELECT member, name, score, 0, 0, 0, 0 FROM claim_seat"
                                " JOIN member ON member.id = member WHERE claim = ? ORDER BY seat",
                                DB_INT(id)),
                      found->seat);
    return found;
}

void table_result_row_free(TableResultRow *row)
{
    g_free(row->kind);
    g_free(row->variant);
    g_free(row->day);
    g_free(row->ladder_name);
    g_free(row->entered_by_name);
    g_free(row->answered_by_name);
    for (int i = 0; i < row->seats; i++)
        g_free(row->seat[i].name);
    g_free(row);
}

GArray *db_table_results_waiting(Db *db, Id member, int most)
{
    return db_ids(db,
                  "SELECT id FROM claim WHERE status = 'waiting' AND (?1 IN (0, entered_by) OR"
                  " EXISTS (SELECT 1 FROM claim_seat WHERE claim = id AND member = ?1))"
                  " ORDER BY id LIMIT ?2",
                  DB_INT(member), DB_INT(most));
}

GArray *db_table_results_with(Db *db, const char *day, const Seat *seat)
{
    return db_ids(db,
                  "SELECT id FROM claim WHERE day = ? AND status IN ('waiting', 'confirmed') AND"
                  " EXISTS (SELECT 1 FROM claim_seat WHERE claim = id AND member = ? AND score = ?)"
                  " ORDER BY id",
                  DB_TEXT(day), DB_INT(seat->member), DB_INT(seat->score));
}

Id db_table_result_add(Db *db, const TableResultRow *row)
{
    Id id = db_insert(db,
                      "INSERT INTO claim (kind, variant, day, played, entered_by, resigned, agreed,"
                      " ladder) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                      DB_TEXT(row->kind), DB_TEXT(row->variant), DB_TEXT(row->day),
                      DB_INT(row->played), DB_INT(row->entered_by), DB_OPTIONAL(row->resigned),
                      DB_INT(row->agreed), DB_OPTIONAL(row->ladder));
    for (int i = 0; i < row->seats; i++)
        db_run(db, "INSERT INTO claim_seat (claim, seat, member, score) VALUES (?, ?, ?, ?)",
               DB_INT(id), DB_INT(i + 1), DB_INT(row->seat[i].member), DB_INT(row->seat[i].score));
    return id;
}

void db_table_result_answer(Db *db, Id id, TableResultStatus status, Id by, Id result)
{
    db_run(db, "UPDATE claim SET status = ?, answered_by = ?, result = ? WHERE id = ?",
           DB_TEXT(STATUSES[status]), DB_OPTIONAL(by), DB_OPTIONAL(result), DB_INT(id));
}
