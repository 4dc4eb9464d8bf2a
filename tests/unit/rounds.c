/* Tournaments that go round by round, by post and at tables, through the real actions. */
#include "daemon/club/board.h"
#include "daemon/club/contest.h"
#include "daemon/club/member.h"
#include "daemon/club/other_game.h"
#include "daemon/club/result.h"
#include "daemon/club/round.h"
#include "daemon/club/ruling.h"
#include "daemon/club/tournament.h"
#include "daemon/model/tournament.h"
#include "daemon/transfer/inspection.h"
#include "engine/rng.h"
#include "tests/support/club.h"

enum { CUP = 1 };

static bool add_members(WriteTx *tx, int up_to, GError **error)
{
    for (int id = DEE + 1; id <= up_to; id++) {
        g_autofree char *name = g_strdup_printf("p%d", id);
        if (!club_member_add(tx, &(Member){.name = name, .email = "p@club.test"}, error))
            return false;
    }
    return true;
}

static bool hold(WriteTx *tx, TournamentPlan plan, int players, GError **error)
{
    plan.name = "Cup";
    plan.plan.kind = plan.plan.kind ? plan.plan.kind : "qwirkle";
    Id id = club_tournament_create(tx, &plan, error);
    for (Id member = 1; id && member <= players; member++)
        if (!club_tournament_enter(tx, id, member, error))
            return false;
    return id && club_tournament_start(tx, id, error);
}

/* Members 1 to `players` take part. With equal ratings, each one's seed is their id. */
static void start_cup(Club *club, TournamentPlan plan, int players)
{
    assert_acts(club, ANN, add_members(tx, players, error) && hold(tx, plan, players, error));
}

static GArray *boards_of(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_boards(tx.db, id, 1);
}

static Tournament *tournament_of(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_tournament(tx.db, id);
}

/* The member's latest. */
static Board board_of(Club *club, Id member)
{
    g_autoptr(GArray) boards = boards_of(club, CUP);
    Board found = {0};
    EACH_OF(Board, board, boards)
        found = board_has(board, member) ? *board : found;
    return found;
}

/* The last round, with the outcome of each board that is neither waiting nor played. */
static void assert_round(Club *club, int round, const char *expected)
{
    g_autoptr(GArray) boards = boards_of(club, CUP);
    assert_int_equal(boards->len ? g_array_index(boards, Board, boards->len - 1).round : 0, round);
    g_autoptr(GString) text = g_string_new(NULL);
    EACH_OF(Board, board, boards) {
        if (board->round != round)
            continue;
        g_string_append_printf(text, text->len ? ", %d" : "%d", (int)board->member[0]);
        if (board->member[1])
            g_string_append_printf(text, "-%d", (int)board->member[1]);
        if (board_outcome(board) > OUTCOME_WAITING)
            g_string_append_printf(text, " %s", OUTCOME_NAMES[board_outcome(board)]);
    }
    assert_string_equal(text->str, expected);
}

static void assert_sound(Club *club)
{
    g_auto(Inspection) inspection = inspect_club(club);
    if (inspection.problems->len)
        fail_msg("%s", (char *)inspection.problems->pdata[0]);
}

static void assert_won_by(Club *club, Id member)
{
    g_autoptr(Tournament) cup = tournament_of(club, CUP);
    assert_int_equal(cup->status, TOURNAMENT_FINISHED);
    assert_int_equal(cup->winners->len, 1);
    assert_int_equal(g_array_index(cup->winners, Id, 0), member);
    assert_sound(club);
}

static void resign(Club *club, Id member)
{
    test_resign(club, board_of(club, member).game, member);
}

static void award(Club *club, Id game, unsigned winners)
{
    assert_acts(club, ANN, club_award_game(tx, game, winners, "as agreed", error));
}

/* The organiser enters it for the member's latest board. */
static void enter(Club *club, Id member, BoardResult result)
{
    Id board = board_of(club, member).id;
    assert_acts(club, ANN, club_board_enter(tx, board, &result, error));
}

static void win(Club *club, Id member)
{
    enter(club, member,
          (BoardResult){.winner = board_of(club, member).member[0] == member ? 1 : 2});
}

/* `absent` may be 0. */
static bool pair_without(WriteTx *tx, Id absent, GError **error)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Id));
    g_array_append_val(members, absent);
    return club_round_pair(tx, CUP, members, error);
}

static void pair(Club *club, Id absent)
{
    assert_acts(club, ANN, pair_without(tx, absent, error));
}

static void by_post_a_round_starts_when_the_one_before_has_ended(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "swiss"}, 5);
    resign(club, CAS);
    assert_round(club, 1, "1-3, 4-2, 5 bye");
    resign(club, DEE);
    assert_round(club, 2, "2-1, 3-5, 4 bye");
    assert_act_refused(club, ANN, pair_without(tx, 0, error), "round.by_post");
    resign(club, ANN);
    resign(club, 5);
    assert_won_by(club, BOB);
    assert_int_equal(test_mails_owed(club, 5, "tournament-end"), 1);
}

static void seeds_follow_the_ratings(void **fixture)
{
    Club *club = *fixture;
    Result upset = {.origin = ORIGIN_TABLE,
                    .kind = "qwirkle",
                    .ended = TEST_EPOCH,
                    .seats = 2,
                    .seat = {{DEE, 100}, {ANN, 50}}};
    assert_acts(club, ANN, club_result_add(tx, &upset, RATE_NOW, error));
    start_cup(club, (TournamentPlan){.format = "knockout"}, 4);
    assert_round(club, 1, "4-1, 2-3");
}

static void a_swiss_correction_changes_the_points_and_leaves_the_pairings(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "swiss"}, 4);
    resign(club, CAS);
    resign(club, DEE);
    award(club, 2, WINNER(1));
    assert_round(club, 2, "2-1, 3-4");
    resign(club, ANN);
    resign(club, CAS);
    assert_won_by(club, DEE);
    award(club, 2, WINNER(2));
    assert_won_by(club, BOB);
    assert_int_equal(test_mails_owed(club, CAS, "tournament-end"), 2);
}

static void swiss_goes_on_without_one_who_withdrew_and_ends_when_all_have_met(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "swiss", .rounds = 9}, 4);
    resign(club, DEE);
    assert_acts(club, CAS, club_tournament_withdraw(tx, CUP, CAS, error));
    assert_round(club, 2, "2-1, 4 bye");
    resign(club, BOB);
    resign(club, DEE);
    assert_round(club, 3, "1-4, 2 bye");
    assert_won_by(club, ANN);
}

static void a_knockout_replays_a_draw_at_once_and_that_replay_stands(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "knockout"}, 4);
    award(club, 1, WINNER(1) | WINNER(2));
    award(club, 1, WINNER(1));
    assert_round(club, 1, "1-4, 2-3, 4-1");
    resign(club, ANN);
    resign(club, CAS);
    award(club, 2, WINNER(2));
    assert_round(club, 2, "2-4");
    resign(club, DEE);
    assert_won_by(club, BOB);
    award(club, 4, WINNER(2));
    assert_won_by(club, DEE);
    award(club, 4, WINNER(1) | WINNER(2));
    assert_won_by(club, BOB);
}

static void who_withdraws_from_a_knockout_between_games_forfeits_the_next(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "knockout"}, 3);
    assert_acts(club, ANN, club_tournament_withdraw(tx, CUP, ANN, error));
    resign(club, BOB);
    assert_round(club, 2, "1-3 forfeit");
    assert_won_by(club, CAS);
}

static void of_two_opponents_who_withdraw_together_neither_wins_a_knockout(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "knockout"}, 4);
    g_autoptr(GArray) both = g_array_new(false, false, sizeof(Id));
    g_array_append_vals(both, ((Id[]){ANN, DEE}), 2);
    assert_acts(club, ANN, club_tournament_withdraw_all(tx, CUP, both, error));
    assert_round(club, 1, "1-4 void, 2-3, 4-1 double_forfeit");
    resign(club, BOB);
    assert_round(club, 2, "1-3 forfeit");
    assert_won_by(club, CAS);
}

static void calling_it_off_starts_no_further_round(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "knockout"}, 4);
    assert_acts(club, ANN, club_tournament_cancel(tx, CUP, error));
    assert_round(club, 1, "1-4 void, 2-3 void");
}

static void a_season_takes_absences_and_newcomers_until_it_is_ended(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "keizer", .at_tables = true}, 3);
    assert_act_refused(club, ANN, club_tournament_end(tx, CUP, error), "tournament.no_round");
    assert_act_refused(club, BOB, pair_without(tx, 0, error), "club.organisers_only");
    pair(club, CAS);
    assert_round(club, 1, "1-2, 3 absent");
    assert_act_refused(club, ANN, pair_without(tx, 0, error), "round.unfinished");
    assert_act_refused(club, ANN, club_tournament_end(tx, CUP, error), "round.unfinished");
    win(club, BOB);
    assert_acts(club, DEE, club_tournament_enter(tx, CUP, DEE, error));
    pair(club, 0);
    assert_round(club, 2, "2-3, 4-1");
    assert_acts(club, DEE, club_tournament_withdraw(tx, CUP, DEE, error));
    assert_round(club, 2, "2-3, 4-1 forfeit");
    assert_act_refused(club, DEE, club_tournament_enter(tx, CUP, DEE, error),
                       "tournament.has_withdrawn");
    win(club, BOB);
    assert_acts(club, ANN, club_tournament_end(tx, CUP, error));
    assert_won_by(club, BOB);
}

static void a_round_without_results_can_be_paired_again(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "swiss", .at_tables = true}, 4);
    pair(club, DEE);
    assert_round(club, 1, "1-2, 3 bye, 4 absent");
    assert_acts(club, ANN, club_round_undo(tx, CUP, error));
    pair(club, 0);
    assert_round(club, 1, "1-3, 4-2");
    win(club, DEE);
    assert_act_refused(club, ANN, club_round_undo(tx, CUP, error), "round.has_results");
    assert_round(club, 1, "1-3, 4-2");
}

static void a_table_result_is_rated_and_an_organiser_corrects_it(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "swiss", .at_tables = true}, 2);
    pair(club, 0);
    Id id = board_of(club, BOB).id;
    BoardResult right = {0, true, {180, 210}}, wrong = {0, true, {210, 180}};
    assert_act_refused(club, CAS, club_board_enter(tx, id, &wrong, error), "club.organisers_only");
    assert_acts(club, BOB, club_board_enter(tx, id, &wrong, error));
    assert_won_by(club, ANN);
    enter(club, BOB, right);
    assert_won_by(club, BOB);
    assert_int_equal(board_of(club, BOB).score[1], 210);
    enter(club, BOB, (BoardResult){FORFEIT_SECOND});
    assert_won_by(club, ANN);
    assert_int_equal(board_of(club, BOB).ending, ENDING_VOID);
    Id result = board_of(club, BOB).result;
    assert_acts(club, ANN, club_award_result(tx, result, WINNER(2), "it was played", error));
    assert_won_by(club, BOB);
}

static void at_a_table_a_corrected_draw_needs_no_replay(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.format = "knockout", .at_tables = true}, 4);
    pair(club, CAS);
    Id id = board_of(club, DEE).id;
    enter(club, DEE, (BoardResult){0});
    assert_round(club, 1, "1-4, 2-3 forfeit, 4-1");
    assert_acts(club, ANN, club_board_enter(tx, id, &(BoardResult){.winner = 2}, error));
    assert_round(club, 1, "1-4, 2-3 forfeit");
    assert_act_refused(club, ANN, club_tournament_end(tx, CUP, error), "tournament.ends_by_itself");
    pair(club, 0);
    assert_round(club, 2, "2-4");
    win(club, DEE);
    assert_won_by(club, DEE);
}

static void a_round_robin_at_tables_goes_round_by_round(void **fixture)
{
    Club *club = *fixture;
    start_cup(club, (TournamentPlan){.at_tables = true}, 3);
    pair(club, 0);
    assert_round(club, 1, "2-3, 1 bye");
    win(club, CAS);
    pair(club, BOB);
    assert_round(club, 2, "1-2 forfeit, 3 bye");
    pair(club, 0);
    win(club, CAS);
    assert_won_by(club, CAS);
}

static void a_game_without_a_referee_is_played_only_at_tables(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, club_other_game_add(tx, "Chess", error));
    TournamentPlan plan = {.plan = {"chess"}, .format = "knockout"};
    assert_act_refused(club, ANN, hold(tx, plan, 2, error), "tournament.no_referee");
    plan.at_tables = true;
    start_cup(club, plan, 2);
    pair(club, 0);
    win(club, BOB);
    assert_won_by(club, BOB);
}

static bool settle(WriteTx *tx, const Board *board, Rng *rng, GError **error)
{
    int luck = rng_below(rng, 20), winner = rng_below(rng, 3);
    if (luck == 0)
        return club_tournament_withdraw(tx, board->tournament, board->member[winner % 2], error);
    if (!board->game)
        return club_board_enter(tx, board->id,
                                &(BoardResult){luck < 4 ? luck : 0, .winner = winner}, error);
    return luck < 3 ? club_void_game(tx, board->game, "by chance", error)
                    : club_award_game(tx, board->game, (unsigned)winner + 1, "by chance", error);
}

/* Settles a waiting board, or pairs the next round. Now and then it corrects an earlier board. */
static bool take_step(WriteTx *tx, Id id, Rng *rng, GError **error)
{
    g_autoptr(GArray) boards = db_boards(tx->db, id, 1);
    EACH_OF(Board, board, boards) {
        OutcomeKind kind = board_outcome(board);
        if (kind == OUTCOME_WAITING || (kind == OUTCOME_PLAYED && rng_below(rng, 60) == 0))
            return settle(tx, board, rng, error);
    }
    return club_round_pair(tx, id, NULL, error);
}

static bool play_out(WriteTx *tx, Id id, Rng *rng, GError **error)
{
    for (int step = 0; step < 500; step++) {
        g_autoptr(Tournament) tournament = db_tournament(tx->db, id);
        if (tournament->status == TOURNAMENT_FINISHED)
            return true;
        if (!take_step(tx, id, rng, error))
            return false;
    }
    return false;
}

static void every_format_reaches_its_end_through_withdrawals_and_corrections(void **fixture)
{
    Club *club = *fixture;
    assert_acts(club, ANN, add_members(tx, 11, error));
    Rng rng = {19};
    for (int i = 0; i < 8 * FORMAT_COUNT; i++) {
        TournamentPlan plan = {.format = TOURNAMENT_FORMATS[i % FORMAT_COUNT].name,
                               .rounds = 4,
                               .at_tables = i / FORMAT_COUNT % 2};
        int players = 4 + rng_below(&rng, i % FORMAT_COUNT ? 8 : 3);
        assert_acts(club, ANN, hold(tx, plan, players, error) && play_out(tx, i + 1, &rng, error));
        g_autoptr(GArray) boards = boards_of(club, i + 1);
        EACH_OF(Board, board, boards)
            assert_int_not_equal(board_outcome(board), OUTCOME_WAITING);
    }
    assert_sound(club);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(by_post_a_round_starts_when_the_one_before_has_ended),
        club_test(seeds_follow_the_ratings),
        club_test(a_swiss_correction_changes_the_points_and_leaves_the_pairings),
        club_test(swiss_goes_on_without_one_who_withdrew_and_ends_when_all_have_met),
        club_test(a_knockout_replays_a_draw_at_once_and_that_replay_stands),
        club_test(who_withdraws_from_a_knockout_between_games_forfeits_the_next),
        club_test(of_two_opponents_who_withdraw_together_neither_wins_a_knockout),
        club_test(calling_it_off_starts_no_further_round),
        club_test(a_season_takes_absences_and_newcomers_until_it_is_ended),
        club_test(a_round_without_results_can_be_paired_again),
        club_test(a_table_result_is_rated_and_an_organiser_corrects_it),
        club_test(at_a_table_a_corrected_draw_needs_no_replay),
        club_test(a_round_robin_at_tables_goes_round_by_round),
        club_test(a_game_without_a_referee_is_played_only_at_tables),
        club_test(every_format_reaches_its_end_through_withdrawals_and_corrections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
