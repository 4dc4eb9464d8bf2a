#include "daemon/club/agenda.h"

#include "daemon/base/input.h"
#include "daemon/base/secret.h"
#include "daemon/club/desk.h"
#include "daemon/club/notify.h"
#include "daemon/model/agenda.h"
#include "daemon/model/day.h"
#include "db/member.h"
#include "db/note.h"

enum { LONGEST_LINE = 120, LONGEST_DETAILS = 2000, MOST_TIMES = 52, MOST_YEARS_AHEAD = 5 };

/* Tidies each line, and keeps the breaks between them. */
static char *tidy_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *typed = *line;
        *line = input_line(typed);
    }
    return g_strstrip(g_strjoinv("\n", lines));
}

/* An AgendaItem that owns its texts. */
typedef AgendaItem TidyItem;

static TidyItem tidy_item(const AgendaItem *item)
{
    return (TidyItem){input_line(item->title), input_line(item->place), tidy_lines(item->details),
                      item->starts, item->ends};
}

static void tidy_item_clear(TidyItem *item)
{
    g_free((char *)item->title);
    g_free((char *)item->place);
    g_free((char *)item->details);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TidyItem, tidy_item_clear)

/* `stored_start` is 0 for a new item. One that has begun may keep its start. */
static bool check_item(const WriteTx *tx, const AgendaItem *item, Time stored_start, GError **error)
{
    if (!*item->title || g_utf8_strlen(item->title, -1) > LONGEST_LINE)
        return refuse(error, REFUSED_BY_RULES, "agenda.title", "{s:i}", "most", LONGEST_LINE);
    if (g_utf8_strlen(item->place, -1) > LONGEST_LINE)
        return refuse(error, REFUSED_BY_RULES, "agenda.place", "{s:i}", "most", LONGEST_LINE);
    if (g_utf8_strlen(item->details, -1) > LONGEST_DETAILS)
        return refuse(error, REFUSED_BY_RULES, "agenda.details", "{s:i}", "most", LONGEST_DETAILS);
    if (!item->starts || (item->starts <= tx->now && item->starts != stored_start) ||
        MAX(item->starts, item->ends) > tx->now + (Time)MOST_YEARS_AHEAD * 366 * DAY)
        return refuse(error, REFUSED_BY_RULES, "agenda.starts", "{s:i}", "most", MOST_YEARS_AHEAD);
    return !item->ends || item->ends > item->starts ||
           refuse(error, REFUSED_BY_RULES, "agenda.ends", NULL);
}

static bool check_room(const WriteTx *tx, Repeat repeat, GError **error)
{
    if (repeat.times < 1 || repeat.times > MOST_TIMES || repeat.weeks_apart < 1 ||
        repeat.weeks_apart > MOST_TIMES)
        return refuse(error, REFUSED_BY_RULES, "agenda.repeat", "{s:i}", "most", MOST_TIMES);
    json_auto_t *coming = db_agenda(tx->db, tx->now, MOST_AGENDA_ITEMS);
    return (int)json_array_size(coming) + repeat.times <= MOST_AGENDA_ITEMS ||
           refuse(error, REFUSED_BY_RULES, "agenda.full", "{s:i}", "most", MOST_AGENDA_ITEMS);
}

static void log_action(WriteTx *tx, const char *code, const char *title)
{
    club_journal(tx, phrase(code, "{s:s}", "title", title), 0, "");
}

Id club_agenda_add(WriteTx *tx, const AgendaItem *item, Repeat repeat, GError **error)
{
    g_auto(TidyItem) tidy = tidy_item(item);
    if (!write_needs_organiser(tx, error) || !check_item(tx, &tidy, 0, error) ||
        !check_room(tx, repeat, error))
        return 0;
    g_autofree char *stored = db_note(tx->db, CALENDAR_NOTE), *fresh = secret_new();
    if (!stored)
        db_note_set(tx->db, CALENDAR_NOTE, fresh);
    Id first = db_agenda_add(tx->db, &tidy, tx->now);
    for (int i = 1; i < repeat.times; i++) {
        AgendaItem next = tidy;
        next.starts = days_later(tx->club, tx->db, 0, tidy.starts, i * repeat.weeks_apart * 7);
        next.ends = tidy.ends ? next.starts + tidy.ends - tidy.starts : 0;
        if (!check_item(tx, &next, 0, error))
            return 0;
        db_agenda_add(tx->db, &next, tx->now);
    }
    log_action(tx, "agenda.deed.added", tidy.title);
    return first;
}

static json_t *load_for_organiser(WriteTx *tx, Id id, GError **error)
{
    return write_needs_organiser(tx, error) ? agenda_item_load(tx->db, id, error) : NULL;
}

static bool check_open(const WriteTx *tx, const json_t *item, GError **error)
{
    const char *code = field_flag(item, "cancelled")           ? "agenda.cancelled"
                       : field_int(item, "over_at") <= tx->now ? "agenda.over"
                                                               : NULL;
    return !code ||
           refuse(error, REFUSED_TOO_LATE, code, "{s:s, s:I}", "title", field_text(item, "title"),
                  "starts", (json_int_t)field_int(item, "starts"));
}

static json_t *data_for_mail(Db *db, Id id)
{
    json_t *data = db_agenda_item(db, id);
    json_object_set_new(data, "lines", agenda_item_lines(data));
    return data;
}

bool club_agenda_ask(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *item = load_for_organiser(tx, id, error);
    if (!item || !check_open(tx, item, error))
        return false;
    json_auto_t *answers = db_agenda_answers(tx->db, id), *answered = json_object();
    EACH_ITEM(answer, answers)
        json_object_set_new(answered, field_text(answer, "name"), json_true());
    json_auto_t *members = db_members(tx->db), *data = data_for_mail(tx->db, id);
    EACH_ITEM(member, members)
        if (field_int(member, "id") != tx->member &&
            !json_object_get(answered, field_text(member, "name")))
            club_notify(tx, &(Notification){field_int(member, "id"), "agenda", .data = data});
    return true;
}

static void tell_those_coming(WriteTx *tx, Id id)
{
    json_auto_t *answers = db_agenda_answers(tx->db, id), *data = data_for_mail(tx->db, id);
    if (field_int(data, "over_at") <= tx->now)
        return;
    json_object_set_new(data, "is_change", json_true());
    EACH_ITEM(answer, answers)
        if (field_flag(answer, "coming") && field_int(answer, "member") != tx->member)
            club_notify(tx, &(Notification){field_int(answer, "member"), "agenda", .data = data,
                                            .important = true});
}

bool club_agenda_change(WriteTx *tx, Id id, const AgendaItem *item, GError **error)
{
    json_auto_t *was = load_for_organiser(tx, id, error);
    g_auto(TidyItem) tidy = tidy_item(item);
    if (!was || !check_item(tx, &tidy, field_int(was, "starts"), error))
        return false;
    if (!db_agenda_change(tx->db, id, &tidy, tx->now))
        return true;
    log_action(tx, "agenda.deed.changed", tidy.title);
    bool moved = tidy.starts != field_int(was, "starts") ||
                 !g_str_equal(tidy.place, field_text(was, "place"));
    if (moved && !field_flag(was, "cancelled"))
        tell_those_coming(tx, id);
    return true;
}

bool club_agenda_cancel(WriteTx *tx, Id id, bool cancelled, GError **error)
{
    json_auto_t *item = load_for_organiser(tx, id, error);
    if (item && db_agenda_cancel(tx->db, id, cancelled, tx->now)) {
        log_action(tx, cancelled ? "agenda.deed.cancelled" : "agenda.deed.restored",
                   field_text(item, "title"));
        tell_those_coming(tx, id);
    }
    return item != NULL;
}

bool club_agenda_answer(WriteTx *tx, Id id, bool coming, GError **error)
{
    json_auto_t *item = agenda_item_load(tx->db, id, error);
    if (!item || !check_open(tx, item, error))
        return false;
    db_agenda_answer(tx->db, id, tx->member, coming);
    return true;
}

void club_calendar_renew(WriteTx *tx)
{
    g_autofree char *secret = secret_new();
    db_calendar_secret_set(tx->db, tx->member, secret);
}
