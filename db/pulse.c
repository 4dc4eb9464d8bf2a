#include "db/pulse.h"

#include "db/sql.h"

char *db_pulse(Db *db, Id game, Id member)
{
    return db_text(db,
                   "SELECT printf('%d-%s-%s-%d',"
                   "  (SELECT max(number) FROM event WHERE game = ?1), ending,"
                   "  (SELECT group_concat(printf('%d%d', agrees, place), '')"
                   "   FROM seat WHERE game = ?1),"
                   "  (SELECT count(*) FROM chat WHERE game = ?1"
                   "   AND EXISTS (SELECT 1 FROM seat WHERE game = ?1 AND member = ?2)))"
                   " FROM game WHERE id = ?1",
                   DB_INT(game), DB_INT(member));
}
