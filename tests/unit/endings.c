/* The strong bots' searches, against trying every line with the ordinary rules. */
#include "engine/bots/bot.h"
#include "engine/bots/selfplay.h"
#include "engine/kwantum/kwantum.h"
#include "engine/qwirkle/qwirkle.h"
#include "tests/support/test.h"

enum { MOST_POSITIONS = 2500, AMPLE_BUDGET = 100000 };

typedef struct {
    const Play *play;
    int seat, best;
    int *positions, *double_moves;
} Line;

static int lead_after(Line line, const Move *move);

static bool keep_best(const Move *move, void *data)
{
    Line *line = data;
    int lead = lead_after(*line, move);
    bool ours = play_status(line->play).on_turn == line->seat;
    line->best = ours ? MAX(line->best, lead) : MIN(line->best, lead);
    return *line->positions < MOST_POSITIONS;
}

/* The seat's final lead if both play their best. It means nothing once the positions run out. */
static int final_lead(Line line)
{
    Status status = play_status(line.play);
    if (!status.on_turn)
        return status.score[line.seat - 1] - status.score[2 - line.seat];
    g_autofree View *view = play_view(line.play, status.on_turn);
    line.best = status.on_turn == line.seat ? G_MININT : G_MAXINT;
    if (*line.positions < MOST_POSITIONS)
        line.play->kind->each_move(view, keep_best, &line);
    return line.best;
}

static int lead_after(Line line, const Move *move)
{
    g_autoptr(Play) next = play_copy(line.play);
    int mover = play_status(next).on_turn;
    assert_true(play_apply(next, &(Event){EVENT_MOVE, mover, *move}, NULL));
    ++*line.positions;
    *line.double_moves += play_status(next).on_turn == mover;
    line.play = next;
    return final_lead(line);
}

typedef struct {
    int solved, greedy_wrong, with_double_moves;
} Findings;

static int lead_by(const char *bot, Line line)
{
    g_autofree View *view = play_view(line.play, line.seat);
    Move move = bot_find(line.play->kind, bot, NULL)->choose(view, &(Rng){0}, AMPLE_BUDGET);
    *line.positions = 0;
    return lead_after(line, &move);
}

/* False if it is too long to try every line. */
static bool check_ending(const Play *play, Findings *findings)
{
    int positions = 0, double_moves = 0;
    Line line = {play, play_status(play).on_turn, 0, &positions, &double_moves};
    int best = final_lead(line);
    if (positions >= MOST_POSITIONS)
        return false;
    assert_int_equal(lead_by("strong", line), best);
    if (play->kind == &QWIRKLE)
        assert_int_equal(lead_by("master", line), best);
    findings->solved++;
    findings->greedy_wrong += lead_by("greedy", line) < best;
    findings->with_double_moves += double_moves > 0;
    return true;
}

static void check_game(const Selfplay *selfplay, int number, Findings *findings)
{
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(Event));
    selfplay_game(selfplay, number, &(Tally){0}, events);
    for (guint made = events->len; made-- > 0;) {
        g_autoptr(Play) play = selfplay_deal(selfplay, number);
        for (guint i = 0; i < made; i++)
            assert_true(play_apply(play, &g_array_index(events, Event, i), NULL));
        if (!check_ending(play, findings))
            return;
    }
}

static Findings check_games(const GameKind *kind, const char *options, int games)
{
    json_auto_t *given = options_parse(options, NULL);
    g_autofree char *seed = seed_hash("endings");
    g_auto(Setup) setup = {0};
    g_auto(Selfplay) selfplay = {0};
    assert_true(setup_check(&setup, kind, given, 2, seed, NULL));
    assert_true(selfplay_init(&selfplay, &setup, (char *[]){"greedy", "greedy", NULL}, NULL));
    Findings findings = {0};
    for (int number = 0; number < games; number++)
        check_game(&selfplay, number, &findings);
    return findings;
}

static void strong_plays_short_qwirkle_endings_perfectly(void **fixture)
{
    Findings findings = check_games(&QWIRKLE, "", 20);
    assert_true(findings.solved >= 20 && findings.greedy_wrong > 0);
}

static void strong_plays_short_kwantum_endings_perfectly_where_a_seat_moves_twice(void **fixture)
{
    for (int version = 1; version <= KWANTUM.rules_version; version++) {
        g_autofree char *options = g_strdup_printf("field=closed quiet=3 rules=%d", version);
        Findings findings = check_games(&KWANTUM, options, 20);
        assert_true(findings.solved >= 20 && findings.greedy_wrong > 0 &&
                    findings.with_double_moves > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strong_plays_short_qwirkle_endings_perfectly),
        cmocka_unit_test(strong_plays_short_kwantum_endings_perfectly_where_a_seat_moves_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
