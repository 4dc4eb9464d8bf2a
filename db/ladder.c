#include "db/ladder.h"

#include "db/names.h"
#include "db/sql.h"

#define SELECT_RUNG                                                                                \
    "SELECT r.ladder, r.member, rung, leaving,"                                                    \
    " iif(rested > ifnull(moved, 0), rested, NULL) AS rested,"                                     \
    " (SELECT count(*) FROM challenge WHERE ladder = r.ladder AND defender = r.member"             \
    "  AND running) AS challenged FROM rung r JOIN member ON member.id = r.member"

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
    " EXISTS (SELECT 1 FROM decision WHERE result = s.result) AS corrected,"                       \
    " (SELECT json_group_array(name) FROM result_seat JOIN member ON member.id = member"           \
    "  WHERE result = s.result) AS players_json, from_rung AS 'from', to_rung AS 'to'" FROM_STEPS  \
    " LEFT JOIN result r ON r.id = s.result"

Ladder *db_ladder(Db *db, Id id)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT name, kind, clock, options, created, season_ends, closed, table_results"
                  " FROM ladder WHERE id = ?",
                  DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Ladder *ladder = g_new0(Ladder, 1);
    ladder->id = id;
    ladder->name = g_strdup(db_take_text(&row));
    ladder->terms = db_take_terms(&row);
    ladder->created = db_take_int(&row);
    ladder->season_ends = db_take_int(&row);
    ladder->closed = db_take_int(&row);
    ladder->table_results = db_take_int(&row);
    return ladder;
}

void ladder_free(Ladder *ladder)
{
    g_free(ladder->name);
    game_terms_clear(&ladder->terms);
    g_free(ladder);
}

Id db_ladder_add(Db *db, const Ladder *ladder)
{
    return db_insert(db,
                     "INSERT INTO ladder (name, kind, clock, options, created, table_results)"
                     " VALUES (?, ?, ?, ifnull(?, '{}'), ?, ?)",
                     DB_TEXT(ladder->name), DB_TEXT(ladder->terms.kind),
                     DB_TEXT(ladder->terms.clock), DB_JSON(ladder->terms.options),
                     DB_INT(ladder->created), DB_INT(ladder->table_results));
}

void db_ladder_update(Db *db, const Ladder *ladder)
{
    db_run(
        db,
        "UPDATE ladder SET name = ?, season_ends = ?, closed = ?, table_results = ? WHERE id = ?",
        DB_TEXT(ladder->name), DB_OPTIONAL(ladder->season_ends), DB_INT(ladder->closed),
        DB_INT(ladder->table_results), DB_INT(ladder->id));
}

json_t *db_ladders(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT id, name, kind, closed, table_results,"
                   " (SELECT count(*) FROM rung WHERE ladder = l.id) AS members,"
                   " (SELECT name FROM rung JOIN member ON member.id = member"
                   "  WHERE ladder = l.id AND rung = 1) AS leader,"
                   " (SELECT rung FROM rung WHERE ladder = l.id AND member = ?) AS rung"
                   " FROM ladder l ORDER BY closed, id",
                   DB_INT(member));
}

static void take_rung(DbCursor *row, void *item)
{
    Rung *rung = item;
    rung->ladder = db_take_int(row);
    rung->member = db_take_int(row);
    rung->rung = (int)db_take_int(row);
    rung->leaving = db_take_int(row);
    rung->rested = db_take_int(row);
    rung->challenged = (int)db_take_int(row);
}

Rung db_rung(Db *db, Id ladder, Id member)
{
    g_auto(DbCursor) row = db_select(db, SELECT_RUNG " WHERE r.ladder = ? AND r.member = ?",
                                     DB_INT(ladder), DB_INT(member));
    Rung rung = {0};
    if (db_next(&row))
        take_rung(&row, &rung);
    return rung;
}

GArray *db_rungs(Db *db, Id ladder)
{
    DbCursor rows = db_select(db, SELECT_RUNG " WHERE r.ladder = ? ORDER BY rung", DB_INT(ladder));
    return db_all_structs(rows, sizeof(Rung), take_rung, NULL);
}

GArray *db_rungs_of(Db *db, Id member)
{
    DbCursor rows =
        db_select(db, SELECT_RUNG " WHERE r.member = ? ORDER BY r.ladder", DB_INT(member));
    return db_all_structs(rows, sizeof(Rung), take_rung, NULL);
}

GArray *db_ladder_order(Db *db, Id ladder)
{
    return db_ids(db, "SELECT member FROM rung WHERE ladder = ? ORDER BY rung", DB_INT(ladder));
}

void db_rung_set(Db *db, Id ladder, Id member, int rung)
{
    db_run(db,
           "INSERT INTO rung (ladder, member, rung) VALUES (?, ?, ?)"
           " ON CONFLICT (ladder, member) DO UPDATE SET rung = excluded.rung",
           DB_INT(ladder), DB_INT(member), DB_INT(rung));
}

void db_rung_remove(Db *db, Id ladder, Id member)
{
    db_run(db, "DELETE FROM rung WHERE ladder = ? AND member = ?", DB_INT(ladder), DB_INT(member));
}

void db_rung_leaving(Db *db, Id ladder, Id member, bool leaving)
{
    db_run(db, "UPDATE rung SET leaving = ? WHERE ladder = ? AND member = ?", DB_INT(leaving),
           DB_INT(ladder), DB_INT(member));
}

void db_rung_rested(Db *db, Id ladder, Id member, Time since)
{
    db_run(db, "UPDATE rung SET rested = ? WHERE ladder = ? AND member = ?", DB_OPTIONAL(since),
           DB_INT(ladder), DB_INT(member));
}

void db_challenge_add(Db *db, Id game, Id ladder, Id challenger, Id defender)
{
    db_run(db, "INSERT INTO challenge (game, ladder, challenger, defender) VALUES (?, ?, ?, ?)",
           DB_INT(game), DB_INT(ladder), DB_INT(challenger), DB_INT(defender));
}

void db_challenge_end(Db *db, Id game)
{
    db_run(db, "UPDATE challenge SET running = 0 WHERE game = ?", DB_INT(game));
}

GArray *db_challenges_out(Db *db, Id ladder, Id challenger)
{
    return db_ids(db,
                  "SELECT defender FROM challenge WHERE ladder = ? AND challenger = ? AND running",
                  DB_INT(ladder), DB_INT(challenger));
}

json_t *db_challenges(Db *db, Id ladder)
{
    return db_rows(db,
                   "SELECT game, (SELECT name FROM member WHERE id = challenger) AS challenger,"
                   " (SELECT name FROM member WHERE id = defender) AS defender, started"
                   " FROM challenge JOIN game ON game.id = game WHERE ladder = ? AND running"
                   " ORDER BY game",
                   DB_INT(ladder));
}

LastChallenge db_last_challenge(Db *db, Id ladder, Id one, Id other)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT ended, member FROM game JOIN seat ON game = id AND seat = 1"
                  " WHERE id = max("
                  "  (SELECT ifnull(max(game), 0) FROM challenge"
                  "   WHERE ladder = ?1 AND challenger = ?2 AND defender = ?3),"
                  "  (SELECT ifnull(max(game), 0) FROM challenge"
                  "   WHERE ladder = ?1 AND challenger = ?3 AND defender = ?2))",
                  DB_INT(ladder), DB_INT(one), DB_INT(other));
    LastChallenge last = {0};
    if (db_next(&row)) {
        last.ended = db_take_int(&row);
        last.first = db_take_int(&row);
    }
    return last;
}

Time db_last_table_challenge(Db *db, Id ladder, Id one, Id other)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT max(r.ended) FROM claim_seat a CROSS JOIN claim c ON c.id = a.claim"
                  " JOIN claim_seat b ON b.claim = c.id JOIN result r ON r.id = c.result"
                  " JOIN ladder_step s ON s.result = r.id"
                  " WHERE s.ladder = ? AND a.member = ? AND b.member = ?",
                  DB_INT(ladder), DB_INT(one), DB_INT(other));
    return db_next(&row) ? db_take_int(&row) : 0;
}

void ladder_step_clear(LadderStep *step)
{
    g_clear_pointer(&step->standing, json_decref);
}

static void take_step(DbCursor *row, void *item)
{
    LadderStep *step = item;
    step->id = db_take_int(row);
    step->at = db_take_int(row);
    step->kind = POSITION_IN(KINDS, db_take_text(row));
    step->member = db_take_int(row);
    step->loser = db_take_int(row);
    step->result = db_take_int(row);
    step->from = (int)db_take_int(row);
    step->to = (int)db_take_int(row);
    step->standing = db_take_json(row);
}

static GArray *take_steps(DbCursor rows)
{
    return db_all_structs(rows, sizeof(LadderStep), take_step, (GDestroyNotify)ladder_step_clear);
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

json_t *db_challenges_inconsistent(Db *db, Id ladder)
{
    return db_rows(db,
                   "SELECT c.game FROM challenge c LEFT JOIN result r ON r.game = c.game"
                   " LEFT JOIN ladder_step s ON s.result = r.id AND s.ladder = c.ladder"
                   " WHERE c.ladder = ? AND (running != (r.id IS NULL) OR s.at IS NOT r.ended)",
                   DB_INT(ladder));
}
