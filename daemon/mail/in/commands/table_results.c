/* Entering, confirming and rejecting the result of a game at a real table. */
#include "daemon/club/table_result.h"
#include "daemon/mail/in/dates.h"
#include "daemon/mail/in/typed_terms.h"
#include "daemon/mail/in/wording.h"
#include "daemon/model/variant.h"
#include "daemon/query/member.h"
#include "daemon/query/table_result.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 300, LONGEST_SCORE = 6 };

static bool read_score(const char *word, gint64 *score)
{
    return strlen(word) <= LONGEST_SCORE &&
           g_ascii_string_to_signed(word, 10, G_MININT, G_MAXINT, score, NULL);
}

/* Reads "domino yesterday: me 12, Jan de Wit 9" as [{name, score}], and sets the game and the day.
 * A day that starts with its month needs "on" before it, since Jan and May are also names. */
static json_t *read_result(const char *line, const GDate *today, TypedTerms *terms, GDate *day)
{
    const char *text = wording_after(line, "command/result");
    bool readable = text && strlen(text) <= LONGEST_LINE && g_utf8_validate(text, -1, NULL);
    g_autoptr(GArray) words = typed_line_words(readable ? text : "");
    json_t *seats = json_array();
    const TypedWord *first = NULL, *last = NULL;
    *day = *today;
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        const TypedWord *word = &g_array_index(words, TypedWord, at);
        gint64 score = 0;
        GDate written = {0};
        if (first && read_score(word->text, &score)) {
            json_array_append_new(seats, json_pack("{s:s%, s:I}", "name", first->start,
                                                   (size_t)(last->end - first->start), "score",
                                                   (json_int_t)score));
            first = NULL;
            length = 1;
            continue;
        }
        length = dates_read_past_day(words, at, today, &written);
        if (length && (length == 1 || g_ascii_isdigit(*word->text) ||
                       (at && lexicon_has("result/on", word[-1].text)))) {
            *day = written;
        } else if (!(length = typed_terms_read_game(terms, words, at)) &&
                   !(length = lexicon_match("result/filler", words, at))) {
            first = first ? first : word;
            last = word;
        }
    }
    return seats;
}

static bool is_entry(const char *line)
{
    GDate any = dates_any_day(), day = {0};
    g_auto(TypedTerms) terms = typed_terms_read("");
    json_auto_t *seats = read_result(line, &any, &terms, &day);
    return json_array_size(seats) > 1 || wording_is(line, "result/enter", NULL, true);
}

static json_t *ask_enter(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    g_autofree char *now = query_today(&read);
    GDate today = dates_from_text(now), day = {0};
    g_auto(TypedTerms) terms = typed_terms_read("");
    json_auto_t *seats = read_result(call->text, &today, &terms, &day);
    if (json_array_size(seats) < 2) {
        refuse(error, REFUSED_UNREADABLE, "ask.result_how", NULL);
        return NULL;
    }
    const GameKind *kind = terms.kind ? terms.kind : wording_choose_game(reply, call, error);
    if (!kind)
        return NULL;
    json_auto_t *lines = json_array();
    EACH_ITEM(seat, seats) {
        const char *name = field_text(seat, "name");
        Id member = lexicon_spells("result/me", name, NULL)
                        ? reply->tx->member
                        : choose_member(reply, call, name, error);
        if (!member)
            return NULL;
        json_object_set_new(seat, "member", json_integer(member));
        json_object_set_new(seat, "name", query_name_json(&read, member));
        json_array_append_new(lines, wording_phrase("ask.score", seat));
    }
    const char *variant = field_text(terms.options, VARIANT_OPTION);
    if (variant)
        json_array_append_new(lines, variant_label(kind, variant));
    g_autofree char *date = dates_to_text(&day);
    json_object_update_new(values, json_pack("{s:s, s:s?, s:s, s:O}", "kind", kind->name, "variant",
                                             variant, "date", date, "seats", seats));
    return phrase("ask.result", "{s:o, s:I, s:O}", "title", game_kind_title(kind), "played",
                  (json_int_t)query_noon(&read, date), "details", lines);
}

static json_t *enter(const Reply *reply, const json_t *values, GError **error)
{
    const json_t *seats = json_object_get(values, "seats");
    TableResult result = {field_text(values, "kind"), field_text(values, "date"),
                          (int)json_array_size(seats), .variant = field_text(values, "variant")};
    for (int i = 0; i < MIN(result.seats, MAX_SEATS); i++) {
        result.members[i] = field_int(json_array_get(seats, i), "member");
        result.scores[i] = (int)field_int(json_array_get(seats, i), "score");
    }
    Id id = club_table_result_enter(reply->tx, &result, error);
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *shown = id ? query_table_result(&read, id, error) : NULL;
    return shown ? phrase(field_int(shown, "result") ? "done.confirm_result" : "done.result", NULL)
                 : NULL;
}

static bool is_rejection(const char *line)
{
    return wording_is(line, "command/reject-result", "noun/result", false);
}

static bool is_confirmation(const char *line)
{
    return wording_is(line, "command/confirm-result", "noun/result", false) && !is_rejection(line);
}

static json_t *ask_about(const Reply *reply, const CommandCall *call, json_t *values,
                         const char *verb, const char *question, GError **error)
{
    const Mail *mail = reply->parsed->answered;
    g_autofree char *name = wording_read(call->text, verb, "noun/result");
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *waiting = query_table_results_waiting(&read);
    json_t *chosen = NULL;
    EACH_ITEM(result, waiting) {
        json_t *scores = json_array();
        EACH_ITEM(seat, json_object_get(result, "seats"))
            json_array_append_new(scores, wording_phrase("ask.score", seat));
        json_object_set_new(result, "scores", scores);
        json_auto_t *label = wording_phrase("ask.result_name", result);
        g_autofree char *text = wording_say(reply, label);
        json_object_set_new(result, "name", json_string(text));
        if (!*name && mail_is(mail, "table-result") &&
            field_int(mail->data, "id") == field_int(result, "id"))
            chosen = result;
    }
    chosen = chosen ? chosen : wording_choose(call, name, waiting, "ask.no_result", error);
    json_object_set(values, "id", json_object_get(chosen, "id"));
    return chosen ? wording_phrase(question, chosen) : NULL;
}

static json_t *ask_confirm(const Reply *reply, const CommandCall *call, json_t *values,
                           GError **error)
{
    return ask_about(reply, call, values, "command/confirm-result", "ask.confirm_result", error);
}

static json_t *ask_reject(const Reply *reply, const CommandCall *call, json_t *values,
                          GError **error)
{
    return ask_about(reply, call, values, "command/reject-result", "ask.reject_result", error);
}

static json_t *confirm(const Reply *reply, const json_t *values, GError **error)
{
    return club_table_result_answer(reply->tx, field_int(values, "id"), true, error)
               ? phrase("done.confirm_result", NULL)
               : NULL;
}

static json_t *reject(const Reply *reply, const json_t *values, GError **error)
{
    return club_table_result_answer(reply->tx, field_int(values, "id"), false, error)
               ? phrase("done.reject_result", NULL)
               : NULL;
}

static const MailCommand COMMANDS[] = {
    {"result", .matches = is_entry, .resolve = ask_enter, .act = enter,
     .routes = "GET /results/new, POST /results/new"},
    {"confirm-result", .matches = is_confirmation, .resolve = ask_confirm, .act = confirm,
     .routes = "POST /results/#/confirm"},
    {"reject-result", .matches = is_rejection, .resolve = ask_reject, .act = reject,
     .routes = "POST /results/#/reject"},
    {0},
};

static const MailQuestion QUESTIONS[] = {{"table-result", "confirm-result", "reject-result"}, {0}};

const MailSubject TABLE_RESULTS_MAIL = {"table-results", COMMANDS, QUESTIONS};
