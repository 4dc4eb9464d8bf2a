#include "daemon/query/mail.h"

#include "db/chat.h"
#include "db/downtime.h"
#include "db/inbound.h"
#include "db/mail_habit.h"
#include "db/mail_limit.h"
#include "db/mail_queue.h"
#include "db/member.h"
#include "db/note.h"

enum { FAILURES_SHOWN_FOR = 14 * DAY, MOST_LISTED = 100, CHAT_LINES = 20 };

static json_t *time_or_null(Time at)
{
    return at ? json_integer(at) : json_null();
}

static json_t *polling(Reading *reading)
{
    if (!reading->club->settings->mail.imap)
        return json_null();
    g_autofree char *trouble = db_note(reading->db, NOTE_POLL_TROUBLE);
    return json_pack("{s:o, s:s?}", "last_good", time_or_null(db_moment(reading->db, MOMENT_POLL)),
                     "trouble", trouble);
}

static json_t *daily_limit(Reading *reading)
{
    json_int_t limit = reading->club->settings->mail.daily_limit;
    if (!limit)
        return json_null();
    return json_pack("{s:I, s:I}", "limit", limit, "used",
                     (json_int_t)db_mail_sent_today(reading->db, reading->now));
}

static json_t *last_trouble(Reading *reading)
{
    json_auto_t *waiting = db_mail_waiting(reading->db, 1);
    json_auto_t *failed = db_mail_failures(reading->db, reading->now - FAILURES_SHOWN_FOR, 1);
    const char *trouble = field_text(json_array_get(waiting, 0), "trouble");
    return json_pack("s?", trouble ? trouble : field_text(json_array_get(failed, 0), "trouble"));
}

json_t *query_mail_health(Reading *reading)
{
    json_auto_t *counts = db_mail_counts(reading->db, reading->now - FAILURES_SHOWN_FOR);
    Time oldest = field_int(counts, "oldest_owed");
    return json_pack("{s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:b, s:o, s:o}", "delayed",
                     (json_int_t)field_int(counts, "delayed"), "delayed_since",
                     time_or_null(field_int(counts, "delayed_since")), "daily_limit",
                     daily_limit(reading), "owed", (json_int_t)field_int(counts, "owed"),
                     "oldest_owed_age", (json_int_t)(oldest ? reading->now - oldest : 0), "failed",
                     (json_int_t)field_int(counts, "failed"), "last_trouble", last_trouble(reading),
                     "down_since", time_or_null(db_downtime_since(reading->db, DOWNTIME_MAIL)),
                     "sends", reading->club->settings->mail.smtp != NULL, "paused",
                     db_pauses(reading->db), "imap", polling(reading));
}

json_t *query_mail_desk(Reading *reading, GError **error)
{
    Db *db = reading->db;
    g_autoptr(Member) asker = db_member(db, reading->asker);
    if (!asker || !asker->organiser) {
        refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
        return NULL;
    }
    json_t *desk = query_mail_health(reading);
    json_object_update_new(
        desk,
        json_pack("{s:o, s:o, s:o}", "failures",
                  db_mail_failures(db, reading->now - FAILURES_SHOWN_FOR, MOST_LISTED), "waiting",
                  db_mail_waiting(db, MOST_LISTED), "incoming", db_inbound_log(db, MOST_LISTED)));
    return desk;
}

json_t *query_mail_habits(Reading *reading)
{
    g_autoptr(Member) member = db_member(reading->db, reading->asker);
    MailHabits habits = db_mail_habits(reading->db, reading->asker);
    json_t *pause = db_pause(reading->db, habits.pause);
    json_object_del(pause, "members");
    json_object_del(pause, "names");
    return json_pack("{s:s, s:s, s:b, s:b, s:o?}", "address", member ? member->email : "", "habit",
                     habit_name(habits.habit), "receipts", habits.receipts, "confirm",
                     habits.confirm, "paused", pause);
}

bool query_mail_is_paused(Reading *reading)
{
    return reading->asker && db_mail_habits(reading->db, reading->asker).pause;
}

json_t *query_mail_pause(Reading *reading, Id pause)
{
    g_autoptr(Member) asker = db_member(reading->db, reading->asker);
    return asker && asker->organiser ? db_pause(reading->db, pause) : NULL;
}

/* A line that was said while they were on turn came after their turn mail, so it is news now. */
json_t *sight_chat_for_mail(const Sight *sight, const Mail *mail)
{
    Id last_line = field_int(mail->data, "last_line");
    if (sight->seat && last_line)
        return db_chat_between(sight->reading->db, sight->id, sight->reading->asker,
                               field_int(mail->data, "first_line"), last_line);
    json_t *shown = json_array();
    json_auto_t *lines = db_chat(sight->reading->db, sight->id, (int)sight_first_news(sight) - 1,
                                 (int)sight->game->events->len, CHAT_LINES);
    EACH_ITEM(line, lines)
        if (sight->seat && field_int(line, "member") != sight->reading->asker &&
            field_int(line, "at") <= mail->created)
            json_array_append(shown, line);
    return shown;
}
