#include "db/earlier_detail.h"

#include "db/sql.h"
#include "engine/phrase.h"

/* Of each kind. An erasure searches all text for each of them. */
enum { MOST_KEPT = 20 };

static void keep(Db *db, Id member, const char *kind, const char *was, const char *is)
{
    if (!*was || g_str_equal(was, is))
        return;
    db_run(db, "INSERT OR REPLACE INTO earlier_detail (member, kind, text) VALUES (?, ?, ?)",
           DB_INT(member), DB_TEXT(kind), DB_TEXT(was));
    db_run(db,
           "DELETE FROM earlier_detail WHERE id IN (SELECT id FROM earlier_detail"
           " WHERE member = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
           DB_INT(member), DB_TEXT(kind), DB_INT(MOST_KEPT));
}

void db_earlier_details_keep(Db *db, const Member *before, const Member *after)
{
    if (before->bot || after->standing == STANDING_ERASED)
        return;
    keep(db, before->id, "name", before->name, after->name);
    keep(db, before->id, "address", before->email, after->email);
}

void db_earlier_details_settle(Db *db, Id member)
{
    db_run(db,
           "INSERT OR IGNORE INTO earlier_detail (member, kind, text)"
           " SELECT ?1, 'address', address FROM mail WHERE member = ?1 AND kind = 'address-confirm'"
           " ORDER BY id DESC LIMIT ?2",
           DB_INT(member), DB_INT(MOST_KEPT));
    db_run(db,
           "DELETE FROM earlier_detail WHERE member = ?1 AND kind = 'address'"
           " AND EXISTS (SELECT 1 FROM member WHERE email = text AND member.id != ?1)",
           DB_INT(member));
    json_auto_t *names =
        db_rows(db, "SELECT id, text FROM earlier_detail WHERE member = ? AND kind = 'name'",
                DB_INT(member));
    EACH_ITEM(name, names) {
        Id holder = db_name_holder(db, field_text(name, "text"));
        if (holder && holder != member)
            db_run(db, "DELETE FROM earlier_detail WHERE id = ?", DB_INT(field_int(name, "id")));
    }
}

json_t *db_earlier_details(Db *db, Id member)
{
    return db_rows(db, "SELECT kind, text FROM earlier_detail WHERE member = ? ORDER BY id",
                   DB_INT(member));
}

void db_earlier_details_erase(Db *db, Id member)
{
    db_run(db, "DELETE FROM earlier_detail WHERE member = ?", DB_INT(member));
}
