#include "db/invitation.h"

#include "db/sql.h"

json_t *db_invitation(Db *db, Id id)
{
    json_t *invitation =
        db_row(db,
               "SELECT i.id, host, name AS host_name, kind, options AS options_json, clock, games,"
               " by_lot, offer, rematch_of, i.created, i.expires, outcome, game,"
               " (SELECT contest_id FROM game WHERE game.id = i.game) AS \"match\""
               " FROM invitation i JOIN member ON member.id = host WHERE i.id = ?",
               DB_INT(id));
    if (invitation)
        json_object_set_new(invitation, "guests",
                            db_rows(db,
                                    "SELECT member, name, answer FROM guest"
                                    " LEFT JOIN member ON member.id = member"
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

json_t *db_offers_for(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT id FROM invitation WHERE offer AND outcome IS NULL AND NOT EXISTS"
                   " (SELECT 1 FROM guest WHERE invitation = id AND member = ?)"
                   " ORDER BY id LIMIT ?",
                   DB_INT(member), DB_INT(most));
}

Id db_rematch_of(Db *db, Id game)
{
    return db_int(db,
                  "SELECT i.id FROM invitation i LEFT JOIN game g ON g.id = i.game"
                  " WHERE rematch_of = ?"
                  " AND (outcome IS NULL OR (outcome = 'started' AND g.ending IS NULL))",
                  DB_INT(game));
}

json_t *db_recent_opponents(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT member AS id FROM seat WHERE +member != ?1 AND game IN"
                   " (SELECT game FROM seat WHERE member = ?1 ORDER BY game DESC LIMIT 30)"
                   " GROUP BY +member ORDER BY max(game) DESC LIMIT ?2",
                   DB_INT(member), DB_INT(most));
}

Id db_invitation_add(Db *db, const InvitationRow *row)
{
    return db_insert(db,
                     "INSERT INTO invitation (host, kind, options, clock, games, by_lot, offer,"
                     " rematch_of, created, expires) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     DB_INT(row->host), DB_TEXT(row->kind), DB_JSON(row->options),
                     DB_TEXT(row->clock), DB_INT(row->games), DB_INT(row->by_lot),
                     DB_INT(row->offer), DB_OPTIONAL(row->rematch_of), DB_INT(row->created),
                     DB_INT(row->expires));
}

void db_invitation_close(Db *db, Id invitation, const char *outcome, Id game)
{
    db_run(db, "UPDATE invitation SET outcome = ?, game = ? WHERE id = ?", DB_TEXT(outcome),
           DB_OPTIONAL(game), DB_INT(invitation));
}

void db_guest_add(Db *db, Id invitation, int position, Id member)
{
    db_run(db, "INSERT INTO guest (invitation, position, member) VALUES (?, ?, ?)",
           DB_INT(invitation), DB_INT(position), DB_OPTIONAL(member));
}

void db_guest_answer(Db *db, Id invitation, Id member, bool yes)
{
    db_run(db, "UPDATE guest SET answer = ? WHERE invitation = ? AND member = ?",
           DB_TEXT(yes ? "yes" : "no"), DB_INT(invitation), DB_INT(member));
}

void db_guest_replace(Db *db, Id invitation, Id from, Id to)
{
    db_run(db,
           "UPDATE guest SET member = ?3, answer = NULL WHERE invitation = ?1 AND position ="
           " (SELECT min(position) FROM guest WHERE invitation = ?1 AND member IS ?2)",
           DB_INT(invitation), DB_OPTIONAL(from), DB_OPTIONAL(to));
}
