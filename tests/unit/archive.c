/* Searching the archive, and reading the dates of old lists. */
#include "daemon/model/archive.h"
#include "daemon/club/game.h"
#include "daemon/club/result.h"
#include "daemon/query/archive.h"
#include "daemon/transfer/inspection.h"
#include "daemon/transfer/written_date.h"
#include "db/connection.h"
#include "db/sql.h"
#include "tests/support/club.h"

enum { RESULTS = 300 };

static Result random_result(Rng *rng)
{
    Result result = {.origin = ORIGIN_IMPORT,
                     .kind = GAME_KINDS[rng_below(rng, 2)]->name,
                     .ended = TEST_EPOCH - (Time)rng_below(rng, 100) * 10 * DAY,
                     .seats = 2};
    int first = rng_below(rng, 4);
    result.seat[0] = (ResultSeat){ANN + first, rng_below(rng, 3)};
    result.seat[1] = (ResultSeat){ANN + (first + 1 + rng_below(rng, 3)) % 4, rng_below(rng, 3)};
    return result;
}

/* Every tenth is then corrected to a win for its second seat. */
static bool add_results(WriteTx *tx, Rng *rng, GError **error)
{
    for (int i = 0; i < RESULTS; i++) {
        Result result = random_result(rng);
        Id id = club_result_add(tx, &result, RATE_LATER, error);
        if (!id || !db_result(tx->db, id, &result) ||
            (i % 10 == 0 &&
             !club_finish_again(tx, &result, NULL, &(Verdict){ENDING_PLAYED, true, {2, 1}}, error)))
            return false;
    }
    return true;
}

static int place_of(const Result *result, Id member)
{
    for (int i = 0; i < result->seats; i++)
        if (result->seat[i].member == member)
            return result->seat[i].place;
    return 0;
}

static bool matches(const Result *result, const Search *search)
{
    bool drawn = result->seat[0].place == result->seat[1].place;
    const char *outcome = drawn ? "drawn" : place_of(result, search->player) == 1 ? "won" : "lost";
    return (!search->player || place_of(result, search->player)) &&
           (!search->opponent || place_of(result, search->opponent)) &&
           (!search->kind || g_str_equal(search->kind, result->kind)) &&
           (!search->outcome || g_str_equal(search->outcome, outcome)) &&
           result->ended >= search->since;
}

static bool collect(ResultOrder order, void *found)
{
    json_array_append_new(found, json_integer(order.result));
    return true;
}

static json_t *by_reading_all(Db *db, const Search *search)
{
    json_t *found = json_array();
    json_auto_t *all = db_rows(db, "SELECT id FROM result ORDER BY ended DESC, id DESC");
    EACH_ITEM(row, all) {
        Result result = {0};
        if (db_result(db, field_int(row, "id"), &result) && matches(&result, search))
            json_array_append_new(found, json_integer(result.id));
    }
    return found;
}

static void a_search_finds_what_reading_everything_finds(void **fixture)
{
    static const char *const OUTCOMES[] = {NULL, "drawn", "won", "lost"};
    Rng rng = {7};
    assert_acts(*fixture, 0, add_results(tx, &rng, error));
    g_auto(ReadTx) tx = read_begin(*fixture, ANN);
    size_t hits = 0;
    for (int round = 0; round < 150; round++) {
        Search search = {rng_below(&rng, 5), rng_below(&rng, 5),
                         rng_below(&rng, 2) ? GAME_KINDS[rng_below(&rng, 2)]->name : NULL,
                         .since = TEST_EPOCH - (Time)rng_below(&rng, 2000) * DAY};
        search.opponent *= search.opponent != search.player;
        search.outcome = OUTCOMES[rng_below(&rng, search.player ? 4 : 2)];
        json_auto_t *found = json_array();
        json_auto_t *expected = by_reading_all(tx.db, &search);
        archive_search(tx.db, &search, collect, found);
        assert_true(json_equal(found, expected));
        hits += json_array_size(found);
    }
    assert_true(hits > 2000);
}

static void assert_scans_no_growing_table(Db *db, const char *sql)
{
    static const char *const SMALL =
        "^SCAN (member|ladder|tournament|other_game|\\(subquery-\\d+\\)|CONSTANT ROW)";
    g_autofree char *explain = g_strconcat("EXPLAIN QUERY PLAN ", sql, NULL);
    json_auto_t *plan = db_rows(db, g_intern_string(explain));
    EACH_ITEM(step, plan) {
        const char *detail = field_text(step, "detail");
        if ((g_str_has_prefix(detail, "SCAN") && !g_regex_match_simple(SMALL, detail, 0, 0)) ||
            strstr(detail, "TEMP B-TREE"))
            fail_msg("%s: %s", detail, sql);
    }
}

static void every_query_of_the_archive_uses_an_index(void **fixture)
{
    assert_acts(*fixture, 0, add_results(tx, &(Rng){1}, error));
    g_autofree char *path = club_path(*fixture, CLUB_DATABASE);
    g_autoptr(Db) db = db_open(path, DB_READ_ONLY, NULL);
    ReadTx tx = {*fixture, db, ANN, TEST_EPOCH};
    json_auto_t *wanted =
        options_parse("player=ann opponent=bob game=qwirkle year=2025 result=won", NULL);
    json_auto_t *page = query_archive(&tx, wanted, ARCHIVE_PAGE, NULL);
    json_decref(query_archive_choices(&tx));
    json_decref(query_club_records(&tx));
    assert_true(json_array_size(json_object_get(page, "results")) > 0);

    g_autoptr(GList) statements = g_hash_table_get_keys(db->statements);
    assert_true(g_list_length(statements) >= 8);
    for (const GList *each = statements; each; each = each->next)
        assert_scans_no_growing_table(db, each->data);
    assert_null(db_failure(db));
}

static void assert_check_finds(Club *club, const char *expected)
{
    g_auto(Inspection) inspection = inspect_club(club);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < inspection.problems->len; i++)
        g_string_append_printf(found, "%s\n", (char *)inspection.problems->pdata[i]);
    assert_string_equal(found->str, expected);
}

static void check_names_the_results_that_are_filed_wrongly(void **fixture)
{
    Club *club = *fixture;
    for (int i = 0; i < 4; i++)
        test_resign(club, test_start(club, "kwantum", "variant=domino", ANN, BOB), BOB);
    assert_check_finds(club, "");
    WriteTx tx = write_begin(club, 0);
    db_run_script(
        tx.db, "DELETE FROM archive_tag WHERE result = 1 AND tag = 'all v domino';"
               "UPDATE archive_tag SET tag = '0 2 won 2' WHERE result = 2 AND tag = '0 2 lost 2';"
               "UPDATE archive_tag SET ended = 1 WHERE result = 3 AND tag = 'all';"
               "INSERT INTO archive_tag VALUES ('all', 1, 9), ('all g qwirkle', 1, 9)");
    assert_true(write_end(&tx, true, NULL));
    assert_check_finds(club, "Result 1 is missing from 1 archive search: “all v domino”.\n"
                             "Result 2 is missing from 1 archive search: “0 2 lost 2”.\n"
                             "Result 2 is misfiled in 1 archive search: “0 2 won 2”.\n"
                             "Result 3 is missing from 1 archive search: “all”.\n"
                             "Result 3 is misfiled in 1 archive search: “all”.\n"
                             "Result 9 is misfiled in 2 archive searches, such as “all”.\n");
}

static void assert_day(const char *text, DateOrder order, const char *expected)
{
    GDate day = {0};
    g_autoptr(GError) error = NULL;
    char written[16] = "";
    if (written_date_read(text, order, &day, &error))
        g_date_strftime(written, sizeof written, "%Y-%m-%d", &day);
    if (!g_str_equal(error ? error->message : written, expected))
        fail_msg("%s gives %s", text, error ? error->message : written);
}

static void dates_are_read_as_people_write_them_and_never_guessed(void **fixture)
{
    const char *same[] = {"2024-03-17",     "2024/3/17 19:02", "2024-03-17T19:02:00Z",
                          "17-3-2024",      "17.03.24",        "3/17/2024 7:02 PM",
                          "zo 17 mrt 2024", "17 maart 2024",   "Sun, March 17th 2024",
                          "17-Mar-24",      "20240317",        "45368"};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        assert_day(same[i], DATES_UNKNOWN, "2024-03-17");
    const char *none[] = {"",     "soon",  "31-02-2024", "17-3",   "March 2024",
                          "2024", "1-2-3", "1969-12-31", "1 2 3 4"};
    for (size_t i = 0; i < G_N_ELEMENTS(none); i++)
        assert_day(none[i], DATES_UNKNOWN, "import.bad_date");
    assert_day("01/02/2024", DATES_UNKNOWN, "import.ambiguous_date");
    assert_day("01/02/2024", DATES_DAY_FIRST, "2024-02-01");
    assert_day("01/02/2024", DATES_MONTH_FIRST, "2024-01-02");
    assert_day("13/02/2024", DATES_MONTH_FIRST, "import.bad_date");
    assert_day("02/02/2024", DATES_UNKNOWN, "2024-02-02");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_search_finds_what_reading_everything_finds),
        club_test(every_query_of_the_archive_uses_an_index),
        club_test(check_names_the_results_that_are_filed_wrongly),
        cmocka_unit_test(dates_are_read_as_people_write_them_and_never_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
