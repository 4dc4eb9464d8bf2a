/* The organiser's page for the question after each game, with the answers and the figures per
 * variant, and both as spreadsheets without names. A player answers in game.c. */
#include "daemon/club/feedback.h"
#include "daemon/base/words.h"
#include "daemon/query/feedback.h"
#include "daemon/transfer/csv.h"
#include "daemon/web/dispatch.h"

static json_t *desk(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_auto_t *data = query_feedback_desk(tx, error);
    json_t *answers =
        data ? query_feedback_answers(tx, input_count(request_query(request, "before")), error)
             : NULL;
    if (!answers)
        return NULL;
    json_object_update_new(data, answers);
    return json_incref(data);
}

/* Programs and spreadsheets get a phrase as text in the reader's language. */
static void put_in_words(Request *request, json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!json_is_object(value))
        return;
    g_autofree char *text = words_say(&request->locale, value);
    json_object_set_new(object, key, json_string(text));
}

static void put_rows_in_words(Request *request, json_t *rows)
{
    EACH_ITEM(row, rows) {
        put_in_words(request, row, "title");
        put_in_words(request, row, "variant_name");
        put_in_words(request, row, "question");
    }
}

static json_t *desk_answer(Request *request, GError **error)
{
    json_t *data = desk(request, error);
    put_in_words(request, data, "default_question");
    put_rows_in_words(request, json_object_get(data, "figures"));
    put_rows_in_words(request, json_object_get(data, "answers"));
    return data;
}

static void fill_form(Request *request, json_t *data)
{
    json_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        json_array_append_new(
            games, json_pack("{s:s, s:o}", "name", (*kind)->name, "title", game_kind_title(*kind)));
    json_object_set_new(data, "kinds", games);
    if (*request_field(request, "after"))
        json_object_update_new(data,
                               json_pack("{s:s, s:s}", "after", request_field(request, "after"),
                                         "question", request_field(request, "question")));
}

static bool configure(WriteTx *tx, Params *params, GError **error)
{
    return club_feedback_configure(tx, params_text(params, "after"),
                                   params_optional(params, "question"), error);
}

static GString *new_sheet(const char *const *columns)
{
    GString *sheet = g_string_new(CSV_BOM);
    json_auto_t *cells = json_array();
    for (; *columns; columns++)
        json_array_append_new(cells, json_string(*columns));
    csv_append_row(sheet, cells);
    return sheet;
}

static void append_row(GString *sheet, const char *const *columns, const json_t *row)
{
    json_auto_t *cells = json_array();
    for (; *columns; columns++) {
        json_t *value = json_object_get(row, *columns);
        json_array_append_new(cells, json_is_boolean(value) ? json_integer(json_is_true(value))
                                     : json_is_null(value)  ? json_string("")
                                                            : json_incref(value));
    }
    csv_append_row(sheet, cells);
}

static bool send_sheet(Request *request, const char *name, GString *sheet)
{
    return respond_download(request, "text/csv; charset=utf-8", name,
                            g_string_free_to_bytes(sheet));
}

static bool download_figures(Request *request, GError **error)
{
    static const char *const COLUMNS[] = {"kind",     "variant", "rules", "seats",       "bots",
                                          "games",    "moves",   "days",  "played",      "agreed",
                                          "resigned", "timeout", "void",  "first_share", NULL};
    json_auto_t *data = query_feedback_desk(request_read(request), error);
    if (!data)
        return false;
    GString *sheet = new_sheet(COLUMNS);
    EACH_ITEM(row, json_object_get(data, "figures"))
        append_row(sheet, COLUMNS, row);
    return send_sheet(request, "figures.csv", sheet);
}

/* People sign their answer and mention their opponent. A part of a name counts only with a capital,
 * since "de" in "Jan de Wit" is also a word. */
static void remove_names(json_t *row)
{
    g_autoptr(GString) pattern = g_string_new("(?<!\\w)(?:[^\\s@]{1,64}@[\\w-]+(?:\\.[\\w-]+)+");
    EACH_ITEM(player, json_object_get(row, "players")) {
        g_autofree char *name = g_regex_escape_string(json_string_value(player), -1);
        g_string_append_printf(pattern, "|(?i:%s)", name);
        g_auto(GStrv) parts = g_strsplit(name, " ", -1);
        for (char **part = parts; *part; part++)
            if (g_unichar_isupper(g_utf8_get_char(*part)))
                g_string_append_printf(pattern, "|(?=\\p{Lu})(?i:%s)", *part);
    }
    g_autoptr(GRegex) names = g_regex_new(g_string_append(pattern, ")(?!\\w)")->str, 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(names, field_text(row, "answer"), -1, 0, "[…]", 0, NULL);
    json_object_set_new(row, "answer", json_string(text ? text : ""));
}

static bool download_answers(Request *request, GError **error)
{
    static const char *const COLUMNS[] = {"kind",     "variant", "rules", "bots",
                                          "moves",    "ending",  "seat",  "place",
                                          "question", "answer",  NULL};
    g_autoptr(GString) sheet = new_sheet(COLUMNS);
    Id before = 0;
    do {
        json_auto_t *page = query_feedback_answers(request_read(request), before, error);
        if (!page)
            return false;
        EACH_ITEM(row, json_object_get(page, "answers")) {
            put_in_words(request, row, "question");
            remove_names(row);
            append_row(sheet, COLUMNS, row);
        }
        before = field_int(page, "next");
    } while (before);
    return send_sheet(request, "answers.csv", g_steal_pointer(&sheet));
}

static const Page DESK = {"pages/desk-feedback.html", desk, fill_form};

const Route routes_feedback[] = {
    {GET, "/desk/feedback", "/api/desk/feedback", FOR_ORGANISERS, .page = &DESK,
     .answer = desk_answer},
    {POST, "/desk/feedback", "/api/desk/feedback", FOR_ORGANISERS,
     FIELDS({"after", FIELD_TEXT, REQUIRED}, {"question", FIELD_TEXT}), .action = configure,
     .page = &DESK, .then = "/desk/feedback?done=saved", .answer = desk_answer},
    {GET, "/desk/feedback/answers.csv", "/api/desk/feedback/answers.csv", FOR_ORGANISERS,
     .handler = download_answers},
    {GET, "/desk/feedback/figures.csv", "/api/desk/feedback/figures.csv", FOR_ORGANISERS,
     .handler = download_figures},
    {0},
};
