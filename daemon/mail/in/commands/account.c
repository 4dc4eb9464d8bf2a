/* A member's leave and settings, and writing to the organisers. */
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/club/member.h"
#include "daemon/mail/in/dates.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/leave.h"
#include "daemon/query/member.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 300 };

/* Beside its period, the line has only the command and polite words. "From 3 to 17 July" needs no
 * command. */
static bool is_booking(const char *line)
{
    if (strlen(line) > LONGEST_LINE || !g_utf8_validate(line, -1, NULL))
        return false;
    int written = 0;
    g_autofree char *other = dates_other_words(line, &written);
    return (written && wording_is(other, "command/book-leave", NULL, true)) ||
           (written == 2 && dates_has_month(line) && wording_is(other, "leave/from", NULL, true)) ||
           wording_is(line, "leave/book", NULL, true);
}

static json_t *book(const Reply *reply, const json_t *values, GError **error)
{
    if (!club_book_leave(reply->tx, field_text(values, "from"), field_int(values, "count"), error))
        return NULL;
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *shown = query_leave(&read);
    json_t *newest = NULL;
    EACH_ITEM(leave, json_object_get(shown, "leave"))
        newest = field_int(leave, "id") > field_int(newest, "id") ? leave : newest;
    return wording_phrase("done.book_leave", newest);
}

static json_t *ask_book(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    g_autofree char *now = query_today(&read);
    GDate today = dates_from_text(now), day = {0};
    int days = 0;
    if (!dates_read_period(call->text, &today, &day, &days)) {
        refuse(error, REFUSED_UNREADABLE, "ask.leave_when", NULL);
        return NULL;
    }
    g_autofree char *from = dates_to_text(&day);
    json_object_update_new(values, json_pack("{s:s, s:i}", "from", from, "count", days));
    return phrase("ask.book_leave", "{s:i, s:I, s:I}", "count", days, "first",
                  (json_int_t)query_noon(&read, from), "last",
                  query_noon(&read, from) + (json_int_t)(days - 1) * DAY);
}

static bool is_cancelling(const char *line)
{
    return wording_is(line, "command/cancel-leave", "noun/leave", false);
}

static json_t *ask_cancel(const Reply *reply, const CommandCall *call, json_t *values,
                          GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/cancel-leave", "noun/leave");
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *shown = query_leave(&read);
    json_t *booked = json_object_get(shown, "leave");
    EACH_ITEM(leave, booked) {
        json_auto_t *label = wording_phrase("ask.leave_name", leave);
        g_autofree char *text = wording_say(reply, label);
        json_object_set_new(leave, "name", json_string(text));
    }
    json_t *chosen = wording_choose(call, name, booked, "ask.no_leave", error);
    json_object_set(values, "id", json_object_get(chosen, "id"));
    json_object_set(values, "granted", json_object_get(chosen, "granted"));
    return chosen ? wording_phrase("ask.cancel_leave", chosen) : NULL;
}

static json_t *cancel(const Reply *reply, const json_t *values, GError **error)
{
    return club_cancel_leave(reply->tx, field_int(values, "id"), error)
               ? phrase(field_flag(values, "granted") ? "done.cancel_granted_leave"
                                                      : "done.cancel_leave",
                        NULL)
               : NULL;
}

static const char *language_in(const char *line)
{
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autofree char *list = g_strconcat("language/", language_code(language), NULL);
        if (lexicon_exists(list) && (wording_is(line, list, NULL, true) ||
                                     wording_is(line, list, "command/language", true)))
            return language_code(language);
    }
    return NULL;
}

static bool is_language(const char *line)
{
    return language_in(line) != NULL;
}

static json_t *ask_language(const Reply *reply, const CommandCall *call, json_t *values,
                            GError **error)
{
    Locale wanted = {0};
    language_find(language_in(call->text), &wanted.language);
    json_object_set_new(values, "language", json_string(language_code(wanted.language)));
    /* It is asked in both languages, since the member may not read the present one. */
    json_auto_t *question = phrase("ask.this_language", NULL);
    g_autofree char *text = words_say(&wanted, question);
    return phrase("ask.language", "{s:[s]}", "details", text);
}

static json_t *set_language(const Reply *reply, const json_t *values, GError **error)
{
    return club_member_prefer(reply->tx, field_text(values, "language"), NULL, error)
               ? phrase("done.language", NULL)
               : NULL;
}

static bool is_zone(const char *line)
{
    g_autofree char *name = wording_argument(line, "command/time-zone");
    return name && *name;
}

static json_t *ask_zone(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    g_autofree char *typed = wording_argument(call->text, "command/time-zone");
    json_auto_t *regions = query_zones(NULL);
    json_auto_t *zones = json_array();
    EACH_ITEM(region, regions)
        EACH_ITEM(zone, json_object_get(region, "zones")) {
            json_array_append(zones, zone);
            json_object_set_new(zone, "id", json_integer((json_int_t)json_array_size(zones)));
        }
    Id chosen = choose_one(call, typed, zones, "ask.no_zone", error);
    if (!chosen)
        return NULL;
    json_object_set(values, "zone", json_object_get(json_array_get(zones, chosen - 1), "name"));
    return wording_phrase("ask.time_zone", values);
}

static json_t *set_zone(const Reply *reply, const json_t *values, GError **error)
{
    return club_member_prefer(reply->tx, NULL, field_text(values, "zone"), error)
               ? wording_phrase("done.time_zone", values)
               : NULL;
}

static bool is_name(const char *line)
{
    g_autofree char *name = wording_argument(line, "command/name");
    return name && *name;
}

static json_t *ask_name(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    g_autofree char *name = wording_argument(call->text, "command/name");
    json_object_set_new(values, "name", json_string(name));
    return wording_phrase("ask.name", values);
}

static json_t *set_name(const Reply *reply, const json_t *values, GError **error)
{
    return club_member_rename(reply->tx, reply->tx->member, field_text(values, "name"), error)
               ? wording_phrase("done.name", values)
               : NULL;
}

/* The mail settings. Each is turned on by its name, and off by its name with a word for "off". */

static bool is_switch(const char *line, const char *list)
{
    return wording_is(line, list, NULL, true) || wording_is(line, list, "switch/off", true);
}

static bool is_daily(const char *line)
{
    return is_switch(line, "command/daily-mail");
}

static bool is_receipts(const char *line)
{
    return is_switch(line, "command/receipts");
}

static bool is_confirming(const char *line)
{
    return is_switch(line, "command/confirm-moves");
}

static bool is_offer_mails(const char *line)
{
    return is_switch(line, "command/offer-mails");
}

static bool is_monthly(const char *line)
{
    return is_switch(line, "command/monthly-mail");
}

/* "ask.receipts.on" and so on. */
static json_t *switch_phrase(const char *stage, const json_t *values)
{
    g_autofree char *code = g_strjoin(".", stage, field_text(values, "setting"),
                                      field_flag(values, "on") ? "on" : "off", NULL);
    return phrase(code, NULL);
}

static json_t *ask_switch(const Reply *reply, const CommandCall *call, json_t *values,
                          GError **error)
{
    g_autofree char *list = g_strconcat("command/", call->command->name, NULL);
    json_object_update_new(values, json_pack("{s:s, s:b}", "setting", call->command->name, "on",
                                             !wording_is(call->text, list, "switch/off", true)));
    return switch_phrase("ask", values);
}

static json_t *set_switch(const Reply *reply, const json_t *values, GError **error)
{
    const char *setting = field_text(values, "setting");
    bool on = field_flag(values, "on");
    MailPreferences wanted = club_mail_preferences(reply->tx);
    if (g_str_equal(setting, "daily-mail"))
        wanted.frequency = on ? PREFER_DIGEST : PREFER_TURN;
    else if (g_str_equal(setting, "receipts"))
        wanted.receipts = on;
    else if (g_str_equal(setting, "confirm-moves"))
        wanted.confirm = on;
    else if (g_str_equal(setting, "monthly-mail"))
        club_mail_want_monthly(reply->tx, on);
    else
        club_mail_want_offers(reply->tx, on);
    return club_mail_choose(reply->tx, mail_preference_name(wanted.frequency), wanted.receipts,
                            wanted.confirm, error)
               ? switch_phrase("done", values)
               : NULL;
}

/* "The organisers are kind" is no message to them, and "Dear organisers," starts one. */
static const char *message_after(const char *line)
{
    const char *text = wording_after(line, "command/organisers");
    if (text)
        return text;
    text = wording_after(line, "noun/organisers");
    return text && strchr(":,", *text) ? text : NULL;
}

static bool is_message(const char *line)
{
    return message_after(line) != NULL;
}

static json_t *ask_write(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    const char *start = message_after(call->text);
    const char *line = strstr(reply->parsed->typed->str, call->text);
    const char *text = line ? line + (start - call->text) : start;
    g_autofree char *message = g_strstrip(g_strdup(text + strspn(text, ":,.? \n")));
    json_object_set_new(values, "text", json_string(message));
    return phrase("ask.organisers", "{s:[s]}", "details", message);
}

static json_t *write_message(const Reply *reply, const json_t *values, GError **error)
{
    return club_write_to_organisers(reply->tx, field_text(values, "text"), error)
               ? phrase("done.organisers", NULL)
               : NULL;
}

#define SWITCH .resolve = ask_switch, .act = set_switch, .routes = "POST /account/mail"

static const MailCommand COMMANDS[] = {
    {"book-leave", .matches = is_booking, .resolve = ask_book, .act = book,
     .routes = "POST /account/leave"},
    {"cancel-leave", .matches = is_cancelling, .resolve = ask_cancel, .act = cancel,
     .routes = "POST /account/leave/#/cancel"},
    {"daily-mail", .matches = is_daily, SWITCH},
    {"receipts", .matches = is_receipts, SWITCH},
    {"confirm-moves", .matches = is_confirming, SWITCH},
    {"offer-mails", .matches = is_offer_mails, SWITCH},
    {"monthly-mail", .matches = is_monthly, SWITCH},
    {"language", .matches = is_language, .resolve = ask_language, .act = set_language,
     .routes = "POST /account"},
    {"time-zone", .matches = is_zone, .resolve = ask_zone, .act = set_zone,
     .routes = "POST /account"},
    {"name", .matches = is_name, .resolve = ask_name, .act = set_name, .routes = "POST /account"},
    {"organisers", .flags = COMMAND_TAKES_REST, .matches = is_message, .resolve = ask_write,
     .act = write_message},
    {0},
};

const MailSubject ACCOUNT_MAIL = {"account", COMMANDS};
