#include "daemon/club/announcement.h"

#include "daemon/club/desk.h"
#include "daemon/club/notify.h"
#include "daemon/model/announcement.h"
#include "daemon/model/day.h"
#include "db/monthly.h"
#include "db/note.h"
#include "db/timer.h"

enum { AT_A_TIME = 200, MONTHLY_HOUR = 9 };

/* Notifies the next few readers. Returns the last of them if more may follow, and otherwise 0. */
static Id notify_some(WriteTx *tx, Readership readers, Id after, const char *kind,
                      const json_t *data)
{
    g_autoptr(GArray) members = db_readers(tx->db, readers, after, AT_A_TIME);
    EACH_OF(Id, member, members)
        club_notify(tx, &(Notification){*member, kind, .data = data});
    return members->len == AT_A_TIME ? g_array_index(members, Id, AT_A_TIME - 1) : 0;
}

bool club_announcement_timer(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *stored = db_announcement(tx->db, id);
    if (!stored)
        return true;
    Readership readers = {field_int(stored, "ladder"), field_int(stored, "tournament")};
    json_auto_t *data = json_pack("{s:I}", "announcement", (json_int_t)id);
    Id last =
        notify_some(tx, readers, db_announcement_mailed_until(tx->db, id), "announcement", data);
    if (last) {
        db_announcement_set_mailed_until(tx->db, id, last);
        db_timer_set(tx->db, "announcement", id, tx->now + 1);
    }
    return true;
}

Id club_announce(WriteTx *tx, const char *subject, const char *text, const char *to, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return 0;
    g_autoptr(Announcement) read = announcement_read(tx->db, subject, text, to, error);
    if (!read)
        return 0;
    Id id = db_announcement_add(tx->db, read->subject, read->text, read->readers, tx->now);
    club_journal(tx, phrase("announcement.made", "{s:I}", "number", (json_int_t)id), 0, "");
    return club_announcement_timer(tx, id, error) ? id : 0;
}

bool club_announcement_remove(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    json_auto_t *stored = db_announcement(tx->db, id);
    if (!stored)
        return refuse(error, REFUSED_NOT_FOUND, "announcement.not_found", NULL);
    db_announcement_remove(tx->db, id);
    club_journal(tx, phrase("announcement.removed", "{s:I}", "number", (json_int_t)id), 0, "");
    return true;
}

static bool sends_monthly(WriteTx *tx)
{
    g_autofree char *note = db_note(tx->db, MONTHLY_NOTE);
    return note != NULL;
}

static Time next_monthly(const WriteTx *tx)
{
    Time this_month = club_month_start(tx->club, tx->now, 0, MONTHLY_HOUR);
    return this_month > tx->now ? this_month : club_month_start(tx->club, tx->now, 1, MONTHLY_HOUR);
}

bool club_monthly_switch(WriteTx *tx, bool on, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    if (on == sends_monthly(tx))
        return true;
    db_note_set(tx->db, MONTHLY_NOTE, on ? "on" : NULL);
    db_timer_set(tx->db, "monthly", 0, on ? next_monthly(tx) : 0);
    club_journal(tx, phrase(on ? "monthly.switched_on" : "monthly.switched_off", NULL), 0, "");
    return true;
}

bool club_monthly_timer(WriteTx *tx, Id after, GError **error)
{
    if (!sends_monthly(tx))
        return true;
    Id last = notify_some(tx, (Readership){0}, after, "monthly", NULL);
    if (last)
        db_timer_set(tx->db, "monthly", last, tx->now + 1);
    if (!after)
        db_timer_set(tx->db, "monthly", 0, club_month_start(tx->club, tx->now, 1, MONTHLY_HOUR));
    return true;
}
