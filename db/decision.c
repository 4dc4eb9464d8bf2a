#include "db/decision.h"

#include "db/sql.h"

static const char *const KINDS[] = {"ruling",  "correction", "settlement",
                                    "removal", "withdrawal", "cancellation"};

Id db_decision_newest(Db *db)
{
    return db_int(db, "SELECT max(id) FROM decision");
}

Id db_decision_add(Db *db, const DecisionRow *row, Id decider, Time at, Id after)
{
    db_run(db, "DELETE FROM decision_effect WHERE decision > ?", DB_INT(after));
    Id id = db_insert(db,
                      "INSERT INTO decision (at, kind, decider, member, game, result, tournament)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?)",
                      DB_INT(at), DB_TEXT(KINDS[row->kind]), DB_OPTIONAL(decider),
                      DB_OPTIONAL(row->member), DB_OPTIONAL(row->game), DB_OPTIONAL(row->result),
                      DB_OPTIONAL(row->tournament));
    db_run(db, "UPDATE decision SET part_of = ?1 WHERE id > ?2 AND id < ?1", DB_INT(id),
           DB_INT(after));
    return id;
}

void db_effect_add(Db *db, Id decision, const Effect *effect)
{
    db_run(db,
           "INSERT INTO decision_effect (decision, member, ladder, kind, was, now)"
           " VALUES (?, ?, ?, ifnull(?, ''), ?, ?) ON CONFLICT DO NOTHING",
           DB_INT(decision), DB_INT(effect->member), DB_INT(effect->ladder), DB_TEXT(effect->kind),
           DB_INT(effect->was), DB_INT(effect->now));
}

static void take_effect(DbCursor *row, void *item)
{
    Effect *effect = item;
    effect->member = db_take_int(row);
    effect->ladder = db_take_int(row);
    effect->kind = g_intern_string(db_take_text(row));
    effect->was = (int)db_take_int(row);
    effect->now = (int)db_take_int(row);
}

GArray *db_effects_after(Db *db, Id after)
{
    DbCursor rows = db_select(db,
                              "SELECT member, ladder, kind, was, now FROM decision_effect"
                              " WHERE decision > ? ORDER BY decision",
                              DB_INT(after));
    return db_all_structs(rows, sizeof(Effect), take_effect, NULL);
}

json_t *db_decision(Db *db, Id id)
{
    return db_row(db,
                  "SELECT w.id AS whole, w.at, w.kind, b.name AS 'by', b.id AS by_id,"
                  " m.name AS member, m.id AS member_id, w.game, t.name AS tournament"
                  " FROM decision d JOIN decision w ON w.id = ifnull(d.part_of, d.id)"
                  " LEFT JOIN member b ON b.id = w.decider"
                  " LEFT JOIN member m ON m.id = ifnull(w.member, d.member)"
                  " LEFT JOIN tournament t ON t.id = w.tournament WHERE d.id = ?",
                  DB_INT(id));
}

json_t *db_effects(Db *db, Id whole, Id member, int most)
{
    return db_rows(db,
                   "SELECT m.name, e.ladder AS ladder_id, l.name AS ladder, e.kind, was, now"
                   " FROM decision_effect e JOIN member m ON m.id = e.member"
                   " LEFT JOIN ladder l ON l.id = e.ladder"
                   " WHERE decision = ?1 AND ?2 IN (0, e.member)"
                   " ORDER BY e.kind, e.ladder, abs(now - was) DESC, e.member LIMIT ?3",
                   DB_INT(whole), DB_INT(member), DB_INT(most));
}

Id db_decision_about(Db *db, Id game, Id result)
{
    return game ? db_int(db, "SELECT max(id) FROM decision WHERE game = ?", DB_INT(game))
                : db_int(db, "SELECT max(id) FROM decision WHERE result = ?", DB_INT(result));
}

Id db_decision_withdrawing(Db *db, Id tournament, Id member)
{
    return db_int(db,
                  "SELECT max(id) FROM decision WHERE member = ? AND tournament = ?"
                  " AND kind = 'withdrawal'",
                  DB_INT(member), DB_INT(tournament));
}

Id db_decision_moving(Db *db, Id ladder, Id member, Time since)
{
    return db_int(db,
                  "SELECT max(id) FROM decision_effect e JOIN decision ON id = e.decision"
                  " WHERE e.member = ? AND ladder = ? AND was != now AND at >= ?",
                  DB_INT(member), DB_INT(ladder), DB_INT(since));
}

GArray *db_decisions_affecting(Db *db, Id member, int most)
{
    return db_ids(db,
                  "SELECT DISTINCT decision FROM decision_effect WHERE member = ? AND was != now"
                  " ORDER BY decision DESC LIMIT ?",
                  DB_INT(member), DB_INT(most));
}

GArray *db_members_rated_from(Db *db, const char *kind, ResultOrder from)
{
    return db_ids(db,
                  "SELECT DISTINCT member FROM result r CROSS JOIN rating g ON g.result = r.id"
                  " WHERE r.kind = ? AND (r.ended, r.id) >= (?, ?)",
                  DB_TEXT(kind), DB_INT(from.ended), DB_INT(from.result));
}
