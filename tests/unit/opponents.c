/* Bots as members of a club, and reviews. */
#include <sys/resource.h>

#include "daemon/bots/work.h"
#include "daemon/club/bot.h"
#include "daemon/club/game.h"
#include "daemon/query/replay.h"
#include "daemon/store/review_queue.h"
#include "db/bot.h"
#include "db/sql.h"
#include "tests/support/clocks.h"

#define SEED "seed=0000000000000000000000000000000000000000000000000000000000000007"

static Id start_named(WriteTx *tx, GamePlan *plan, const char *players, GError **error)
{
    g_auto(GStrv) names = g_strsplit(players, " ", -1);
    for (char **name = names; *name; name++)
        if (!(plan->members[plan->seats++] = club_player_named(tx, plan->kind, *name, error)))
            return 0;
    return club_start(tx, plan, error);
}

static Id start(Club *club, const char *kind, const char *options, const char *players)
{
    json_auto_t *chosen = options_parse(options, NULL);
    GamePlan plan = {kind, chosen, .clock = "move=3d"};
    Id id = 0;
    assert_acts(club, ANN, (id = start_named(tx, &plan, players, error)));
    return id;
}

/* Returns the number of steps. */
static int let_bots_work(Club *club)
{
    g_autoptr(BotWork) work = bot_work_new(club);
    int steps = 0;
    while (bot_work_step(work))
        assert_in_range(++steps, 1, 1000);
    return steps;
}

static int turn_of(Club *club, Id id)
{
    g_autoptr(Game) game = test_game(club, id);
    return game->row.turn;
}

static char *moves_of(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_text(tx.db, "SELECT group_concat(move, '; ') FROM event WHERE game = ?", DB_INT(id));
}

static void a_bot_answers_each_move_and_then_rests(void **fixture)
{
    Club *club = *fixture;
    Id id = start(club, "kwantum", "", "ann strong");
    assert_int_equal(let_bots_work(club), 0);
    test_move(club, id);
    assert_int_equal(let_bots_work(club), 1);
    assert_int_equal(turn_of(club, id), 3);
    assert_int_equal(test_mails_owed(club, ANN, "turn"), 2);
    assert_int_equal(test_mails_owed(club, DEE + 1, "turn"), 0);
}

static void games_between_bots_take_turns_and_repeat_with_their_seed(void **fixture)
{
    Club *club = *fixture;
    Id first = start(club, "qwirkle", SEED, "random greedy");
    Id second = start(club, "qwirkle", SEED, "random greedy");
    g_autoptr(BotWork) work = bot_work_new(club);
    for (int i = 0; i < 6; i++)
        assert_true(bot_work_step(work));
    assert_int_equal(turn_of(club, first), 4);
    assert_int_equal(turn_of(club, second), 4);
    let_bots_work(club);
    assert_int_equal(test_ending(club, first), ENDING_PLAYED);
    g_autofree char *moves = moves_of(club, first), *again = moves_of(club, second);
    assert_string_equal(moves, again);
}

static void a_bot_never_runs_out_of_time_but_its_opponent_does(void **fixture)
{
    Club *club = *fixture;
    Id id = start(club, "kwantum", "", "greedy ann");
    test_wait(club, 30 * DAY);
    assert_int_equal(let_bots_work(club), 1);
    assert_int_equal(turn_of(club, id), 2);
    assert_times_out_after(club, id, TEST_EPOCH + 33 * DAY);
}

static bool offer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, id, error);
    return game && club_agree(tx, game, error);
}

static void a_bot_agrees_to_count_when_it_is_level(void **fixture)
{
    Club *club = *fixture;
    Id games[] = {start(club, "kwantum", "", "ann greedy"),
                  start(club, "kwantum", "", "greedy ann")};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        assert_acts(club, ANN, offer(tx, games[i], error));
    let_bots_work(club);
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++)
        assert_int_equal(test_ending(club, games[i]), ENDING_AGREED);
}

static int lead_of_first(Club *club, Id id)
{
    g_autoptr(Game) game = test_game(club, id);
    assert_int_equal(game->row.ending, ENDING_NONE);
    return game->row.seat[0].score - game->row.seat[1].score;
}

static void a_bot_that_is_behind_plays_on(void **fixture)
{
    Club *club = *fixture;
    Id id = start(club, "kwantum", SEED, "ann random");
    for (test_move(club, id); lead_of_first(club, id) <= 0; test_move(club, id))
        let_bots_work(club);
    int turn = turn_of(club, id);
    assert_acts(club, ANN, offer(tx, id, error));
    let_bots_work(club);
    assert_int_equal(test_ending(club, id), ENDING_NONE);
    assert_true(turn_of(club, id) > turn);
}

static Id start_with_greedy_on_turn(Club *club, const char *players)
{
    Id id = start(club, "qwirkle", SEED, players);
    for (;;) {
        g_autoptr(Game) game = test_game(club, id);
        if (game->row.seat[game->row.on_turn - 1].bot)
            return id;
        test_move(club, id);
    }
}

static void a_move_that_was_overtaken_is_thought_about_again(void **fixture)
{
    Club *club = *fixture;
    Id id = start_with_greedy_on_turn(club, "ann bob greedy");
    int turn = turn_of(club, id);
    g_auto(BotTurn) thought = {0};
    assert_true(bot_turn_think(club, &thought));
    test_resign(club, id, BOB);
    assert_true(bot_turn_play(club, &thought));
    assert_int_equal(turn_of(club, id), turn);
    assert_int_equal(let_bots_work(club), 1);
    assert_int_equal(turn_of(club, id), turn + 1);
}

static void a_game_that_ends_while_the_bot_thinks_is_left_alone(void **fixture)
{
    Club *club = *fixture;
    Id id = start_with_greedy_on_turn(club, "ann greedy");
    g_auto(BotTurn) thought = {0};
    assert_true(bot_turn_think(club, &thought));
    test_resign(club, id, ANN);
    assert_true(bot_turn_play(club, &thought));
    assert_int_equal(test_ending(club, id), ENDING_RESIGNED);
    test_wait(club, DAY);
    assert_int_equal(let_bots_work(club), 0);
}

static void run_sql(Club *club, const char *sql)
{
    assert_acts(club, 0, (db_run_script(tx->db, sql), true));
}

static void a_damaged_game_waits_an_hour_and_holds_up_no_other(void **fixture)
{
    Club *club = *fixture;
    Id damaged = start(club, "kwantum", "", "greedy ann");
    Id sound = start(club, "kwantum", "", "greedy bob");
    run_sql(club, "INSERT INTO event VALUES (1, 1, 'move', 1, 'nonsense', 0)");
    assert_int_equal(let_bots_work(club), 2);
    assert_int_equal(turn_of(club, sound), 2);
    run_sql(club, "DELETE FROM event WHERE game = 1");
    test_wait(club, HOUR - 1);
    assert_int_equal(let_bots_work(club), 0);
    test_wait(club, 1);
    assert_int_equal(let_bots_work(club), 1);
    assert_int_equal(turn_of(club, damaged), 2);
}

static void a_move_that_cannot_be_stored_is_tried_again_after_a_rest(void **fixture)
{
    Club *club = *fixture;
    Id id = start(club, "kwantum", "", "greedy ann");
    run_sql(club, "CREATE TRIGGER broken BEFORE INSERT ON event"
                  " BEGIN SELECT RAISE(ROLLBACK, 'disk is full'); END");
    g_autoptr(BotWork) work = bot_work_new(club);
    assert_false(bot_work_step(work));
    run_sql(club, "DROP TRIGGER broken");
    assert_false(bot_work_step(work));
    test_wait(club, 5);
    assert_true(bot_work_step(work));
    assert_int_equal(turn_of(club, id), 2);
}

static void note_niceness(void *niceness)
{
    *(int *)niceness = getpriority(PRIO_PROCESS, 0);
}

static void only_the_thinking_has_low_priority(void **fixture)
{
    int before = getpriority(PRIO_PROCESS, 0), thinking = 0;
    think_gently(note_niceness, &thinking);
    assert_int_equal(thinking, MIN(before + THINKING_NICENESS, 19));
    assert_int_equal(getpriority(PRIO_PROCESS, 0), before);
}

static bool review_is_ready(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, BOB);
    g_autoptr(GameView) game_view = game_view_load(&tx, id, NULL);
    json_auto_t *review = game_view_review(game_view, NULL);
    assert_non_null(review);
    return field_flag(review, "ready");
}

static void a_game_is_reviewed_once_when_asked_and_after_the_bots_moves(void **fixture)
{
    Club *club = *fixture;
    Id over = test_start(club, "qwirkle", SEED, ANN, BOB);
    for (int i = 0; i < 3; i++)
        test_move(club, over);
    test_resign(club, over, ANN);
    assert_int_equal(let_bots_work(club), 0);
    assert_false(review_is_ready(club, over));
    assert_false(review_is_ready(club, over));

    g_autoptr(BotWork) work = bot_work_new(club);
    assert_true(bot_work_step(work));
    Id running = start(club, "kwantum", "", "greedy ann");
    assert_true(bot_work_step(work));
    assert_int_equal(turn_of(club, running), 2);
    while (bot_work_step(work))
        continue;
    assert_true(review_is_ready(club, over));
    assert_int_equal(review_queue_first(club->reviews), 0);
}

static void the_queue_of_reviews_is_bounded(void **fixture)
{
    ReviewQueue *queue = ((Club *)*fixture)->reviews;
    assert_true(review_queue_add(queue, 7, 2));
    assert_false(review_queue_add(queue, 7, 2));
    assert_true(review_queue_add(queue, 8, 2));
    assert_false(review_queue_add(queue, 9, 2));
    review_queue_done(queue);
    assert_int_equal(review_queue_first(queue), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(a_bot_answers_each_move_and_then_rests),
        club_test(games_between_bots_take_turns_and_repeat_with_their_seed),
        club_test(a_bot_never_runs_out_of_time_but_its_opponent_does),
        club_test(a_bot_agrees_to_count_when_it_is_level),
        club_test(a_bot_that_is_behind_plays_on),
        club_test(a_move_that_was_overtaken_is_thought_about_again),
        club_test(a_game_that_ends_while_the_bot_thinks_is_left_alone),
        club_test(a_damaged_game_waits_an_hour_and_holds_up_no_other),
        club_test(a_move_that_cannot_be_stored_is_tried_again_after_a_rest),
        club_test(only_the_thinking_has_low_priority),
        club_test(a_game_is_reviewed_once_when_asked_and_after_the_bots_moves),
        club_test(the_queue_of_reviews_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
