#include "db/rating.h"

#include "db/sql.h"

#define SELECT_STEP                                                                                \
    "SELECT ended, result, member, was, rating, deviation, volatility, games FROM rating"

void db_rated_results(Db *db, const char *kind, ResultOrder from,
                      void (*visit)(const RatedResult *, void *), void *data)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT r.ended, r.id, a.member, a.place, b.member, b.place FROM result r"
                  " CROSS JOIN result_seat a ON a.result = r.id AND a.seat = 1"
                  " CROSS JOIN result_seat b ON b.result = r.id AND b.seat = 2"
                  " WHERE kind = ? AND (r.ended, r.id) >= (?, ?) AND unrated IS NULL"
                  " ORDER BY r.ended, r.id",
                  DB_TEXT(kind), DB_INT(from.ended), DB_INT(from.result));
    while (db_next(&row)) {
        RatedResult result = {{db_take_int(&row)}};
        result.order.result = db_take_int(&row);
        for (int i = 0; i < 2; i++) {
            result.member[i] = db_take_int(&row);
            result.place[i] = (int)db_take_int(&row);
        }
        visit(&result, data);
    }
}

static bool take_step(DbCursor cursor, RatingStep *step)
{
    g_auto(DbCursor) row = cursor;
    if (!db_next(&row))
        return false;
    step->order.ended = db_take_int(&row);
    step->order.result = db_take_int(&row);
    step->member = db_take_int(&row);
    step->was = db_take_real(&row);
    step->rating = db_take_real(&row);
    step->deviation = db_take_real(&row);
    step->volatility = db_take_real(&row);
    step->games = (int)db_take_int(&row);
    return true;
}

bool db_rating_before(Db *db, const char *kind, Id member, ResultOrder order, RatingStep *step)
{
    return take_step(db_select(db,
                               SELECT_STEP " WHERE member = ? AND kind = ?"
                                           " AND (ended, result) < (?, ?)"
                                           " ORDER BY ended DESC, result DESC LIMIT 1",
                               DB_INT(member), DB_TEXT(kind), DB_INT(order.ended),
                               DB_INT(order.result)),
                     step);
}

bool db_rating_of_result(Db *db, Id result, Id member, RatingStep *step)
{
    return take_step(db_select(db, SELECT_STEP " WHERE result = ? AND member = ?", DB_INT(result),
                               DB_INT(member)),
                     step);
}

void db_rating_add(Db *db, const char *kind, const RatingStep *step)
{
    db_run(db,
           "INSERT INTO rating (result, member, kind, ended, was, rating, deviation, volatility,"
           " games) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_INT(step->order.result), DB_INT(step->member), DB_TEXT(kind),
           DB_INT(step->order.ended), DB_REAL(step->was), DB_REAL(step->rating),
           DB_REAL(step->deviation), DB_REAL(step->volatility), DB_INT(step->games));
}

void db_ratings_forget(Db *db, const char *kind, ResultOrder from)
{
    db_run(db,
           "DELETE FROM rating WHERE result IN"
           " (SELECT id FROM result WHERE kind = ? AND (ended, id) >= (?, ?))",
           DB_TEXT(kind), DB_INT(from.ended), DB_INT(from.result));
}

json_t *db_rating_history(Db *db, const char *kind, Id member, int most)
{
    return db_rows(db,
                   "SELECT ended, was, rating FROM (SELECT * FROM rating WHERE member = ?"
                   " AND kind = ? ORDER BY ended DESC, result DESC LIMIT ?) ORDER BY ended, result",
                   DB_INT(member), DB_TEXT(kind), DB_INT(most));
}

json_t *db_ratings_stray(Db *db)
{
    /* The "+" keeps SQLite from walking all of a member's results for each step. */
    return db_rows(db, "SELECT g.result, name FROM rating g JOIN member ON member.id = g.member"
                       " WHERE NOT EXISTS (SELECT 1 FROM result r JOIN result_seat s"
                       "  ON s.result = r.id WHERE r.id = g.result AND +s.member = g.member"
                       "  AND +r.kind = g.kind AND unrated IS NULL)");
}
