/* What holds for the bots of every game, and for selfplay. */
#include "engine/bots/bot.h"

#include <string.h>

#include "engine/bots/selfplay.h"
#include "tests/support/playout.h"
#include "tests/support/test.h"

enum { SMALL_BUDGET = 300 };

static bool has_a_choice(const Moment *moment)
{
    return moment->listed && moment->status.on_turn;
}

static Move choice_of(const Moment *moment, const char *name, const View *view, long budget)
{
    return bot_find(moment->kind, name, NULL)->choose(view, &(Rng){7}, budget);
}

static Play *after_move(const Moment *moment, Move move)
{
    Play *play = play_copy(moment->play);
    assert_true(play_apply(play, &(Event){EVENT_MOVE, moment->status.on_turn, move}, NULL));
    return play;
}

static void check_legal(const Moment *moment)
{
    for (const Bot *bot = moment->kind->bots; has_a_choice(moment) && bot->name; bot++) {
        play_free(after_move(moment, choice_of(moment, bot->name, moment->view, 1)));
        play_free(after_move(moment, choice_of(moment, bot->name, moment->view, SMALL_BUDGET)));
    }
}

static void every_bot_moves_legally_under_any_options_and_budget(void **fixture)
{
    playout_each(16, 12, check_legal);
}

/* The same position with other hands, another bag and other draws to come. */
static View *view_of_another_world(const Moment *moment)
{
    g_autofree State *state = g_malloc0(moment->kind->state_size);
    moment->kind->sample(moment->view, moment->rng, state);
    return play_view(&(Play){moment->kind, state}, moment->status.on_turn);
}

static void check_blind(const Moment *moment)
{
    if (!has_a_choice(moment))
        return;
    g_autofree View *other = view_of_another_world(moment);
    assert_memory_equal(other, moment->view, moment->kind->view_size);
    for (const Bot *bot = moment->kind->bots; bot->name; bot++) {
        Move here = choice_of(moment, bot->name, moment->view, SMALL_BUDGET);
        Move there = choice_of(moment, bot->name, other, SMALL_BUDGET);
        assert_memory_equal(&here, &there, sizeof here);
    }
}

static void what_a_seat_cannot_see_changes_neither_its_view_nor_its_bots_move(void **fixture)
{
    playout_each(6, 15, check_blind);
}

static int lead_after(const Moment *moment, Move move)
{
    g_autoptr(Play) play = after_move(moment, move);
    Status status = play_status(play);
    int lead = 2 * status.score[moment->status.on_turn - 1];
    for (int i = 0; i < status.seats; i++)
        lead -= status.score[i];
    return lead;
}

static void check_greedy(const Moment *moment)
{
    if (!has_a_choice(moment))
        return;
    int most = G_MININT;
    for (guint i = 0; i < moment->moves->len; i++) {
        int lead = lead_after(moment, g_array_index(moment->moves, Move, i));
        most = MAX(most, lead);
    }
    assert_int_equal(lead_after(moment, choice_of(moment, "greedy", moment->view, 0)), most);
}

static void no_move_scores_better_at_once_than_greedys(void **fixture)
{
    playout_each(8, 5, check_greedy);
}

static void start_selfplay(Selfplay *selfplay, const GameKind *kind, const char *bots)
{
    g_auto(GStrv) names = g_strsplit(bots, ",", -1);
    g_autofree char *seed = seed_hash("bots");
    g_auto(Setup) setup = {0};
    assert_true(setup_check(&setup, kind, NULL, (int)g_strv_length(names), seed, NULL));
    assert_true(selfplay_init(selfplay, &setup, names, NULL));
    selfplay->budget = SMALL_BUDGET;
}

static Status replay_as_text(const Selfplay *selfplay, int number, const GArray *events)
{
    g_autoptr(Play) play = selfplay_deal(selfplay, number);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        g_autofree char *text = move_text(play->kind, &event->move, MOVE_CANONICAL);
        assert_int_equal(event->seat, play_status(play).on_turn);
        assert_true(play_move(play, text, NULL));
    }
    return play_status(play);
}

static void assert_replays(const Selfplay *selfplay, int number)
{
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(Event));
    Tally tally = {0};
    selfplay_game(selfplay, number, &tally, events);
    Status end = replay_as_text(selfplay, number, events);
    assert_int_equal(end.on_turn, 0);
    assert_int_equal(tally.moves, events->len);
    for (int bot = 0; bot < end.seats; bot++) {
        int seat = (bot + number) % end.seats;
        assert_int_equal(tally.points[bot], end.score[seat]);
        assert_int_equal(tally.wins[bot], end.place[seat] == 1 && !tally.draws);
    }
}

static void selfplays_games_replay_to_the_end_as_ordinary_moves_with_seats_rotating(void **fixture)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        g_auto(Selfplay) selfplay = {0};
        start_selfplay(&selfplay, *kind,
                       (*kind)->max_seats > 2 ? "greedy,random,strong" : "strong,random");
        for (int number = 0; number < 3; number++)
            assert_replays(&selfplay, number);
    }
}

static void strong_outscores_greedy_even_on_a_small_budget(void **fixture)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        g_auto(Selfplay) selfplay = {0};
        start_selfplay(&selfplay, *kind, "strong,greedy");
        selfplay.budget = 2L * SMALL_BUDGET;
        Tally tally = {0};
        for (int number = 0; number < 12; number++)
            selfplay_game(&selfplay, number, &tally, NULL);
        assert_true(tally.wins[0] > tally.wins[1] && tally.points[0] > tally.points[1]);
    }
}

static int advice_given;

static void check_review(const Moment *moment)
{
    if (!moment->status.on_turn)
        return;
    const Move *made = moment_any_move(moment);
    Advice advice = {0}, again = {0};
    if (!bot_review(moment->kind, moment->view, made, &advice))
        return;
    advice_given++;
    assert_true(moment->listed && advice.points > 0);
    assert_memory_not_equal(made, &advice.move, sizeof *made);
    assert_true(moment->kind->check_move(moment->view, &advice.move, NULL));
    assert_true(bot_review(moment->kind, moment->view, made, &again));
    assert_memory_equal(&advice.move, &again.move, sizeof again.move);
    assert_int_equal(advice.points, again.points);
    assert_false(bot_review(moment->kind, moment->view, &advice.move, &again));
}

static void a_review_always_gives_the_same_legal_advice_and_approves_of_it(void **fixture)
{
    playout_each(3, 40, check_review);
    assert_true(advice_given >= 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bot_moves_legally_under_any_options_and_budget),
        cmocka_unit_test(what_a_seat_cannot_see_changes_neither_its_view_nor_its_bots_move),
        cmocka_unit_test(no_move_scores_better_at_once_than_greedys),
        cmocka_unit_test(selfplays_games_replay_to_the_end_as_ordinary_moves_with_seats_rotating),
        cmocka_unit_test(strong_outscores_greedy_even_on_a_small_budget),
        cmocka_unit_test(a_review_always_gives_the_same_legal_advice_and_approves_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
