#include "db/mail_preference.h"

#include "db/sql.h"

#define SELECT_PAUSE                                                                               \
    "SELECT p.id, address, since, why, json_group_array(name) AS names_json,"                      \
    " json_group_array(json_object('id', m.id, 'name', name)) AS members_json"                     \
    " FROM mail_pause p CROSS JOIN member m ON m.email = address"

static const char *const NAMES[] = {"turn", "digest", "none"};

const char *mail_preference_name(MailPreference frequency)
{
    return NAMES[frequency];
}

MailPreference mail_preference_named(const char *name)
{
    MailPreference frequency = PREFER_TURN;
    while (frequency < PREFER_UNKNOWN && g_strcmp0(NAMES[frequency], name) != 0)
        frequency++;
    return frequency;
}

MailPreferences db_mail_preferences(Db *db, Id member)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT coalesce(h.habit, 'turn'), coalesce(h.receipts, 1), h.confirm, h.offers,"
        " coalesce(h.monthly, 1),"
        " h.refreshed, m.email != '' AND m.bot IS NULL, p.id FROM member m"
        " LEFT JOIN mail_habit h ON h.member = m.id LEFT JOIN mail_pause p ON p.address = m.email"
        " WHERE m.id = ?",
        DB_INT(member));
    MailPreferences preferences = {0};
    if (!db_next(&row))
        return preferences;
    preferences.frequency = mail_preference_named(db_take_text(&row));
    preferences.receipts = db_take_int(&row);
    preferences.confirm = db_take_int(&row);
    preferences.offers = db_take_int(&row);
    preferences.monthly = db_take_int(&row);
    preferences.refreshed = db_take_int(&row);
    preferences.reachable = db_take_int(&row);
    preferences.pause = db_take_int(&row);
    return preferences;
}

void db_mail_preferences_set(Db *db, Id member, const MailPreferences *preferences)
{
    db_run(db,
           "REPLACE INTO mail_habit (member, habit, receipts, confirm, offers, monthly, refreshed)"
           " VALUES (?, ?, ?, ?, ?, ?, ?)",
           DB_INT(member), DB_TEXT(mail_preference_name(preferences->frequency)),
           DB_INT(preferences->receipts), DB_INT(preferences->confirm), DB_INT(preferences->offers),
           DB_INT(preferences->monthly), DB_OPTIONAL(preferences->refreshed));
}

GArray *db_offer_readers(Db *db)
{
    return db_ids(db, "SELECT member FROM mail_habit WHERE offers ORDER BY random()");
}

Id db_pause_add(Db *db, const char *address, const char *why, Time now)
{
    return db_insert(db, "INSERT OR IGNORE INTO mail_pause (address, why, since) VALUES (?, ?, ?)",
                     DB_TEXT(address), DB_TEXT(why), DB_INT(now));
}

void db_pause_remove(Db *db, Id pause)
{
    db_run(db, "DELETE FROM mail_pause WHERE id = ?", DB_INT(pause));
}

json_t *db_pause(Db *db, Id pause)
{
    return db_row(db, SELECT_PAUSE " WHERE p.id = ? GROUP BY p.id", DB_INT(pause));
}

json_t *db_pauses(Db *db)
{
    return db_rows(db, SELECT_PAUSE " GROUP BY p.id ORDER BY p.id DESC");
}

json_t *db_organiser_ids(Db *db)
{
    return db_rows(db, "SELECT id FROM member WHERE organiser");
}
