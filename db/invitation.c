#include "db/invitation.h"

#include "db/sql.h"

json_t *db_invitation(Db *db, Id id)
{
    json_t *invitation =
        db_row(db,
               "SELECT i.id, host, name AS host_name, kind, options AS options_json, by_lot,"
               " created, outcome, game FROM invitation i JOIN member ON member.id = host"
               " WHERE i.id = ?",
               DB_INT(id));
    if (invitation)
        json_object_set_new(invitation, "guests",
                            db_rows(db,
                                    "SELECT member, name, answer FROM guest"
                                    " JOIN member ON member.id = member"
                                    " WHERE invitation = ? ORDER BY position",
                                    DB_INT(id)));
    return invitation;
}

json_t *db_invitations_open(Db *db, Id member)
{
    return db_rows(db,
                   "SELECT id FROM guest JOIN invitation ON id = invitation"
                   " WHERE member = ? AND outcome IS NULL ORDER BY id",
                   DB_INT(member));
}

Id db_invitation_add(Db *db, Id host, const char *kind, const json_t *options, bool by_lot,
                     Time now)
{
    return db_insert(
        db, "INSERT INTO invitation (host, kind, options, by_lot, created) VALUES (?, ?, ?, ?, ?)",
        DB_INT(host), DB_TEXT(kind), DB_JSON(options), DB_INT(by_lot), DB_INT(now));
}

void db_guest_add(Db *db, Id invitation, int position, Id member)
{
    db_run(db, "INSERT INTO guest (invitation, position, member) VALUES (?, ?, ?)",
           DB_INT(invitation), DB_INT(position), DB_INT(member));
}

void db_guest_answer(Db *db, Id invitation, Id member, bool yes)
{
    db_run(db, "UPDATE guest SET answer = ? WHERE invitation = ? AND member = ?",
           DB_TEXT(yes ? "yes" : "no"), DB_INT(invitation), DB_INT(member));
}

void db_invitation_close(Db *db, Id invitation, const char *outcome, Id game)
{
    db_run(db, "UPDATE invitation SET outcome = ?, game = ? WHERE id = ?", DB_TEXT(outcome),
           DB_OPTIONAL(game), DB_INT(invitation));
}
