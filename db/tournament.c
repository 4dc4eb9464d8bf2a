#include "db/tournament.h"

#include "db/head_to_head.h"
#include "db/sql.h"

json_t *db_tournament(Db *db, Id id)
{
    json_t *tournament =
        db_row(db,
               "SELECT id, name, kind, options AS options_json, clock, twice, organiser, status,"
               " starts, ended, groups, pools, winners AS winners_json,"
               " (SELECT json_group_array(m.name) FROM json_each(t.winners)"
               "  JOIN member m ON m.id = value) AS winner_names_json"
               " FROM tournament t WHERE id = ?",
               DB_INT(id));
    if (tournament)
        json_object_set_new(tournament, "entrants",
                            db_rows(db,
                                    "SELECT member, name, withdrawn FROM entrant e"
                                    " JOIN member ON member.id = member"
                                    " WHERE tournament = ? ORDER BY e.id",
                                    DB_INT(id)));
    return tournament;
}

json_t *db_tournaments(Db *db, const char *status, Id before, int most)
{
    return db_rows(db,
                   "SELECT id FROM tournament WHERE (?1 IS NULL OR status = ?1) AND id < ?2"
                   " ORDER BY id DESC LIMIT ?3",
                   DB_TEXT(status), DB_INT(before ? before : G_MAXINT64), DB_INT(most));
}

json_t *db_tournaments_entered(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT t.id FROM entrant JOIN tournament t ON t.id = tournament"
                   " WHERE member = ? AND NOT withdrawn AND ended IS NULL ORDER BY t.id",
                   DB_INT(member));
}

Id db_tournament_add(Db *db, const TournamentRow *row)
{
    return db_insert(db,
                     "INSERT INTO tournament (name, kind, options, clock, twice, organiser, starts)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?)",
                     DB_TEXT(row->name), DB_TEXT(row->kind), DB_JSON(row->options),
                     DB_TEXT(row->clock), DB_INT(row->twice), DB_OPTIONAL(row->organiser),
                     DB_OPTIONAL(row->starts));
}

void db_tournament_start(Db *db, Id id, int groups, Time now)
{
    db_run(db,
           "UPDATE tournament SET status = 'playing', groups = ?1, pools = ?1, starts = ?2"
           " WHERE id = ?3",
           DB_INT(groups), DB_INT(now), DB_INT(id));
}

void db_tournament_start_final(Db *db, Id id)
{
    db_run(db, "UPDATE tournament SET pools = groups + 1 WHERE id = ?", DB_INT(id));
}

void db_tournament_finish(Db *db, Id id, const json_t *winners, Time now)
{
    db_run(db,
           "UPDATE tournament SET status = 'finished', winners = ?, ended = coalesce(ended, ?)"
           " WHERE id = ?",
           DB_JSON(winners), DB_INT(now), DB_INT(id));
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

json_t *db_group_players(Db *db, Id tournament, int pool)
{
    return db_rows(db,
                   "SELECT member, name, number, struck, withdrawn FROM pool_player"
                   " JOIN entrant USING (tournament, member) JOIN member ON member.id = member"
                   " WHERE tournament = ? AND pool = ? ORDER BY number",
                   DB_INT(tournament), DB_INT(pool));
}

void db_group_player_add(Db *db, Id tournament, int pool, int number, Id member)
{
    db_run(db, "INSERT INTO pool_player (tournament, pool, number, member) VALUES (?, ?, ?, ?)",
           DB_INT(tournament), DB_INT(pool), DB_INT(number), DB_INT(member));
}

void db_group_player_strike(Db *db, Id tournament, int pool, Id member)
{
    db_run(db, "UPDATE pool_player SET struck = 1 WHERE tournament = ? AND pool = ? AND member = ?",
           DB_INT(tournament), DB_INT(pool), DB_INT(member));
}

json_t *db_group_games(Db *db, Id tournament, int pool)
{
    return db_rows(db,
                   "SELECT " HEAD_TO_HEAD_COLUMNS ", round FROM pool_game p"
                   " JOIN game g ON g.id = p.game" HEAD_TO_HEAD_SEATS
                   " WHERE tournament = ? AND pool = ? ORDER BY p.game",
                   DB_INT(tournament), DB_INT(pool));
}

void db_group_game_add(Db *db, Id tournament, int pool, int round, Id game)
{
    db_run(db, "INSERT INTO pool_game (game, tournament, pool, round) VALUES (?, ?, ?, ?)",
           DB_INT(game), DB_INT(tournament), DB_INT(pool), DB_INT(round));
}

json_t *db_tournament_games_running(Db *db, Id tournament, int most)
{
    return db_rows(db,
                   "SELECT id FROM game WHERE contest = 'tournament' AND contest_id = ?"
                   " AND ending IS NULL ORDER BY id LIMIT ?",
                   DB_INT(tournament), DB_INT(most));
}
