#include "daemon/transfer/result_list.h"

#include <string.h>

#include "daemon/base/words.h"
#include "daemon/model/variant.h"
#include "daemon/transfer/csv.h"
#include "db/result.h"
#include "engine/typed/lexicon.h"

enum { HIGHEST_SCORE = 9999 };

static const SheetColumn COLUMNS[] = {{"date", 1},    {"game"},    {"variant"}, {"player1", 2},
                                      {"player2", 3}, {"player3"}, {"player4"}, {"score1", 4},
                                      {"score2"},     {"score3"},  {"score4"},  {"result", 4},
                                      {"winner", 4},  {NULL}};

/* The cell of "player" or "score" for a seat from 0, or "". */
static const char *cell(const json_t *row, const char *name, int index)
{
    g_autofree char *key = index < 0 ? g_strdup(name) : g_strdup_printf("%s%d", name, index + 1);
    const char *text = field_text(row, key);
    return text ? text : "";
}

static bool same_text(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    return g_str_equal(first, second);
}

static const GameKind *find_game(const ListReading *how, const char *name, GError **error)
{
    for (const GameKind *const *kind = how->games ? how->games : GAME_KINDS; *kind; kind++) {
        json_auto_t *title = game_kind_title(*kind);
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autofree char *words = words_say(&(Locale){language}, title);
            if (same_text(name, (*kind)->name) || same_text(name, words))
                return *kind;
        }
    }
    return game_kind_find(name, error);
}

static bool read_variant(const json_t *row, const GameKind *kind, ListedResult *result,
                         GError **error)
{
    g_autofree char *variant = g_ascii_strdown(cell(row, "variant", -1), -1);
    result->learning = *variant && variant_is_for_learning(kind, variant);
    return !*variant || variant_check(kind, variant, error);
}

static bool read_game(const json_t *row, const ListReading *how, ListedResult *result,
                      GError **error)
{
    const char *name = *cell(row, "game", -1) ? cell(row, "game", -1) : how->kind;
    if (!name || !*name)
        return refuse(error, REFUSED_UNREADABLE, "import.no_game", NULL);
    const GameKind *kind = find_game(how, name, error);
    result->kind = kind ? kind->name : NULL;
    return kind && read_variant(row, kind, result, error) &&
           (result->seats <= kind->max_seats ||
            refuse(error, REFUSED_BY_RULES, "result.seats", "{s:o, s:i}", "title",
                   game_kind_title(kind), "count", result->seats));
}

static Time start_of(const GDate *day, GTimeZone *zone)
{
    g_autoptr(GDateTime) time = g_date_time_new(zone, g_date_get_year(day), g_date_get_month(day),
                                                g_date_get_day(day), 0, 0, 0);
    return time ? g_date_time_to_unix(time) : G_MAXINT64;
}

typedef struct {
    GBytes *file;
    const ListReading *how;
    ResultList *list;
    json_t *problems, *asks;
    bool surveyed, seen[DATES_MONTH_FIRST + 1]; /* which orders the column's dates prove */
} Reading;

static void survey_date(json_t *row, void *data)
{
    ((Reading *)data)->seen[written_date_order(cell(row, "date", -1))] = true;
}

/* A column that proves both orders, or neither, settles nothing. */
static DateOrder order_of_column(Reading *reading)
{
    if (!reading->surveyed)
        csv_each(reading->file, COLUMNS, survey_date, reading, NULL, NULL);
    reading->surveyed = true;
    if (reading->seen[DATES_DAY_FIRST] != reading->seen[DATES_MONTH_FIRST])
        reading->list->settled =
            reading->seen[DATES_DAY_FIRST] ? DATES_DAY_FIRST : DATES_MONTH_FIRST;
    return reading->list->settled;
}

static bool read_date(Reading *reading, const char *text, GDate *day, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (written_date_read(text, reading->how->dates, day, &refusal))
        return true;
    if (refusal_is(refusal, "import.ambiguous_date")) {
        if (order_of_column(reading))
            return written_date_read(text, reading->list->settled, day, error);
        if (!json_object_get(reading->asks, "date"))
            json_object_set_new(reading->asks, "date", json_string(text));
    }
    g_propagate_error(error, g_steal_pointer(&refusal));
    return false;
}

static bool read_day(Reading *reading, const json_t *row, ListedResult *result, GError **error)
{
    const ListReading *how = reading->how;
    GDate day = {0};
    if (!read_date(reading, cell(row, "date", -1), &day, error))
        return false;
    result->day = g_date_get_julian(&day);
    result->day_start = start_of(&day, how->zone);
    if (result->day_start > how->now)
        return refuse(error, REFUSED_BY_RULES, "import.future", "{s:s}", "date",
                      cell(row, "date", -1));
    g_date_add_days(&day, 1);
    result->day_end = start_of(&day, how->zone) - 1;
    result->ended = MIN(result->day_start + 12 * HOUR, how->now);
    return true;
}

static bool read_players(const json_t *row, ListedResult *result, GError **error)
{
    for (int i = 0; i < STORED_SEATS; i++) {
        const char *name = cell(row, "player", i);
        if (*name ? result->seats < i : i < 2 || *cell(row, "score", i))
            return refuse(error, REFUSED_UNREADABLE, "import.no_player", "{s:i}", "number",
                          *name ? result->seats + 1 : i + 1);
        for (int j = 0; *name && j < i; j++)
            if (same_text(name, result->players[j]))
                return refuse(error, REFUSED_BY_RULES, "game.player_twice", NULL);
        if (*name)
            result->players[result->seats++] = name;
    }
    return true;
}

/* A spreadsheet may have shown it as 245.00 or 245,0; 1.000 would be anyone's guess. */
static bool read_score(const char *text, int *score, GError **error)
{
    /* Not \d, which takes the digits of every script, though only these are read. */
    *score = (int)g_ascii_strtoll(text, NULL, 10);
    return g_regex_match_simple("^ *\\+?[0-9]{1,4}([.,]00?)? *$", text, 0, 0) ||
           refuse(error, REFUSED_UNREADABLE, "import.bad_score", "{s:s, s:i}", "score", text,
                  "most", HIGHEST_SCORE);
}

static bool is_draw(const char *text)
{
    return lexicon_spells("cell/draw", text, NULL) ||
           g_regex_match_simple("^(½|1/2|0[.,]5) ?[-–] ?(½|1/2|0[.,]5)$", text, 0, 0);
}

/* "245-230", or who won as in chess: "1-0". */
static bool read_result_cell(const char *text, ListedResult *result, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("[-–—:]", text, 0, 0);
    if ((int)g_strv_length(parts) != result->seats)
        return refuse(error, REFUSED_UNREADABLE, "import.bad_result", "{s:s}", "result", text);
    int sum = 0;
    for (int i = 0; i < result->seats; i++) {
        if (!read_score(parts[i], &result->scores[i], error))
            return false;
        sum += result->scores[i];
    }
    result->no_scores = sum == 1;
    for (int i = 0; result->no_scores && i < result->seats; i++)
        result->places[i] = 2 - result->scores[i];
    return true;
}

/* A result entered at a table may have a score below zero, and an export must come back in. */
static bool read_score_cell(const char *text, int *score, GError **error)
{
    bool negative = text[0] == '-' && g_ascii_isdigit(text[1]);
    if (!read_score(text + negative, score, error))
        return false;
    *score = negative ? -*score : *score;
    return true;
}

static bool read_scores(const json_t *row, ListedResult *result, GError **error)
{
    result->no_scores = true;
    for (int i = 0; i < result->seats; i++)
        result->no_scores &= !*cell(row, "score", i);
    for (int i = 0; !result->no_scores && i < result->seats; i++)
        if (!read_score_cell(cell(row, "score", i), &result->scores[i], error))
            return false;
    const char *text = cell(row, "result", -1);
    return !result->no_scores || !*text || is_draw(text) || read_result_cell(text, result, error);
}

/* The winner comes first, whatever the scores say; without one, all share first place. */
static void place_behind(ListedResult *result, const char *winner)
{
    for (int i = 0; i < result->seats; i++) {
        result->places[i] = 1;
        for (int j = 0; winner && j < result->seats && !same_text(winner, result->players[i]); j++)
            result->places[i] +=
                same_text(winner, result->players[j]) || result->scores[j] > result->scores[i];
    }
}

static bool read_winner(const json_t *row, ListedResult *result, GError **error)
{
    const char *winner = cell(row, "winner", -1), *text = cell(row, "result", -1);
    bool named = false, draw = is_draw(winner) || is_draw(text);
    for (int i = 0; i < result->seats; i++)
        named |= same_text(winner, result->players[i]);
    result->is_void = !named && lexicon_spells("cell/void", winner, NULL);
    if (*winner && !named && !draw && !result->is_void)
        return refuse(error, REFUSED_UNREADABLE, "import.bad_winner", "{s:s}", "winner", winner);
    if (named || draw)
        place_behind(result, named ? winner : NULL);
    return !result->no_scores || result->places[0] || result->is_void ||
           refuse(error, REFUSED_UNREADABLE, "import.no_outcome", NULL);
}

bool result_list_says_bye(const char *name)
{
    g_autofree char *plain = name_plain(name);
    return *plain && lexicon_spells("cell/bye", plain, NULL);
}

static bool is_bye(const ListReading *how, const char *name)
{
    if (!*name || !result_list_says_bye(name))
        return false;
    g_autofree char *plain = name_plain(name);
    return !json_object_get(how->not_byes, plain);
}

static void move_cell(json_t *row, const char *name, int from, int to)
{
    g_autofree char *key = g_strdup_printf("%s%d", name, to + 1);
    json_object_set_new(row, key, json_string(cell(row, name, from)));
}

/* Takes the seats of byes out of the row, and says whether that leaves no game. */
static bool drop_byes(const ListReading *how, json_t *row)
{
    bool any = is_bye(how, cell(row, "result", -1)) || is_bye(how, cell(row, "winner", -1));
    int players = 0;
    for (int seat = STORED_SEATS - 1; seat >= 0; seat--) {
        if (!is_bye(how, cell(row, "player", seat))) {
            players += *cell(row, "player", seat) != '\0';
            continue;
        }
        any = true;
        for (int next = seat; next < STORED_SEATS; next++) {
            move_cell(row, "player", next + 1, next);
            move_cell(row, "score", next + 1, next);
        }
    }
    return any && players < 2;
}

static void keep_result(ResultList *list, ListedResult result)
{
    for (int i = 0; i < result.seats; i++)
        result.players[i] = g_string_chunk_insert_const(list->names, result.players[i]);
    g_array_append_val(list->results, result);
}

static void take_row(json_t *row, void *data)
{
    Reading *reading = data;
    ListedResult result = {.line = (int)field_int(row, "line")};
    g_autoptr(GError) problem = NULL;
    if (json_object_get(row, "problem"))
        csv_problem(reading->problems, row, json_incref(json_object_get(row, "problem")));
    else if (drop_byes(reading->how, row))
        reading->list->byes++;
    else if (read_day(reading, row, &result, &problem) && read_players(row, &result, &problem) &&
             read_game(row, reading->how, &result, &problem) &&
             read_scores(row, &result, &problem) && read_winner(row, &result, &problem))
        keep_result(reading->list, result);
    else
        csv_problem(reading->problems, row, json_incref(refusal_phrase(problem)));
    if (problem && refusal_is(problem, "import.no_game"))
        json_object_set_new(reading->asks, "game", json_true());
}

ResultList *result_list_read(GBytes *file, const ListReading *how, GError **error)
{
    g_autoptr(ResultList) list = g_new(ResultList, 1);
    *list = (ResultList){g_array_new(false, false, sizeof(ListedResult)), g_string_chunk_new(4096),
                         .unread = json_array()};
    json_auto_t *problems = json_array(), *asks = json_object();
    if (!csv_each(file, COLUMNS, take_row, &(Reading){file, how, list, problems, asks},
                  list->unread, error))
        return NULL;
    if (csv_check(problems, error))
        return g_steal_pointer(&list);
    if (error && json_object_size(asks))
        json_object_set(refusal_phrase(*error), "asks", asks);
    return NULL;
}

void result_list_free(ResultList *list)
{
    g_array_unref(list->results);
    g_string_chunk_free(list->names);
    json_decref(list->unread);
    g_free(list);
}

GString *result_list_new(void)
{
    GString *csv = g_string_new(CSV_BOM);
    json_auto_t *cells = json_pack("[s, s]", "date", "game");
    for (int seat = 1; seat <= STORED_SEATS; seat++) {
        json_array_append_new(cells, json_sprintf("player %d", seat));
        json_array_append_new(cells, json_sprintf("score %d", seat));
    }
    json_array_append_new(cells, json_string("winner"));
    json_array_append_new(cells, json_string("variant"));
    csv_append_row(csv, cells);
    return csv;
}

/* A first place that some share is left to the scores. */
static const char *winner_cell(const json_t *summary)
{
    const json_t *winners = json_object_get(summary, "winners");
    size_t count = json_array_size(winners);
    if (count == json_array_size(json_object_get(summary, "seats")))
        return "draw";
    return count == 0 ? "void" : count == 1 ? json_string_value(json_array_get(winners, 0)) : "";
}

/* All that a result keeps of its variant is whether it was for learning. */
static const char *variant_cell(const json_t *summary)
{
    const GameKind *kind = game_kind_find(field_text(summary, "kind"), NULL);
    bool learning = kind && unrated_named(field_text(summary, "unrated")) == UNRATED_LEARNING;
    const char *variant = learning ? variant_for_learning(kind) : NULL;
    return variant ? variant : "";
}

void result_list_append(GString *csv, const json_t *summary, GTimeZone *zone)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(field_int(summary, "ended"));
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    g_autofree char *day = g_date_time_format(local, "%F");
    json_auto_t *cells = json_pack("[s, s]", day, field_text(summary, "kind"));
    for (size_t i = 0; i < STORED_SEATS; i++) {
        const json_t *seat = json_array_get(json_object_get(summary, "seats"), i);
        json_t *score = json_object_get(seat, "score");
        json_array_append_new(cells, json_string(seat ? field_text(seat, "name") : ""));
        json_array_append_new(cells, json_is_integer(score) ? json_incref(score) : json_string(""));
    }
    json_array_append_new(cells, json_string(winner_cell(summary)));
    json_array_append_new(cells, json_string(variant_cell(summary)));
    csv_append_row(csv, cells);
}
