#include "db/monthly.h"

#include "db/sql.h"

#define IN_PERIOD " r.ended >= ?1 AND r.ended < ?2 AND r.ending != 'void'"
#define OF_MEMBER                                                                                  \
    " FROM result_seat own CROSS JOIN result r ON r.id = own.result"                               \
    " WHERE own.member = ?3 AND own.ended >= ?1 AND own.ended < ?2 AND r.ending != 'void'"

int db_period_result_count(Db *db, Time from, Time until)
{
    return (int)db_int(db, "SELECT count(*) FROM result r WHERE" IN_PERIOD, DB_INT(from),
                       DB_INT(until));
}

GArray *db_period_results_of(Db *db, Time from, Time until, Id member, int most)
{
    return db_ids(db, "SELECT r.id" OF_MEMBER " ORDER BY own.ended DESC, own.result DESC LIMIT ?4",
                  DB_INT(from), DB_INT(until), DB_INT(member), DB_INT(most));
}

GArray *db_period_results_without(Db *db, Time from, Time until, Id member, int most)
{
    return db_ids(db,
                  "SELECT r.id FROM result r WHERE" IN_PERIOD
                  " AND NOT EXISTS (SELECT 1 FROM result_seat WHERE result = r.id AND member = ?3)"
                  " ORDER BY r.ended DESC, r.id DESC LIMIT ?4",
                  DB_INT(from), DB_INT(until), DB_INT(member), DB_INT(most));
}

json_t *db_period_tally(Db *db, Time from, Time until, Id member)
{
    return db_row(db,
                  "SELECT count(*) AS played, count(*) FILTER (WHERE own.place = 1 AND NOT EXISTS"
                  " (SELECT 1 FROM result_seat s WHERE s.result = r.id AND s.place = 1"
                  "  AND s.seat != own.seat)) AS won" OF_MEMBER,
                  DB_INT(from), DB_INT(until), DB_INT(member));
}

GArray *db_period_tournaments(Db *db, Time from, Time until)
{
    return db_ids(db,
                  "SELECT id FROM tournament WHERE status = 'finished' AND ended >= ? AND ended < ?"
                  " ORDER BY ended",
                  DB_INT(from), DB_INT(until));
}

json_t *db_period_season_ends(Db *db, Time from, Time until)
{
    return db_rows(db,
                   "SELECT name, season_ends FROM ladder"
                   " WHERE NOT closed AND season_ends >= ? AND season_ends < ? ORDER BY 2",
                   DB_INT(from), DB_INT(until));
}
