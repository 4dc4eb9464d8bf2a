#include "db/evening.h"

#include "db/sql.h"

#define EVENINGS " FROM evening e JOIN tournament t ON t.id = e.tournament"
#define IS_OPEN "(NOT e.closed AND t.ended IS NULL)"

bool db_evening(Db *db, Id id, Evening *evening)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT t.id, (SELECT count(*) FROM evening WHERE tournament = t.id AND id <= e.id),"
        " first_round, coalesce("
        "  (SELECT min(first_round) - 1 FROM evening WHERE tournament = t.id AND id > e.id),"
        "  (SELECT max(round) FROM board WHERE tournament = t.id AND pool = 1), 0),"
        " began, " IS_OPEN EVENINGS " WHERE e.id = ?",
        DB_INT(id));
    if (!db_next(&row))
        return false;
    evening->id = id;
    evening->tournament = db_take_int(&row);
    evening->number = (int)db_take_int(&row);
    evening->first_round = (int)db_take_int(&row);
    evening->last_round = (int)db_take_int(&row);
    evening->began = db_take_int(&row);
    evening->open = db_take_int(&row);
    return true;
}

GArray *db_evenings(Db *db, bool open, Id before, int most)
{
    return db_ids(db,
                  "SELECT e.id" EVENINGS " WHERE " IS_OPEN " = ? AND e.id < ?"
                  " ORDER BY e.id DESC LIMIT ?",
                  DB_INT(open), DB_INT(before ? before : G_MAXINT64), DB_INT(most));
}

Id db_evening_open_in(Db *db, Id tournament)
{
    return db_int(db, "SELECT e.id" EVENINGS " WHERE t.id = ? AND " IS_OPEN, DB_INT(tournament));
}

GArray *db_tournaments_between_evenings(Db *db)
{
    return db_ids(db,
                  "SELECT id FROM tournament t WHERE status IN ('signup', 'playing') AND at_tables"
                  " AND NOT EXISTS (SELECT 1 FROM evening WHERE tournament = t.id AND NOT closed)"
                  " ORDER BY id DESC");
}

json_t *db_evening_board_of(Db *db, Id member)
{
    return db_row(db,
                  "SELECT e.id AS evening, b.id AS board" EVENINGS
                  " JOIN board b ON b.tournament = t.id AND b.round >= first_round"
                  " WHERE " IS_OPEN " AND (first = ?1 OR second = ?1) AND NOT absent"
                  " ORDER BY b.id DESC LIMIT 1",
                  DB_INT(member));
}

json_t *db_evening_boards_between(Db *db, const char *kind, Id one, Id other, Time since)
{
    return db_rows(
        db,
        "SELECT e.id AS evening, " IS_OPEN " AS open, b.id AS board" EVENINGS
        " JOIN board b ON b.tournament = t.id AND e.id = (SELECT max(id) FROM evening"
        "  WHERE tournament = t.id AND first_round <= b.round)"
        " WHERE t.kind = ?1 AND (first = ?2 AND second = ?3 OR first = ?3 AND second = ?2)"
        " AND (" IS_OPEN " OR paired >= ?4) ORDER BY b.id DESC",
        DB_TEXT(kind), DB_INT(one), DB_INT(other), DB_INT(since));
}

Id db_evening_add(Db *db, Id tournament, int first_round, Time now)
{
    return db_insert(db, "INSERT INTO evening (tournament, first_round, began) VALUES (?, ?, ?)",
                     DB_INT(tournament), DB_INT(first_round), DB_INT(now));
}

void db_evening_close(Db *db, Id id)
{
    db_run(db, "UPDATE evening SET closed = 1 WHERE id = ? AND NOT closed", DB_INT(id));
}

void db_tournament_unstart(Db *db, Id tournament)
{
    db_run(db, "DELETE FROM pool_player WHERE tournament = ?", DB_INT(tournament));
    db_run(db, "DELETE FROM entrant WHERE tournament = ? AND withdrawn", DB_INT(tournament));
    db_run(
        db,
        "UPDATE tournament SET status = 'signup', starts = NULL, groups = 0, pools = 0, rounds = 0"
        " WHERE id = ?",
        DB_INT(tournament));
}

GArray *db_evening_present(Db *db, Id id)
{
    return db_ids(db,
                  "SELECT id FROM evening_presence JOIN member ON id = member"
                  " WHERE evening = ? AND standing = 'active' ORDER BY name_key",
                  DB_INT(id));
}

void db_evening_set_present(Db *db, Id id, Id member, bool present)
{
    db_run(db,
           present ? "INSERT OR IGNORE INTO evening_presence (evening, member) VALUES (?, ?)"
                   : "DELETE FROM evening_presence WHERE evening = ? AND member = ?",
           DB_INT(id), DB_INT(member));
}
