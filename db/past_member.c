#include "db/past_member.h"

#include "db/sql.h"

#define SELECT_PAST                                                                                \
    "SELECT id, name, (SELECT count(*) FROM result_seat WHERE member = m.id) AS games"             \
    " FROM member m WHERE standing = 'past'"

json_t *db_past_members(Db *db)
{
    return db_rows(db, SELECT_PAST " ORDER BY name_key");
}

json_t *db_past_member(Db *db, Id id)
{
    return db_row(db, SELECT_PAST " AND id = ?", DB_INT(id));
}

GArray *db_past_member_results(Db *db, Id id)
{
    return db_ids(db, "SELECT result FROM result_seat WHERE member = ?", DB_INT(id));
}

Id db_result_between(Db *db, Id one, Id other)
{
    return db_int(db,
                  "SELECT result FROM result_seat a WHERE member = ? AND EXISTS"
                  " (SELECT 1 FROM result_seat WHERE result = a.result AND +member = ?)",
                  DB_INT(one), DB_INT(other));
}

void db_past_member_merge(Db *db, Id id, Id heir)
{
    static const char *const MOVES[] = {
        "UPDATE seat SET member = ?2 WHERE member = ?1",
        "UPDATE result_seat SET member = ?2 WHERE member = ?1",
        "UPDATE archive_feat SET member = ?2 WHERE member = ?1",
        "UPDATE journal SET member = ?2 WHERE member = ?1",
        "UPDATE decision SET member = ?2 WHERE member = ?1",
        "UPDATE OR IGNORE earlier_detail SET member = ?2 WHERE member = ?1",
        "INSERT OR IGNORE INTO earlier_detail (member, kind, text) SELECT ?2, 'name', name FROM member WHERE id = ?1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++)
        db_run(db, MOVES[i], DB_INT(id), DB_INT(heir));
    db_run(db, "DELETE FROM rating WHERE member = ?", DB_INT(id));
    db_run(db, "DELETE FROM member WHERE id = ?", DB_INT(id));
}
