#include "db/feedback.h"

#include "db/sql.h"

void db_feedback_ask(Db *db, Id game, const char *question)
{
    db_run(db, "INSERT OR IGNORE INTO feedback_question (game, text) VALUES (?, ?)", DB_INT(game),
           DB_TEXT(question));
}

json_t *db_feedback_of(Db *db, Id game, Id member)
{
    return db_row(db,
                  "SELECT q.text AS question, f.text AS answer FROM feedback_question q"
                  " LEFT JOIN feedback f ON f.game = q.game AND member = ? WHERE q.game = ?",
                  DB_INT(member), DB_INT(game));
}

void db_feedback_set(Db *db, Id game, Id member, const char *text, Time now)
{
    db_run(db, "DELETE FROM feedback WHERE game = ? AND member = ?", DB_INT(game), DB_INT(member));
    if (*text)
        db_run(db, "INSERT INTO feedback (game, member, text, at) VALUES (?, ?, ?, ?)",
               DB_INT(game), DB_INT(member), DB_TEXT(text), DB_INT(now));
}

#define ABOUT_GAME                                                                                 \
    " g.kind, coalesce(g.options ->> 'variant', ?1 ->> g.kind) AS variant, g.rules,"               \
    " EXISTS (SELECT 1 FROM seat JOIN member ON member.id = member"                                \
    "  WHERE game = g.id AND bot IS NOT NULL) AS bots, g.turn - 1 AS moves, g.ending"

json_t *db_feedback_answers(Db *db, const json_t *usual, Id before, int most)
{
    return db_rows(
        db,
        "SELECT f.id, f.game," ABOUT_GAME ", s.seat, s.place, m.name,"
        " (SELECT json_group_array(name) FROM seat JOIN member ON member.id = member"
        "  WHERE game = g.id) AS players_json, q.text AS question, f.text AS answer, f.at"
        " FROM feedback f JOIN feedback_question q ON q.game = f.game"
        " JOIN game g ON g.id = f.game JOIN member m ON m.id = f.member"
        " JOIN seat s ON s.game = f.game AND s.member = f.member"
        " WHERE f.id < ?2 ORDER BY f.id DESC LIMIT ?3",
        DB_JSON(usual), DB_INT(before ? before : G_MAXINT64), DB_INT(most));
}

/* The first player is whoever made the first move, which need not be seat 1. */
json_t *db_variant_figures(Db *db, const json_t *usual)
{
    return db_rows(
        db,
        "WITH own AS MATERIALIZED (SELECT" ABOUT_GAME ", (g.ended - g.started) / 86400.0 AS days,"
        "  (SELECT count(*) FROM seat WHERE game = g.id) AS seats,"
        "  (SELECT 100.0 * max(seat = coalesce((SELECT e.seat FROM event e WHERE e.game = g.id"
        "    AND e.kind = 'move' ORDER BY e.number LIMIT 1), 1)) / count(*)"
        "   FROM seat WHERE game = g.id AND place = 1) AS share"
        " FROM game g JOIN result r ON r.game = g.id WHERE r.origin = 'here')"
        " SELECT kind, variant, rules, seats, bots, count(*) AS games,"
        " CAST(round(avg(moves) FILTER (WHERE ending != 'void')) AS INTEGER) AS moves,"
        " CAST(round(avg(days) FILTER (WHERE ending != 'void')) AS INTEGER) AS days,"
        " sum(ending = 'played') AS played, sum(ending = 'agreed') AS agreed,"
        " sum(ending = 'resigned') AS resigned, sum(ending = 'timeout') AS timeout,"
        " sum(ending = 'void') AS void, CAST(round(avg(share)) AS INTEGER) AS first_share"
        " FROM own GROUP BY bots, kind, variant, rules, seats"
        " ORDER BY bots, kind, variant, rules, seats",
        DB_JSON(usual));
}
