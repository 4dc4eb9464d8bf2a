#include "db/ladder_step.h"

#include "db/names.h"
#include "db/sql.h"

static const char *const KINDS[] = {"join", "leave", "removal", "lapse", "result", "season"};

/* The step `s` with its result's loser `l` and winner `w`, where there is one. */
#define FROM_STEPS                                                                                 \
    " FROM ladder_step s LEFT JOIN result_seat l ON l.result = s.result AND l.place > 1"           \
    " LEFT JOIN result_seat w ON w.result = l.result AND w.place = 1"

#define SELECT_STEPS                                                                               \
    "SELECT s.id, at, s.kind, ifnull(s.member, w.member), l.member, s.result, from_rung, to_rung," \
    " standing" FROM_STEPS

#define SELECT_NEWS                                                                                \
    "SELECT at, s.kind, (SELECT name FROM member WHERE id = ifnull(s.member, w.member)) AS name,"  \
    " (SELECT name FROM member WHERE id = l.member) AS loser, r.game, r.ending,"                   \
    " (SELECT json_group_array(name) FROM result_seat JOIN member ON member.id = member"           \
    "  WHERE result = s.result) AS players_json, from_rung AS 'from', to_rung AS 'to'" FROM_STEPS  \
    " LEFT JOIN result r ON r.id = s.result"

void ladder_step_clear(LadderStep *step)
{
    g_clear_pointer(&step->standing, json_decref);
}

static GArray *take_steps(DbCursor cursor)
{
    g_auto(DbCursor) row = cursor;
    GArray *steps = g_array_new(false, false, sizeof(LadderStep));
    g_array_set_clear_func(steps, (GDestroyNotify)ladder_step_clear);
    while (db_next(&row)) {
        LadderStep step = {db_take_int(&row)};
        step.at = db_take_int(&row);
        step.kind = POSITION_IN(KINDS, db_take_text(&row));
        step.member = db_take_int(&row);
        step.loser = db_take_int(&row);
        step.result = db_take_int(&row);
        step.from = (int)db_take_int(&row);
        step.to = (int)db_take_int(&row);
        step.standing = db_take_json(&row);
        g_array_append_val(steps, step);
    }
    return steps;
}

GArray *db_ladder_steps(Db *db, Id ladder)
{
    return take_steps(
        db_select(db, SELECT_STEPS " WHERE ladder = ? ORDER BY s.id", DB_INT(ladder)));
}

GArray *db_ladder_shifts(Db *db, Id ladder, int most)
{
    return take_steps(db_select(db,
                                "SELECT * FROM (" SELECT_STEPS " WHERE ladder = ?"
                                " AND from_rung != to_rung ORDER BY s.id DESC LIMIT ?) ORDER BY id",
                                DB_INT(ladder), DB_INT(most)));
}

void db_ladder_step_add(Db *db, Id ladder, const LadderStep *step)
{
    db_run(
        db,
        "INSERT INTO ladder_step (ladder, at, kind, member, result, from_rung, to_rung, standing)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        DB_INT(ladder), DB_INT(step->at), DB_TEXT(KINDS[step->kind]),
        DB_OPTIONAL(step->result ? 0 : step->member), DB_OPTIONAL(step->result), DB_INT(step->from),
        DB_INT(step->to), DB_JSON(step->standing));
}

void db_ladder_step_update(Db *db, const LadderStep *step)
{
    db_run(db, "UPDATE ladder_step SET from_rung = ?, to_rung = ?, standing = ? WHERE id = ?",
           DB_INT(step->from), DB_INT(step->to), DB_JSON(step->standing), DB_INT(step->id));
}

json_t *db_ladder_news(Db *db, Id ladder, int most)
{
    return db_rows(db, SELECT_NEWS " WHERE ladder = ? ORDER BY s.id DESC LIMIT ?", DB_INT(ladder),
                   DB_INT(most));
}

json_t *db_ladder_news_of_result(Db *db, Id result)
{
    return db_row(db, SELECT_NEWS " WHERE s.result = ?", DB_INT(result));
}

json_t *db_ladder_seasons(Db *db, Id ladder)
{
    return db_rows(db,
                   "SELECT row_number() OVER (ORDER BY s.id) AS number, at AS ended,"
                   " (SELECT json_group_array((SELECT name FROM member WHERE id = value))"
                   "  FROM json_each(s.standing)) AS standing_json"
                   " FROM ladder_step s WHERE ladder = ? AND kind = 'season' ORDER BY s.id DESC",
                   DB_INT(ladder));
}

json_t *db_titles_of(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT ladder, name, at AS ended FROM ladder l CROSS JOIN ladder_step s"
                   " ON ladder = l.id AND s.kind = 'season'"
                   " WHERE json_extract(standing, '$[0]') = ? ORDER BY at DESC",
                   DB_INT(member));
}

json_t *db_challenges_astray(Db *db, Id ladder)
{
    return db_rows(db,
                   "SELECT c.game FROM challenge c LEFT JOIN result r ON r.game = c.game"
                   " LEFT JOIN ladder_step s ON s.result = r.id AND s.ladder = c.ladder"
                   " WHERE c.ladder = ? AND (running != (r.id IS NULL) OR s.at IS NOT r.ended)",
                   DB_INT(ladder));
}
