/* Seeing the agenda, saying whether one comes, and keeping one's name off published lists. */
#include "daemon/club/agenda.h"
#include "daemon/club/published.h"
#include "daemon/mail/in/dates.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/agenda.h"
#include "daemon/query/member.h"
#include "engine/typed/lexicon.h"

static const char *show(const Reply *reply, const CommandCall *call)
{
    answer_aside(reply, "lookup", json_pack("{s:{s:s}}", "asked", "topic", "agenda"));
    return "answered";
}

/* Whether the text has a day, such as "Friday" or "3 July". `day` gets the last such day up to it.
 */
static bool read_day(const char *text, GDate *day)
{
    g_autoptr(GArray) words = typed_line_words(text);
    GDate last = *day;
    for (guint at = 0; at < words->len; at++)
        if (dates_read_past_day(words, at, &last, day))
            return true;
    return false;
}

/* The words that say which item is meant, or NULL if the line is not this answer. "I'm coming for
 * you" is chat, so other words must be a day or a word for a meeting, or follow "to the". */
static char *read_answer(const char *line, const char *verb, const char *denial)
{
    g_autofree char *rest = wording_read(line, verb, denial);
    GDate any = dates_any_day();
    g_autoptr(GArray) words = typed_line_words(rest ? line : "");
    bool meant = rest && (!*rest || read_day(rest, &any));
    for (guint at = 0; at < words->len; at++)
        meant = meant || lexicon_match("agenda/meeting", words, at) ||
                lexicon_match("agenda/to", words, at);
    return meant ? g_steal_pointer(&rest) : NULL;
}

static char *read_coming(const char *line)
{
    return read_answer(line, "command/coming", NULL);
}

static char *read_not_coming(const char *line)
{
    char *rest = read_answer(line, "command/not-coming", NULL);
    if (!rest)
        rest = read_answer(line, "command/not-coming", "agenda/regret");
    return rest ? rest : read_answer(line, "command/coming", "agenda/not");
}

static bool is_not_coming(const char *line)
{
    g_autofree char *rest = read_not_coming(line);
    return rest != NULL;
}

static bool is_coming(const char *line)
{
    g_autofree char *rest = read_coming(line);
    return rest && !is_not_coming(line);
}

static bool is_on_day(const Reply *reply, const json_t *item, const char *text)
{
    ReadTx then = write_as_read(reply->tx);
    then.now = field_int(item, "starts");
    g_autofree char *date = query_today(&then);
    GDate day = dates_from_text(date), named = day;
    return read_day(text, &named) && g_date_compare(&day, &named) == 0;
}

/* The items on the day that the text names, or else with a title that fits it, or else all. */
static json_t *items_meant(const Reply *reply, const char *text)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *items = query_agenda_open(&read, MOST_AGENDA_ITEMS), *on_day = json_array();
    EACH_ITEM(item, items) {
        json_object_set(item, "name", json_object_get(item, "title"));
        if (is_on_day(reply, item, text))
            json_array_append(on_day, item);
    }
    GDate any = dates_any_day();
    if (read_day(text, &any))
        return json_incref(on_day);
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GArray) words = typed_line_words(text);
    EACH_OF(TypedWord, word, words)
        if (!lexicon_has("agenda/to", word->text))
            g_string_append_printf(title, "%s ", word->text);
    json_auto_t *fitting = choose_fitting(g_strchomp(title->str), items);
    return json_incref(json_array_size(fitting) ? fitting : items);
}

/* Takes the item of the answered mail if it fits, and else the earliest that does. */
static json_t *ask_about(const Reply *reply, const char *text, json_t *values, const char *question,
                         GError **error)
{
    const Mail *mail = reply->parsed->answered;
    Id about = mail_is(mail, "agenda") ? field_int(mail->data, "id") : 0;
    json_auto_t *items = items_meant(reply, text);
    const json_t *chosen = about && !*text ? mail->data : json_array_get(items, 0);
    EACH_ITEM(item, items)
        if (field_int(item, "id") == about)
            chosen = item;
    if (!chosen) {
        refuse(error, REFUSED_NOT_FOUND, *text ? "ask.no_such_item" : "ask.empty_agenda", NULL);
        return NULL;
    }
    json_object_set(values, "id", json_object_get(chosen, "id"));
    return phrase(question, "{s:s, s:I}", "title", field_text(chosen, "title"), "starts",
                  (json_int_t)field_int(chosen, "starts"));
}

static json_t *ask_coming(const Reply *reply, const CommandCall *call, json_t *values,
                          GError **error)
{
    g_autofree char *text = read_coming(call->text);
    return ask_about(reply, text ? text : "", values, "ask.coming", error);
}

static json_t *ask_not_coming(const Reply *reply, const CommandCall *call, json_t *values,
                              GError **error)
{
    g_autofree char *text = read_not_coming(call->text);
    return ask_about(reply, text ? text : "", values, "ask.not_coming", error);
}

static json_t *store_answer(const Reply *reply, Id id, bool coming, GError **error)
{
    if (!club_agenda_answer(reply->tx, id, coming, error))
        return NULL;
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *item = query_agenda_item(&read, id, error);
    return item ? phrase(coming ? "done.coming" : "done.not_coming", "{s:s, s:I}", "title",
                         field_text(item, "title"), "starts", (json_int_t)field_int(item, "starts"))
                : NULL;
}

static json_t *come(const Reply *reply, const json_t *values, GError **error)
{
    return store_answer(reply, field_int(values, "id"), true, error);
}

static json_t *stay_away(const Reply *reply, const json_t *values, GError **error)
{
    return store_answer(reply, field_int(values, "id"), false, error);
}

static bool is_hiding(const char *line)
{
    return wording_is(line, "command/hide-name", NULL, true) ||
           wording_is(line, "command/hide-name", "noun/published", true);
}

static bool is_showing(const char *line)
{
    return !is_hiding(line) && (wording_is(line, "command/show-name", NULL, true) ||
                                wording_is(line, "command/show-name", "noun/published", true));
}

static json_t *ask_listing(const Reply *reply, const CommandCall *call, json_t *values,
                           GError **error)
{
    bool listed = !is_hiding(call->text);
    json_object_set_new(values, "listed", json_boolean(listed));
    return phrase(listed ? "ask.show_name" : "ask.hide_name", NULL);
}

static json_t *set_listing(const Reply *reply, const json_t *values, GError **error)
{
    bool listed = field_flag(values, "listed");
    return club_list_name(reply->tx, reply->tx->member, listed, error)
               ? phrase(listed ? "done.show_name" : "done.hide_name", NULL)
               : NULL;
}

#define LISTING                                                                                    \
    .resolve = ask_listing, .act = set_listing, .listed_under = "account",                         \
    .routes = "GET /account/published, POST /account/published"

static const MailCommand COMMANDS[] = {
    {"agenda", show, .flags = COMMAND_HARMLESS, .routes = "GET /agenda, GET /agenda/#"},
    {"coming", .matches = is_coming, .resolve = ask_coming, .act = come,
     .routes = "POST /agenda/#/coming"},
    {"not-coming", .matches = is_not_coming, .resolve = ask_not_coming, .act = stay_away,
     .routes = "POST /agenda/#/not-coming"},
    {"hide-name", .matches = is_hiding, LISTING},
    {"show-name", .matches = is_showing, LISTING},
    {0},
};

static const MailQuestion QUESTIONS[] = {{"agenda", "coming", "not-coming"}, {0}};

const MailSubject AGENDA_MAIL = {"club", COMMANDS, QUESTIONS};
