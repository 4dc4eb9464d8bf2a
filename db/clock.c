#include "db/clock.h"

#include "db/downtime.h"
#include "db/sql.h"

#define WAKE "UPDATE timer SET due = min(due, ?1) WHERE kind = '" CLOCK_TIMER "'"

bool db_clock(Db *db, Id game, ClockRow *clock)
{
    *clock = (ClockRow){game};
    g_auto(DbCursor) row = db_select(db,
                                     "SELECT since, time1, time2, time3, time4, reminder, givers,"
                                     " parked, question, grace FROM clock WHERE game = ?",
                                     DB_INT(game));
    if (!db_next(&row))
        return false;
    clock->since = db_take_int(&row);
    for (int i = 0; i < STORED_SEATS; i++)
        clock->time[i] = db_take_int(&row);
    clock->reminder = db_take_int(&row);
    clock->givers = (unsigned)db_take_int(&row);
    clock->parked = db_take_int(&row);
    clock->question = db_take_int(&row);
    clock->grace = db_take_int(&row);
    return true;
}

void db_clock_set(Db *db, const ClockRow *clock)
{
    db_run(db,
           "INSERT INTO clock (game, since, time1, time2, time3, time4, reminder, givers, parked,"
           " question, grace) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
           " ON CONFLICT DO UPDATE SET since = ?2, time1 = ?3,"
           " time2 = ?4, time3 = ?5, time4 = ?6, reminder = ?7, givers = ?8, parked = ?9,"
           " question = ?10, grace = ?11",
           DB_INT(clock->game), DB_INT(clock->since), DB_INT(clock->time[0]),
           DB_INT(clock->time[1]), DB_INT(clock->time[2]), DB_INT(clock->time[3]),
           DB_INT(clock->reminder), DB_INT(clock->givers), DB_INT(clock->parked),
           DB_INT(clock->question), DB_INT(clock->grace));
}

void db_clock_remove(Db *db, Id game)
{
    db_run(db, "DELETE FROM clock WHERE game = ?", DB_INT(game));
}

void db_clocks_wake_parked(Db *db, Time now)
{
    db_run(db, WAKE " AND subject IN (SELECT game FROM clock WHERE parked)", DB_INT(now));
}

void db_clocks_wake_member(Db *db, Id member, Time now)
{
    db_run(db, WAKE " AND subject IN (SELECT game FROM seat WHERE member = ?2 AND place IS NULL)",
           DB_INT(now), DB_INT(member));
}

void db_clocks_rewind(Db *db, Time now, gint64 most)
{
    db_run(db,
           "UPDATE clock SET since = ?1,"
           " time1 = time1 + (on_turn = 1) * min(since - ?1, ?2),"
           " time2 = time2 + (on_turn = 2) * min(since - ?1, ?2),"
           " time3 = time3 + (on_turn = 3) * min(since - ?1, ?2),"
           " time4 = time4 + (on_turn = 4) * min(since - ?1, ?2)"
           " FROM game WHERE game.id = clock.game AND since > ?1",
           DB_INT(now), DB_INT(most));
    db_run(db, WAKE, DB_INT(now));
}

/* A turn may be mailed several times, and its wait ends with the first mail that can be answered.
 * One that can't, or no longer can, counts only if it still waited when the server went down. */
bool db_turn_mail_wait(Db *db, const GameRow *game, Time down_since, Time *owed, Time *left)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT min(created), ifnull(min(waits_until), max(due)) FROM"
        " (SELECT whole.created, whole.due, CASE"
        "   WHEN whole.state = 'owed' OR whole.state = 'failed' AND whole.due >= ?1 THEN ?2"
        "   WHEN whole.state = 'sent' AND m.token NOT GLOB 'ended-*' THEN whole.due"
        "   END AS waits_until FROM mail m JOIN mail whole ON whole.id = ifnull(m.digest, m.id)"
        "  WHERE m.member = ? AND m.game = ? AND m.turn = ? AND m.kind = 'turn')"
        " WHERE waits_until IS NOT NULL OR due > max(created, ?1)",
        DB_INT(down_since), DB_INT(STILL_GOING), DB_INT(game->seat[game->on_turn - 1].member),
        DB_INT(game->id), DB_INT(game->turn));
    if (!db_next(&row))
        return false;
    *owed = db_take_int(&row);
    *left = db_take_int(&row);
    return *owed != 0;
}

#define IS_ANSWER(mail)                                                                            \
    mail ".member = ?1 AND " mail ".game = ?2 AND " mail ".turn = ?3 AND " mail                    \
         ".kind IN ('preview', 'refused')"

/* A later answer that has gone out also tells the player that they have not moved. */
#define ANSWER_WAITS_UNTIL                                                                         \
    "min(iif(m.state = 'owed', ?4, m.due), (SELECT ifnull(min(later.due), ?4) FROM mail later"     \
    " WHERE " IS_ANSWER("later") " AND later.id > m.id AND later.state = 'sent'))"

/* A delay ends once any of the turn's mails has gone out. A mail may be dropped while it is still
 * marked as delayed, so its `due` also ends the delay. */
GArray *db_turn_mail_delays(Db *db, const GameRow *game, Time after)
{
    g_auto(DbCursor) row = db_select(
        db,
        "WITH turn_mail AS NOT MATERIALIZED (SELECT ifnull(digest, id) AS whole, token FROM mail"
        "  WHERE member = ?1 AND game = ?2 AND turn = ?3 AND kind = 'turn')"
        " SELECT delayed_from AS begins, min(delayed_until, iif(state = 'owed', ?4, due),"
        "  (SELECT ifnull(min(sent.due), ?4) FROM turn_mail t JOIN mail sent ON sent.id = t.whole"
        "   WHERE sent.state = 'sent' AND t.token NOT GLOB 'ended-*')) AS ends,"
        "  bouncing_from, bouncing_until FROM mail WHERE member = ?1 AND delayed_until > ?5"
        " AND EXISTS (SELECT 1 FROM turn_mail WHERE whole = mail.id)"
        " UNION ALL SELECT delayed_from, min(delayed_until, " ANSWER_WAITS_UNTIL "),"
        "  bouncing_from, bouncing_until FROM mail m WHERE " IS_ANSWER(
            "m") " AND delayed_until > ?5"
                 " UNION ALL SELECT max(created, begins), min(ends, " ANSWER_WAITS_UNTIL
                 "), NULL, NULL"
                 "  FROM downtime d CROSS JOIN mail m"
                 "  WHERE d.kind = 'mail' AND ends > ?5 AND " IS_ANSWER(
                     "m") " ORDER BY bouncing_from",
        DB_INT(game->seat[game->on_turn - 1].member), DB_INT(game->id), DB_INT(game->turn),
        DB_INT(STILL_GOING), DB_INT(after));
    GArray *delays = g_array_new(false, false, sizeof(MailDelay));
    while (db_next(&row)) {
        MailDelay delay = {db_take_int(&row)};
        delay.ends = db_take_int(&row);
        delay.bouncing_from = db_take_int(&row);
        delay.bouncing_until = db_take_int(&row);
        g_array_append_val(delays, delay);
    }
    return delays;
}

GArray *db_turns_given_up(Db *db, Time since)
{
    return db_ids(db,
                  "SELECT DISTINCT g.id FROM mail CROSS JOIN game g ON g.id = mail.game"
                  " WHERE state = 'failed' AND due >= ? AND mail.kind = 'turn'"
                  " AND g.turn = mail.turn AND ending IS NULL",
                  DB_INT(since));
}
