#include "db/member_import.h"

#include "db/sql.h"

#define TAKING_PART                                                                                \
    "(SELECT member FROM guest UNION SELECT host FROM invitation"                                  \
    " UNION SELECT member FROM ladder_step UNION SELECT member FROM rung"                          \
    " UNION SELECT member FROM entrant UNION SELECT organiser FROM tournament"                     \
    " UNION SELECT member FROM claim_seat UNION SELECT entered_by FROM claim"                      \
    " UNION SELECT answered_by FROM claim UNION SELECT keeper FROM score_sheet"                    \
    " UNION SELECT member FROM score_sheet_seat UNION SELECT member FROM leave"                    \
    " UNION SELECT organiser FROM journal UNION SELECT member FROM chat"                           \
    " UNION SELECT member FROM agenda_answer"                                                      \
    " UNION SELECT member FROM feedback UNION SELECT member FROM mail_habit"                       \
    " UNION SELECT member FROM credential WHERE kind != 'link')"

json_t *db_member_import_fates(Db *db, Id import)
{
    return db_rows(db,
                   "SELECT id, name, CASE"
                   " WHEN signed_in OR moved OR id IN " TAKING_PART
                   "  OR EXISTS (SELECT 1 FROM seat s WHERE s.member = m.id"
                   "   AND s.game NOT IN (SELECT game FROM imported_game)) THEN 'stays'"
                   " WHEN EXISTS (SELECT 1 FROM result_seat WHERE member = m.id) THEN 'past'"
                   " ELSE 'goes' END AS fate"
                   " FROM import_member i JOIN member m ON id = i.member"
                   " WHERE import = ?1 AND standing = 'active' ORDER BY name_key",
                   DB_INT(import));
}

#define LEAVING "(SELECT value ->> 'id' FROM json_each(?1) WHERE value ->> 'fate' != 'stays')"
#define GOING "(SELECT value ->> 'id' FROM json_each(?1) WHERE value ->> 'fate' = 'goes')"

int db_member_import_undo(Db *db, Id import)
{
    static const char *const STEPS[] = {
        "DELETE FROM mail WHERE member IN " LEAVING,
        "DELETE FROM inbound WHERE member IN " LEAVING,
        "DELETE FROM credential WHERE member IN " LEAVING,
        "DELETE FROM mail_pause WHERE address IN (SELECT email FROM member WHERE id IN " LEAVING ")"
        " AND address NOT IN (SELECT email FROM member WHERE id NOT IN " LEAVING ")",
        "DELETE FROM journal WHERE member IN " GOING,
        "UPDATE decision SET member = NULL WHERE member IN " GOING,
    };
    json_auto_t *fates = db_member_import_fates(db, import);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
        db_run(db, STEPS[i], DB_JSON(fates));
    int gone = db_run(db, "DELETE FROM member WHERE id IN " GOING, DB_JSON(fates));
    return gone + db_run(db,
                         "UPDATE member SET standing = 'past', email = '', timezone = NULL,"
                         " organiser = 0 WHERE id IN " LEAVING,
                         DB_JSON(fates));
}
