#include "db/result.h"

#include "db/names.h"
#include "db/sql.h"

static const char *const ORIGINS[] = {"here", "table", "import"};
static const char *const REASONS[] = {NULL,    "void",     "seed",    "bot",
                                      "seats", "learning", "no_move", "timeout_again"};

const char *unrated_name(Unrated unrated)
{
    return REASONS[unrated];
}

Unrated unrated_named(const char *name)
{
    return POSITION_IN(REASONS, name);
}

static void read_seats(Db *db, Result *result)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT member, score, place, score IS NULL FROM result_seat WHERE result = ? ORDER BY seat",
        DB_INT(result->id));
    while (result->seats < STORED_SEATS && db_next(&row)) {
        ResultSeat *seat = &result->seat[result->seats++];
        seat->member = db_take_int(&row);
        seat->score = (int)db_take_int(&row);
        seat->place = (int)db_take_int(&row);
        result->no_scores = db_take_int(&row);
    }
}

bool db_result(Db *db, Id id, Result *result)
{
    *result = (Result){id};
    g_auto(DbCursor) row = db_select(db,
                                     "SELECT game, origin, kind, ended, ending, awarded, contest,"
                                     " contest_id, bar, unrated FROM result WHERE id = ?",
                                     DB_INT(id));
    if (!db_next(&row))
        return false;
    result->game = db_take_int(&row);
    result->origin = POSITION_IN(ORIGINS, db_take_text(&row));
    result->kind = g_intern_string(db_take_text(&row));
    result->ended = db_take_int(&row);
    result->ending = ending_named(db_take_text(&row));
    result->awarded = db_take_int(&row);
    result->contest = contest_kind_named(db_take_text(&row));
    result->contest_id = db_take_int(&row);
    result->bar = unrated_named(db_take_text(&row));
    result->unrated = unrated_named(db_take_text(&row));
    read_seats(db, result);
    return !db_failure(db);
}

Id db_result_of_game(Db *db, Id game)
{
    return db_int(db, "SELECT id FROM result WHERE game = ?", DB_INT(game));
}

Id db_result_after(Db *db, Id id)
{
    return db_int(db, "SELECT min(id) FROM result WHERE id > ?", DB_INT(id));
}

Id db_result_add(Db *db, const Result *result)
{
    Id id = db_insert(db,
                      "INSERT INTO result (game, origin, kind, ended, ending, awarded, contest,"
                      " contest_id, bar) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      DB_OPTIONAL(result->game), DB_TEXT(ORIGINS[result->origin]),
                      DB_TEXT(result->kind), DB_INT(result->ended),
                      DB_TEXT(ending_name(result->ending)), DB_INT(result->awarded),
                      DB_TEXT(contest_kind_name(result->contest)), DB_OPTIONAL(result->contest_id),
                      DB_TEXT(unrated_name(result->bar)));
    for (int i = 0; i < result->seats; i++)
        db_run(db,
               "INSERT INTO result_seat (result, seat, member, score, place, ended)"
               " VALUES (?, ?, ?, iif(?, NULL, ?), ?, ?)",
               DB_INT(id), DB_INT(i + 1), DB_INT(result->seat[i].member), DB_INT(result->no_scores),
               DB_INT(result->seat[i].score), DB_INT(result->seat[i].place), DB_INT(result->ended));
    return id;
}

void db_result_correct(Db *db, const Result *result)
{
    db_run(db, "UPDATE result SET ending = ?, awarded = ?, ended = ? WHERE id = ?",
           DB_TEXT(ending_name(result->ending)), DB_INT(result->awarded), DB_INT(result->ended),
           DB_INT(result->id));
    for (int i = 0; i < result->seats; i++)
        db_run(db,
               "UPDATE result_seat SET place = ?, score = iif(?, NULL, ?), ended = ?"
               " WHERE result = ? AND seat = ?",
               DB_INT(result->seat[i].place), DB_INT(result->no_scores),
               DB_INT(result->seat[i].score), DB_INT(result->ended), DB_INT(result->id),
               DB_INT(i + 1));
}

json_t *db_result_summary(Db *db, Id id)
{
    return db_row(db, "SELECT " RESULT_SUMMARY " FROM result r WHERE id = ?", DB_INT(id));
}

json_t *db_results_of(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT " RESULT_SUMMARY " FROM result_seat s JOIN result r ON r.id = s.result"
                   " WHERE s.member = ? ORDER BY s.ended DESC, s.result DESC LIMIT ?",
                   DB_INT(member), DB_INT(most));
}

json_t *db_head_to_head(Db *db, Id member)
{
    return db_rows(
        db,
        "SELECT name, kind, sum(me.place < other.place) AS won,"
        " sum(me.place = other.place) AS drawn, sum(me.place > other.place) AS lost"
        " FROM result_seat me JOIN result ON result.id = me.result"
        " JOIN result_seat other ON other.result = me.result AND other.seat = 3 - me.seat"
        " JOIN member ON member.id = other.member"
        " WHERE me.member = ? AND ending != 'void' AND NOT EXISTS"
        "  (SELECT 1 FROM result_seat WHERE result = me.result AND seat = 3)"
        " GROUP BY other.member, kind ORDER BY count(*) DESC, name_key, kind",
        DB_INT(member));
}

bool db_timed_out_since_moving(Db *db, Id member, Id game)
{
    return db_int(db,
                  "SELECT 1 FROM seat INDEXED BY seat_gone CROSS JOIN event USING (game, seat)"
                  " WHERE member = ?1 AND gone AND game != ?2 AND kind = 'timeout'"
                  " AND at > (SELECT ifnull(moved, 0) FROM member WHERE id = ?1)"
                  " ORDER BY game DESC LIMIT 1",
                  DB_INT(member), DB_INT(game));
}

GArray *db_games_unlike_their_result(Db *db)
{
    return db_ids(db,
                  "SELECT g.id FROM game g LEFT JOIN result r ON r.game = g.id"
                  " WHERE (g.ending, g.ended) IS NOT (r.ending, r.ended) OR (r.id IS NOT NULL AND ("
                  "  (g.kind, g.contest, g.contest_id) IS NOT (r.kind, r.contest, r.contest_id)"
                  "  OR EXISTS (SELECT 1 FROM seat s"
                  "   LEFT JOIN result_seat t ON t.result = r.id AND t.seat = s.seat"
                  "   WHERE s.game = g.id"
                  "   AND (s.member, s.score, s.place) IS NOT (t.member, t.score, t.place))))"
                  " ORDER BY g.id");
}

json_t *db_rulings(Db *db, const Result *result)
{
    return db_rows(
        db,
        "SELECT at, (SELECT name FROM member WHERE id = j.organiser) AS organiser,"
        " deed AS deed_json, game, (SELECT name FROM member WHERE id = j.member) AS member,"
        " reason FROM journal j WHERE game IS ? AND json_extract(deed, '$.result') = ?"
        " AND json_extract(deed, '$.say') GLOB 'result.deed.*' ORDER BY id DESC",
        DB_OPTIONAL(result->game), DB_INT(result->id));
}
