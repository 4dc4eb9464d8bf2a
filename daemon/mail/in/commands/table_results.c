/* Entering, confirming and rejecting the result of a game at a real table. */
#include "daemon/club/table_result.h"
#include "daemon/mail/in/dates.h"
#include "daemon/mail/in/reply_table.h"
#include "daemon/mail/in/typed_terms.h"
#include "daemon/mail/in/wording.h"
#include "daemon/model/variant.h"
#include "daemon/query/member.h"
#include "daemon/query/other_game.h"
#include "daemon/query/table_result.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 300, LONGEST_SCORE = 6, LONGEST_NAME_IN_WORDS = 4 };

static bool read_score(const char *word, gint64 *score)
{
    return strlen(word) <= LONGEST_SCORE &&
           g_ascii_string_to_signed(word, 10, G_MININT, G_MAXINT, score, NULL);
}

/* What a line says beside its players and scores. */
typedef struct {
    const GDate *today;
    TypedTerms *terms;
    GDate *day;
    bool *for_ladder;
} Details;

/* Reads the day, the game, "for the ladder" or a filler at word `at`, and returns the number of its
 * words. A day that starts with its month needs "on" before it, since Jan and May are also names.
 */
static guint read_detail(const Details *details, const GArray *words, guint at)
{
    const TypedWord *word = &g_array_index(words, TypedWord, at);
    GDate written = {0};
    guint length = dates_read_past_day(words, at, details->today, &written);
    if (length &&
        (length == 1 || g_ascii_isdigit(*word->text) || lexicon_match("date/ago/1", words, at) ||
         (at && lexicon_has("result/on", word[-1].text)))) {
        *details->day = written;
        return length;
    }
    if ((length = lexicon_match("result/ladder", words, at))) {
        *details->for_ladder = true;
        return length;
    }
    length = typed_terms_read_game(details->terms, words, at);
    return length ? length : lexicon_match("result/filler", words, at);
}

static json_t *name_between(const TypedWord *first, const TypedWord *last)
{
    return json_stringn(first->start, (size_t)(last->end - first->start));
}

static void add_seat(json_t *seats, json_t *name, json_int_t score)
{
    json_array_append_new(seats, json_pack("{s:O, s:I}", "name", name, "score", score));
}

/* Reads "domino yesterday: me 12, Jan de Wit 9". */
static json_t *read_list(const GArray *words, const Details *details)
{
    json_t *seats = json_array();
    const TypedWord *first = NULL, *last = NULL;
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        const TypedWord *word = &g_array_index(words, TypedWord, at);
        gint64 score = 0;
        if (first && read_score(word->text, &score)) {
            json_auto_t *name = name_between(first, last);
            add_seat(seats, name, score);
            first = NULL;
            length = 1;
        } else if (!(length = read_detail(details, words, at))) {
            first = first ? first : word;
            last = word;
        }
    }
    return seats;
}

/* A sentence about a game between the writer and one other player. */
typedef struct {
    const TypedWord *first, *last; /* of the other's name */
    bool me, won, lost, played;
    bool other_is_subject;
    bool other_named_last, other_scored_first;
    int scores;
    gint64 score[2];
} Sentence;

/* Returns the number of words that are a verb, a pronoun or a score. */
static guint read_sentence_word(Sentence *said, const GArray *words, guint at)
{
    guint won = lexicon_match("result/won", words, at);
    guint lost = lexicon_match("result/lost", words, at);
    guint played = lexicon_match("result/played", words, at);
    bool me = lexicon_match("result/me", words, at);
    bool other = lexicon_match("result/other", words, at);
    gint64 score = 0;
    said->won |= won != 0;
    said->lost |= lost != 0;
    said->played |= played != 0;
    said->me |= me;
    if (me || other) {
        said->other_named_last = other;
        return 1;
    }
    if (!read_score(g_array_index(words, TypedWord, at).text, &score))
        return won + lost + played;
    if (!said->scores)
        said->other_scored_first = said->other_named_last;
    said->score[said->scores++ ? 1 : 0] = score;
    return 1;
}

/* Returns false if the unknown words lie too far apart to be one name. */
static bool read_sentence_words(Sentence *said, const GArray *words, const Details *details)
{
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        const TypedWord *word = &g_array_index(words, TypedWord, at);
        if ((length = read_detail(details, words, at)) ||
            (length = read_sentence_word(said, words, at)) ||
            (length = lexicon_match("result/aside", words, at)))
            continue;
        if (!said->first) {
            said->first = word;
            said->other_is_subject = !said->me && !said->won && !said->lost &&
                                     !(at && lexicon_has("result/from", word[-1].text));
        }
        if (word == said->first || !g_str_equal(word->text, said->first->text))
            said->last = word;
        if (said->last - said->first >= LONGEST_NAME_IN_WORDS)
            return false;
        said->other_named_last = true;
    }
    return true;
}

/* Reads "I beat Bram 120-98" or "Bram and I played, I got 120 and he got 98". */
static json_t *read_sentence(const GArray *words, const Details *details)
{
    Sentence said = {0};
    json_t *seats = json_array();
    if (!read_sentence_words(&said, words, details) || !said.first || said.scores != 2 ||
        (said.won && said.lost) || !(said.won || said.lost || (said.played && said.me)))
        return seats;
    bool mine_is_higher = said.won != said.other_is_subject;
    int mine = said.won || said.lost ? (said.score[1] > said.score[0]) == mine_is_higher
                                     : said.other_scored_first;
    json_auto_t *me = json_string(lexicon_usual("result/me", 0));
    json_auto_t *other = name_between(said.first, said.last);
    add_seat(seats, me, said.score[mine]);
    add_seat(seats, other, said.score[!mine]);
    return seats;
}

/* Returns [{name, score}], and fills in the details. */
static json_t *read_result(const char *line, const Details *details)
{
    const char *list = wording_after(line, "command/result"), *text = list ? list : line;
    bool readable = strlen(text) <= LONGEST_LINE && g_utf8_validate(text, -1, NULL) &&
                    strpbrk(text, "0123456789");
    g_autoptr(GArray) words = typed_line_words(readable ? text : "");
    *details->day = *details->today;
    return (list ? read_list : read_sentence)(words, details);
}

static bool is_entry(const char *line)
{
    GDate any = dates_any_day(), day = {0};
    g_auto(TypedTerms) terms = typed_terms_read("");
    bool for_ladder = false;
    json_auto_t *seats = read_result(line, &(Details){&any, &terms, &day, &for_ladder});
    return json_array_size(seats) > 1 || wording_is(line, "result/enter", NULL, true);
}

static const GameKind *choose_game(const Reply *reply, const CommandCall *call, GError **error)
{
    if (reply->game)
        return reply->game->kind;
    ReadTx read = write_as_read(reply->tx);
    g_autofree const GameKind **kinds = query_game_kinds(&read);
    return wording_choose_game_among(reply, call, kinds, error);
}

/* Of the writer's ladders that take table results, and are of this game if one was named. */
static json_t *choose_ladder(ReadTx *tx, const CommandCall *call, const GameKind *kind,
                             GError **error)
{
    json_auto_t *all = query_table_result_ladders(tx), *fitting = json_array();
    EACH_ITEM(ladder, all)
        if (!kind || g_str_equal(kind->name, field_text(ladder, "kind")))
            json_array_append(fitting, ladder);
    return json_incref(wording_choose(call, "", fitting, "ladder.table.none", error));
}

static json_t *ask_enter(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    g_autofree char *now = query_today(&read);
    GDate today = dates_from_text(now), day = {0};
    g_auto(TypedTerms) terms = typed_terms_read("");
    g_autofree char *line = g_utf8_make_valid(call->text, -1);
    const GameKind *kind = wording_cut_other_game(&read, line);
    bool for_ladder = false;
    json_auto_t *seats = read_result(line, &(Details){&today, &terms, &day, &for_ladder});
    if (json_array_size(seats) < 2) {
        refuse(error, REFUSED_UNREADABLE, "ask.result_how", NULL);
        return NULL;
    }
    json_t *at_evening = g_date_compare(&day, &today)
                             ? NULL
                             : reply_table_ask_about(reply, call->text, seats,
                                                     terms.kind ? terms.kind->name : NULL, values);
    if (at_evening)
        return at_evening;
    kind = kind ? kind : terms.kind;
    json_auto_t *ladder = for_ladder ? choose_ladder(&read, call, kind, error) : NULL;
    if (for_ladder && !ladder)
        return NULL;
    if (!kind)
        kind = ladder ? query_game_kind(&read, field_text(ladder, "kind"), error)
                      : choose_game(reply, call, error);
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
    if (ladder) {
        json_array_append_new(lines, wording_phrase("ask.result_ladder", ladder));
        json_object_set(values, "ladder", json_object_get(ladder, "id"));
    }
    g_autofree char *date = dates_to_text(&day);
    json_object_update_new(values, json_pack("{s:s, s:s?, s:s, s:O}", "kind", kind->name, "variant",
                                             variant, "date", date, "seats", seats));
    bool repeats = query_table_result_repeats(&read, values);
    json_object_set_new(values, "another_game", json_boolean(repeats));
    return phrase(repeats ? "ask.result_again" : "ask.result", "{s:o, s:I, s:O}", "title",
                  game_kind_title(kind), "played", (json_int_t)query_noon(&read, date), "details",
                  lines);
}

static json_t *enter(const Reply *reply, const json_t *values, GError **error)
{
    if (field_int(values, "board"))
        return reply_table_enter(reply, values, error);
    const json_t *seats = json_object_get(values, "seats");
    TableResult result = {field_text(values, "kind"),
                          field_text(values, "date"),
                          (int)json_array_size(seats),
                          .variant = field_text(values, "variant"),
                          .if_same = field_flag(values, "another_game") ? SAME_IS_ANOTHER_GAME
                                                                        : SAME_JOINS_WAITING,
                          .ladder = field_int(values, "ladder")};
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
        json_auto_t *label = wording_phrase(
            field_int(result, "ladder") ? "ask.ladder_result_name" : "ask.result_name", result);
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
