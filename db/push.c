#include "db/push.h"

#include "db/sql.h"

void db_push_device_add(Db *db, Id member, const char *hash, const Subscription *subscription,
                        int most, Time now)
{
    db_run(db, "DELETE FROM push_device WHERE endpoint = ? AND member != ?",
           DB_TEXT(subscription->endpoint), DB_INT(member));
    db_run(db,
           "INSERT INTO push_device (member, credential, endpoint, p256dh, auth, created)"
           " SELECT member, id, ?1, ?2, ?3, ?4 FROM credential WHERE member = ?5 AND hash = ?6"
           " ON CONFLICT DO UPDATE SET credential = excluded.credential, p256dh = ?2, auth = ?3",
           DB_TEXT(subscription->endpoint), DB_TEXT(subscription->p256dh),
           DB_TEXT(subscription->auth), DB_INT(now), DB_INT(member), DB_TEXT(hash));
    db_run(db,
           "DELETE FROM push_device WHERE id IN"
           " (SELECT id FROM push_device WHERE member = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
           DB_INT(member), DB_INT(most));
}

void db_push_device_remove(Db *db, Id member, Id device)
{
    db_run(db, "DELETE FROM push_device WHERE id = ? AND member = ?", DB_INT(device),
           DB_INT(member));
}

/* The devices of the member ?1 that are still signed in at the time ?2. */
#define LIVE_DEVICES                                                                               \
    " FROM push_device d JOIN credential c ON c.id = d.credential"                                 \
    " WHERE d.member = ?1 AND c.expires > ?2"

json_t *db_push_devices(Db *db, Id member, const char *hash, Time now)
{
    return db_rows(db,
                   "SELECT d.id, label, d.created,"
                   " iif(hash = ?3, 'true', 'false') AS current_json" LIVE_DEVICES
                   " ORDER BY d.id DESC",
                   DB_INT(member), DB_INT(now), DB_TEXT(hash));
}

int db_push_mail_after(Db *db, Id member)
{
    return (int)db_int(db, "SELECT mail_after FROM push_preference WHERE member = ?",
                       DB_INT(member));
}

void db_push_set_mail_after(Db *db, Id member, int hours)
{
    db_run(db, "INSERT OR REPLACE INTO push_preference (member, mail_after) VALUES (?, ?)",
           DB_INT(member), DB_INT(hours));
}

Id db_push_add(Db *db, const NewPush *push, int most_invitations, Time now)
{
    if (push->invitation)
        db_run(db,
               "UPDATE push_device SET invitations = iif(day = ?1, invitations + 1, 1), day = ?1"
               " WHERE member = ?2",
               DB_INT(now / DAY), DB_INT(push->member));
    return db_insert(db,
                     "INSERT INTO push (device, due, kind, game, turn, invitation, mail)"
                     " SELECT d.id, ?2, ?3, ?4, ?5, ?6, ?7" LIVE_DEVICES
                     " AND (?6 IS NULL OR invitations <= ?8)",
                     DB_INT(push->member), DB_INT(now), DB_TEXT(push->kind),
                     DB_OPTIONAL(push->game), DB_OPTIONAL(push->turn),
                     DB_OPTIONAL(push->invitation), DB_OPTIONAL(push->mail),
                     DB_INT(most_invitations));
}

/* A push that is due more than a day ahead was stored while the system clock was wrong. */
json_t *db_push_next(Db *db, Time now)
{
    return db_row(db,
                  "SELECT p.id, kind, game, turn, invitation, mail, tries, device, member,"
                  " endpoint, p256dh, auth FROM push p JOIN push_device d ON d.id = device"
                  " WHERE due <= ? OR due > ? ORDER BY due, p.id LIMIT 1",
                  DB_INT(now), DB_INT(now + DAY));
}

void db_push_count_try(Db *db, Id push, Time next)
{
    db_run(db, "UPDATE push SET tries = tries + 1, due = ? WHERE id = ?", DB_INT(next),
           DB_INT(push));
}

void db_push_remove(Db *db, Id push)
{
    db_run(db, "DELETE FROM push WHERE id = ?", DB_INT(push));
}

void db_mail_postpone(Db *db, Id mail, Time until)
{
    db_run(db, "UPDATE mail SET due = ?1, postponed_until = ?1 WHERE id = ?2 AND state = 'owed'",
           DB_INT(until), DB_INT(mail));
}

/* Mail to the member ?1 that is still postponed at the time ?2. */
#define POSTPONED " WHERE member = ?1 AND state = 'owed' AND postponed_until > ?2 AND tries = 0"

void db_mail_end_postponing(Db *db, Id member, Id mail, Time now)
{
    db_run(db, "UPDATE mail SET due = ?2, postponed_until = ?2" POSTPONED " AND ?3 IN (0, id)",
           DB_INT(member), DB_INT(now), DB_INT(mail));
}

Id db_mail_postponed_about(Db *db, Id member, Id game, Id invitation, Time now)
{
    return db_int(db, "SELECT max(id) FROM mail" POSTPONED " AND (game = ?3 OR invitation = ?4)",
                  DB_INT(member), DB_INT(now), DB_INT(game), DB_INT(invitation));
}

bool db_mail_is_postponed(Db *db, Id member, Id mail, Time now)
{
    return db_int(db, "SELECT 1 FROM mail" POSTPONED " AND id = ?3", DB_INT(member), DB_INT(now),
                  DB_INT(mail));
}

void db_push_erase(Db *db, Id member)
{
    db_run(db, "DELETE FROM push_device WHERE member = ?", DB_INT(member));
    db_run(db, "DELETE FROM push_preference WHERE member = ?", DB_INT(member));
}
