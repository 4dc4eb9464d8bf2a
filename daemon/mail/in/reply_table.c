#include "daemon/mail/in/reply_table.h"

#include "daemon/club/evening.h"
#include "daemon/mail/in/question.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/evening.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 200, LONGEST_SCORE = 6 };

/* The writer's side of a result. */
typedef enum { SAID_NOTHING, SAID_WON, SAID_LOST, SAID_DRAW } Said;

typedef struct {
    Said said;
    int scores;
    gint64 own, other;
} Report;

static bool answers_table_mail(const Reply *reply)
{
    return mail_is(reply->parsed->answered, "evening-table") ||
           mail_is(reply->parsed->answered, "evening-result");
}

/* evening_mail_data of the game that the answered mail is about, or else of one that waits. */
static json_t *table_meant(const Reply *reply)
{
    if (answers_table_mail(reply) && field_text(reply->parsed->answered->data, "opponent"))
        return json_incref(reply->parsed->answered->data);
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *own = query_own_table(&read);
    return g_strcmp0(field_text(json_object_get(own, "board"), "outcome"), "waiting") == 0
               ? json_incref(own)
               : NULL;
}

static bool is_in_name(const char *word, const char *name)
{
    g_autoptr(GArray) parts = typed_line_words(name);
    EACH_OF(TypedWord, part, parts)
        if (g_str_equal(part->text, word))
            return true;
    return false;
}

/* Returns the number of words of a verb at `at`. */
static guint read_verb(const GArray *words, guint at, Said *said)
{
    static const char *const LISTS[] = {
        [SAID_WON] = "result/won", [SAID_LOST] = "result/lost", [SAID_DRAW] = "table/draw"};
    for (Said each = SAID_WON; each <= SAID_DRAW; each++) {
        guint length = lexicon_match(LISTS[each], words, at);
        if (length && (!*said || *said == each)) {
            *said = each;
            return length;
        }
    }
    return 0;
}

static guint read_filler(const GArray *words, guint at)
{
    static const char *const LISTS[] = {"table/filler", "result/filler", "result/aside",
                                        "result/from"};
    guint length = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        length = MAX(length, lexicon_match(LISTS[i], words, at));
    return length;
}

/* "I lost 120-98" and "I lost 98-120" are the same. Returns false if the scores contradict the
 * verb. */
static bool settle(Report *report, bool about_opponent)
{
    if (about_opponent && (report->said == SAID_WON || report->said == SAID_LOST))
        report->said = report->said == SAID_WON ? SAID_LOST : SAID_WON;
    if (!report->scores)
        return report->said;
    if (report->said ? (report->said == SAID_WON) != (report->own > report->other) : about_opponent)
        *report = (Report){report->said, report->scores, report->other, report->own};
    return report->scores == 2 &&
           (!report->said || (report->said == SAID_DRAW) == (report->own == report->other));
}

/* Every word must be known, so that "I have not won" and "I won last week" are no result. */
static bool read_report(const char *line, const char *opponent, Report *report)
{
    if (strlen(line) > LONGEST_LINE || !g_utf8_validate(line, -1, NULL) || strchr(line, '?'))
        return false;
    g_autofree char *text = command_without_courtesies(line);
    g_autoptr(GArray) words = typed_line_words(text);
    bool me = false, about_opponent = false;
    *report = (Report){0};
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        const TypedWord *word = &g_array_index(words, TypedWord, at);
        if ((length = read_verb(words, at, &report->said)))
            continue;
        if (lexicon_match("result/me", words, at))
            me = true;
        else if (strlen(word->text) <= LONGEST_SCORE &&
                 g_ascii_string_to_signed(word->text, 10, G_MININT, G_MAXINT,
                                          report->scores ? &report->other : &report->own, NULL))
            report->scores++;
        else if ((length = read_filler(words, at)))
            continue;
        else if (is_in_name(word->text, opponent) || lexicon_match("result/other", words, at))
            about_opponent |= at == 0 || (!me && !report->said && !report->scores &&
                                          !lexicon_has("result/from", word[-1].text));
        else
            return false;
    }
    return settle(report, about_opponent);
}

static void keep_report(json_t *values, const json_t *table, const Report *report)
{
    const json_t *board = json_object_get(table, "board");
    const char *opponent = field_text(table, "opponent");
    static const char *const CODES[] = {[SAID_WON] = "table.said.won",
                                        [SAID_LOST] = "table.said.lost",
                                        [SAID_DRAW] = "table.said.draw"};
    json_t *words = phrase(report->scores ? "table.said.scores" : CODES[report->said],
                           "{s:s, s:I, s:I}", "opponent", opponent, "own", (json_int_t)report->own,
                           "other", (json_int_t)report->other);
    json_object_update_new(values,
                           json_pack("{s:I, s:I, s:I, s:b, s:i, s:o?, s:o}", "evening",
                                     (json_int_t)field_int(table, "evening"), "board",
                                     (json_int_t)field_int(board, "id"), "round",
                                     (json_int_t)field_int(board, "round"), "starts",
                                     field_flag(table, "starts"), "said", report->said, "scores",
                                     report->scores ? json_pack("[I, I]", (json_int_t)report->own,
                                                                (json_int_t)report->other)
                                                    : NULL,
                                     "words", words));
}

json_t *reply_table_enter(const Reply *reply, const json_t *values, GError **error)
{
    int own = field_flag(values, "starts") ? 0 : 1;
    Said said = (Said)field_int(values, "said");
    const json_t *scores = json_object_get(values, "scores");
    BoardResult result = {.has_scores = json_is_array(scores)};
    result.score[own] = (int)json_integer_value(json_array_get(scores, 0));
    result.score[!own] = (int)json_integer_value(json_array_get(scores, 1));
    if (said == SAID_WON || said == SAID_LOST)
        result.winner = 1 + (said == SAID_WON ? own : !own);
    return club_evening_enter(reply->tx, field_int(values, "evening"), field_int(values, "board"),
                              &result, error)
               ? wording_phrase("done.table_result", values)
               : NULL;
}

static bool read_seats(const json_t *seats, const char *opponent, Report *report)
{
    json_auto_t *options = json_pack("[{s:s}]", "name", opponent);
    for (size_t own = 0; json_array_size(seats) == 2 && own < 2; own++) {
        const json_t *mine = json_array_get(seats, own), *theirs = json_array_get(seats, !own);
        json_auto_t *fitting = choose_fitting(field_text(theirs, "name"), options);
        *report = (Report){SAID_NOTHING, 2, field_int(mine, "score"), field_int(theirs, "score")};
        if (lexicon_spells("result/me", field_text(mine, "name"), NULL) && json_array_size(fitting))
            return true;
    }
    return false;
}

json_t *reply_table_ask_about(const Reply *reply, const char *line, const json_t *seats,
                              const char *game, json_t *values)
{
    json_auto_t *table = table_meant(reply);
    const char *opponent = field_text(table, "opponent");
    Report report;
    if (!table || (game && g_strcmp0(game, field_text(table, "game_kind")) != 0) ||
        !(read_seats(seats, opponent, &report) || read_report(line, opponent, &report)))
        return NULL;
    keep_report(values, table, &report);
    return wording_phrase("ask.table_result", values);
}

static bool has_result_command(const Reply *reply)
{
    EACH_OF(CommandCall, call, reply->parsed->calls)
        if (call->command == command_named("result"))
            return true;
    return false;
}

/* Bare scores don't say whose is which, and a reply to another mail may be about another game. */
const char *reply_take_table_result(const Reply *reply)
{
    json_auto_t *table = has_result_command(reply) ? NULL : table_meant(reply);
    g_auto(GStrv) lines = g_strsplit(table ? reply->parsed->typed->str : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        Report report;
        if (!read_report(*line, field_text(table, "opponent"), &report))
            continue;
        json_auto_t *values = json_object();
        keep_report(values, table, &report);
        json_auto_t *question = report.said && mail_is(reply->parsed->answered, "evening-table")
                                    ? NULL
                                    : wording_phrase("ask.table_result", values);
        return question_run_values(reply, command_named("table-result"), values, question);
    }
    return NULL;
}
