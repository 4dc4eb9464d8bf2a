#include "db/tournament.h"

#include "db/names.h"
#include "db/sql.h"

const char *const TOURNAMENT_STATUSES[] = {"signup", "playing", "finished", "cancelled"};

static void take_entrant(DbCursor *row, void *item)
{
    Entrant *entrant = item;
    entrant->member = db_take_int(row);
    entrant->name = g_strdup(db_take_text(row));
    entrant->withdrawn = db_take_int(row);
}

static void entrant_clear(void *entrant)
{
    g_free(((Entrant *)entrant)->name);
}

static GArray *read_entrants(Db *db, Id tournament)
{
    DbCursor rows =
        db_select(db,
                  "SELECT member, name, withdrawn FROM entrant e JOIN member ON member.id = member"
                  " WHERE tournament = ? ORDER BY e.id",
                  DB_INT(tournament));
    return db_all_structs(rows, sizeof(Entrant), take_entrant, entrant_clear);
}

Tournament *db_tournament(Db *db, Id id)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT name, kind, clock, options, twice, organiser, status, starts, ended, groups, pools,"
        " format, at_tables, rounds, (SELECT max(round) FROM board WHERE tournament = ?1 AND pool = 1)"
        " FROM tournament WHERE id = ?1",
        DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Tournament *tournament = g_new0(Tournament, 1);
    tournament->id = id;
    tournament->name = g_strdup(db_take_text(&row));
    tournament->terms = db_take_terms(&row);
    tournament->twice = db_take_int(&row);
    tournament->organiser = db_take_int(&row);
    tournament->status = POSITION_IN(TOURNAMENT_STATUSES, db_take_text(&row));
    tournament->starts = db_take_int(&row);
    tournament->ended = db_take_int(&row);
    tournament->groups = (int)db_take_int(&row);
    tournament->last_group = (int)db_take_int(&row);
    format_named(db_take_text(&row), &tournament->format);
    tournament->at_tables = db_take_int(&row);
    tournament->rounds = (int)db_take_int(&row);
    tournament->round = (int)db_take_int(&row);
    tournament->entrants = read_entrants(db, id);
    tournament->winners =
        db_ids(db, "SELECT value FROM tournament t, json_each(winners) WHERE t.id = ?", DB_INT(id));
    return tournament;
}

void tournament_free(Tournament *tournament)
{
    g_free(tournament->name);
    game_terms_clear(&tournament->terms);
    g_array_unref(tournament->entrants);
    g_array_unref(tournament->winners);
    g_free(tournament);
}

GArray *db_tournaments(Db *db, const char *status, Id before, int most)
{
    return db_ids(db,
                  "SELECT id FROM tournament WHERE (?1 IS NULL OR status = ?1) AND id < ?2"
                  " ORDER BY id DESC LIMIT ?3",
                  DB_TEXT(status), DB_INT(before ? before : G_MAXINT64), DB_INT(most));
}

GArray *db_tournaments_entered(Db *db, Id member)
{
    return db_ids(db,
                  "SELECT t.id FROM entrant JOIN tournament t ON t.id = tournament"
                  " WHERE member = ? AND NOT withdrawn AND ended IS NULL ORDER BY t.id",
                  DB_INT(member));
}

Id db_tournament_add(Db *db, const Tournament *row)
{
    return db_insert(db,
                     "INSERT INTO tournament (name, kind, options, clock, twice, organiser, starts,"
                     " format, at_tables, rounds) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     DB_TEXT(row->name), DB_TEXT(row->terms.kind), DB_JSON(row->terms.options),
                     DB_TEXT(row->terms.clock), DB_INT(row->twice), DB_OPTIONAL(row->organiser),
                     DB_OPTIONAL(row->starts), DB_TEXT(TOURNAMENT_FORMATS[row->format].name),
                     DB_INT(row->at_tables), DB_INT(row->rounds));
}

void db_tournament_start(Db *db, Id id, int groups, int rounds, Time now)
{
    db_run(db,
           "UPDATE tournament SET status = 'playing', groups = ?1, pools = ?1, starts = ?2,"
           " rounds = ?4 WHERE id = ?3",
           DB_INT(groups), DB_INT(now), DB_INT(id), DB_INT(rounds));
}

void db_tournament_start_final(Db *db, Id id)
{
    db_run(db, "UPDATE tournament SET pools = groups + 1 WHERE id = ?", DB_INT(id));
}

void db_tournament_finish(Db *db, Id id, const GArray *winners, Time now)
{
    json_auto_t *list = json_array();
    EACH_OF(Id, winner, winners)
        json_array_append_new(list, json_integer(*winner));
    db_run(db,
           "UPDATE tournament SET status = 'finished', winners = ?, ended = coalesce(ended, ?)"
           " WHERE id = ?",
           DB_JSON(list), DB_INT(now), DB_INT(id));
}

void db_tournament_cancel(Db *db, Id id, Time now)
{
    db_run(db, "UPDATE tournament SET status = 'cancelled', ended = ? WHERE id = ?", DB_INT(now),
           DB_INT(id));
}

void db_entrant_add(Db *db, Id tournament, Id member)
{
    db_run(db, "INSERT INTO entrant (tournament, member) VALUES (?, ?) ON CONFLICT DO NOTHING",
           DB_INT(tournament), DB_INT(member));
}

void db_entrant_remove(Db *db, Id tournament, Id member)
{
    db_run(db, "DELETE FROM entrant WHERE tournament = ? AND member = ?", DB_INT(tournament),
           DB_INT(member));
}

void db_entrant_withdraw(Db *db, Id tournament, Id member)
{
    db_run(db, "UPDATE entrant SET withdrawn = 1 WHERE tournament = ? AND member = ?",
           DB_INT(tournament), DB_INT(member));
}

static void take_group_player(DbCursor *row, void *item)
{
    GroupPlayer *player = item;
    player->member = db_take_int(row);
    player->seed = (int)db_take_int(row);
    player->tally.struck = db_take_int(row);
}

GArray *db_group_players(Db *db, Id tournament, int group)
{
    DbCursor rows = db_select(db,
                              "SELECT member, number, struck FROM pool_player"
                              " WHERE tournament = ? AND pool = ? ORDER BY number",
                              DB_INT(tournament), DB_INT(group));
    return db_all_structs(rows, sizeof(GroupPlayer), take_group_player, NULL);
}

void db_group_player_add(Db *db, Id tournament, int group, int number, Id member)
{
    db_run(db, "INSERT INTO pool_player (tournament, pool, number, member) VALUES (?, ?, ?, ?)",
           DB_INT(tournament), DB_INT(group), DB_INT(number), DB_INT(member));
}

bool db_group_player_tell_out(Db *db, Id tournament, Id member, bool out)
{
    g_autoptr(GArray) changed =
        db_ids(db,
               "UPDATE pool_player SET told_out = ?3"
               " WHERE tournament = ?1 AND member = ?2 AND told_out != ?3 RETURNING member",
               DB_INT(tournament), DB_INT(member), DB_INT(out));
    return changed->len > 0;
}

void db_group_player_strike(Db *db, Id tournament, int group, Id member)
{
    db_run(db, "UPDATE pool_player SET struck = 1 WHERE tournament = ? AND pool = ? AND member = ?",
           DB_INT(tournament), DB_INT(group), DB_INT(member));
}

GArray *db_tournament_games_running(Db *db, Id tournament, int most)
{
    return db_ids(db,
                  "SELECT id FROM game WHERE contest = 'tournament' AND contest_id = ?"
                  " AND ending IS NULL ORDER BY id LIMIT ?",
                  DB_INT(tournament), DB_INT(most));
}

int db_last_group_of(Db *db, Id tournament, Id member)
{
    return (int)db_int(db, "SELECT max(pool) FROM pool_player WHERE tournament = ? AND member = ?",
                       DB_INT(tournament), DB_INT(member));
}

json_t *db_tournaments_won(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT t.id, name, ended, json_array_length(winners) > 1 AS shared"
                   " FROM entrant JOIN tournament t ON t.id = tournament WHERE member = ?1"
                   " AND ?1 IN (SELECT value FROM json_each(winners)) ORDER BY ended DESC",
                   DB_INT(member));
}
