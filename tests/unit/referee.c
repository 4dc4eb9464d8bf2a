#include "engine/referee.h"

#include "tests/support/test.h"

static char *fixed_seed(void)
{
    return g_strnfill(SEED_DIGITS, '0');
}

static char *explain_by_code(const GError *error)
{
    return g_strdup(error->message);
}

/* A bare "illegal" or "error" stands for any reason. */
static bool is_expected(const char *answer, const char *expected)
{
    bool any_reason = g_str_equal(expected, "illegal") || g_str_equal(expected, "error");
    return any_reason ? g_str_has_prefix(answer, expected) : g_str_equal(answer, expected);
}

static void follow_transcript(const char *path)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    g_auto(Referee) referee = {fixed_seed, explain_by_code};
    int answers = 0;
    for (int i = 0; lines[i]; i++) {
        if (lines[i][0] != '>')
            continue;
        assert_true(lines[i + 1] && g_str_has_prefix(lines[i + 1], "< "));
        g_autofree char *answer = referee_answer(&referee, lines[i] + 1);
        if (!is_expected(answer, lines[i + 1] + 2))
            fail_msg("%s:%d: %s\n%s\nbut got: %s", path, i + 1, lines[i], lines[i + 1], answer);
        answers++;
    }
    assert_true(answers > 0);
}

static void every_transcript_gets_its_answers(void **fixture)
{
    g_autofree char *folder = test_source_path("tests/transcripts");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int followed = 0;
    for (const char *name; (name = g_dir_read_name(files)); followed++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        follow_transcript(path);
    }
    assert_true(followed > 0);
}

/* These cases are other people's, so they are not kept in this tree. */
static void published_qwirkle_cases_get_their_answers(void **fixture)
{
    char *path = test_source_path("../shared/transcripts/qwirkle-public.txt");
    bool present = g_file_test(path, G_FILE_TEST_EXISTS);
    if (present)
        follow_transcript(path);
    g_free(path); /* skip() jumps past cleanups */
    if (!present)
        skip();
}

static bool keep_first(const Move *move, void *kept)
{
    *(Move *)kept = *move;
    return false;
}

static Move choose_first(const View *view, Rng *rng, long budget)
{
    Move move = {0};
    game_kind_find("qwirkle", NULL)->each_move(view, keep_first, &move);
    return move;
}

static void a_bot_names_a_legal_move_and_does_not_play_it(void **fixture)
{
    g_auto(Referee) referee = {fixed_seed, explain_by_code};
    g_free(referee_answer(&referee, "new qwirkle"));
    GameKind with_bot = *referee.play->kind;
    with_bot.bots = (const Bot[]){{"first", choose_first}, {0}};
    referee.play->kind = &with_bot;

    g_autofree char *answer = referee_answer(&referee, "bot first");

    assert_true(g_str_has_prefix(answer, "ok "));
    assert_int_equal(play_status(referee.play).turn, 1);
    assert_true(play_move(referee.play, answer + 3, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_transcript_gets_its_answers),
        cmocka_unit_test(published_qwirkle_cases_get_their_answers),
        cmocka_unit_test(a_bot_names_a_legal_move_and_does_not_play_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
