/* Replies over time: how many are answered, and a deadline that passes while a question is open. */
#include "daemon/club/game.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/parsed_reply.h"
#include "daemon/mail/in/reply.h"
#include "daemon/mail/out/draft.h"
#include "db/sql.h"
#include "engine/typed/choice.h"
#include "tests/support/clocks.h"

#include <string.h>

static Mail *newest(Club *club, const char *kind)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    Mail *mail =
        db_mail(tx.db, db_int(tx.db, "SELECT max(id) FROM mail WHERE member = ? AND kind = ?",
                              DB_INT(ANN), DB_TEXT(kind)));
    assert_non_null(mail);
    return mail;
}

static bool newest_says(Club *club, const char *kind, const char *words)
{
    g_autoptr(Mail) mail = newest(club, kind);
    g_auto(ReadTx) tx = read_begin(club, ANN);
    g_autofree char *text = draft_text(&tx, mail, "en");
    return strstr(g_strdelimit(text, "\n", ' '), words);
}

/* Ann answers her newest mail of that kind. */
static const char *reply(Club *club, const char *kind, const char *typed)
{
    g_autoptr(Mail) mail = newest(club, kind);
    g_auto(ReadTx) read = read_begin(club, ANN);
    g_autoptr(GPtrArray) parts = parse_reply_parts(&read, mail, typed);
    read_end(&read, NULL);
    json_auto_t *thread = json_pack("[s]", "reply@member.test");
    const char *outcome = NULL;
    assert_acts(club, ANN, (outcome = reply_act(tx, parts, thread, NULL, NULL)) != NULL);
    return outcome;
}

/* Ann is on turn and can swap. She confirms each move. */
static Id start(Club *club, const char *clock)
{
    Id id = test_start_timed(club, "qwirkle", clock, 2);
    for (int moves = 0; moves < 4; moves++) {
        g_autoptr(Game) game = test_game(club, id);
        if (moves && game->row.seat[game->row.on_turn - 1].member == ANN)
            break;
        test_move(club, id);
    }
    assert_acts(club, ANN, club_mail_choose(tx, "turn", true, true, error));
    return id;
}

static Id ask(Club *club)
{
    Id id = start(club, "bank=7d+1d");
    assert_string_equal(reply(club, "turn", "swap 1"), "previewed");
    return id;
}

static void chatter_does_not_use_up_the_answers_to_attempts(void **fixture)
{
    Club *club = *fixture;
    start(club, "none");
    for (int i = 0; i < 10; i++)
        reply(club, "turn", "I am out of the office and will read your message later");
    assert_int_equal(test_mails_owed(club, ANN, "refused"), 3);
    assert_true(newest_says(club, "refused", "last answer"));
    for (int i = 1; i <= 25; i++) {
        reply(club, "refused", i % 2 ? "1 A10" : "zwap 1");
        assert_int_equal(test_mails_owed(club, ANN, "refused"), 3 + MIN(i, 20));
        assert_int_equal(newest_says(club, "refused", "last answer"), i >= 20);
    }
    assert_true(newest_says(club, "refused", "still counts"));
    assert_string_equal(reply(club, "refused", "swap 1"), "previewed");
    assert_string_equal(reply(club, "preview", "yes"), "played");
}

static void past_the_bound_one_attempt_an_hour_is_answered_and_a_day_renews_it(void **fixture)
{
    Club *club = *fixture;
    start(club, "none");
    static const struct {
        Time wait;
        int answers;
    } STEPS[] = {{0, 20}, {HOUR - 1, 20}, {1, 21}, {DAY, 41}};
    for (size_t step = 0; step < G_N_ELEMENTS(STEPS); step++) {
        test_wait(club, STEPS[step].wait);
        for (int i = 0; i < 22; i++)
            reply(club, "turn", "1 A10");
        assert_int_equal(test_mails_owed(club, ANN, "refused"), STEPS[step].answers);
    }
}

static void an_open_question_gives_one_more_day_once_and_plays_nothing(void **fixture)
{
    Club *club = *fixture;
    Id id = ask(club);
    test_wait(club, 7 * DAY + 1);
    assert_int_equal(test_mails_owed(club, ANN, "reminder"), 2);
    assert_true(newest_says(club, "reminder", "Nothing is played yet"));
    assert_true(newest_says(club, "reminder", "one more day"));
    assert_string_equal(reply(club, "turn", "swap 2"), "previewed");
    assert_times_out_after(club, id, TEST_EPOCH + 8 * DAY);
}

static void yes_to_the_reminder_plays_and_the_day_leaves_the_bank(void **fixture)
{
    Club *club = *fixture;
    Id id = ask(club);
    assert_string_equal(reply(club, "preview", "Lovely weather here"), "refused");
    test_wait(club, 7 * DAY + HOUR);
    assert_string_equal(reply(club, "reminder", "yes"), "played");
    test_move(club, id);
    assert_int_equal(test_deadline(club, id), club->fixed_time + DAY);
    assert_string_equal(reply(club, "turn", "swap 1"), "previewed");
    test_wait(club, DAY + 1);
    assert_times_out_after(club, id, club->fixed_time + DAY - 1);
}

static void a_question_that_got_a_no_gives_no_day(void **fixture)
{
    Club *club = *fixture;
    Id id = ask(club);
    reply(club, "preview", "Lovely weather here");
    reply(club, "preview", "no");
    assert_times_out_after(club, id, TEST_EPOCH + 7 * DAY);
}

static void a_question_from_an_earlier_turn_gives_no_day(void **fixture)
{
    Club *club = *fixture;
    Id id = ask(club);
    test_move(club, id);
    test_move(club, id);
    assert_times_out_after(club, id, TEST_EPOCH + 7 * DAY);
}

static void yes_between_the_deadline_and_the_timer_plays(void **fixture)
{
    Club *club = *fixture;
    ask(club);
    test_wait(club, 7 * DAY);
    test_outage(club, 5);
    assert_string_equal(reply(club, "preview", "yes"), "played");
}

static void a_question_after_the_deadline_gives_no_day(void **fixture)
{
    Club *club = *fixture;
    Id id = start(club, "bank=7d+1d");
    test_wait(club, 7 * DAY);
    test_outage(club, 5);
    reply(club, "turn", "swap 1");
    test_wait(club, 1);
    assert_int_equal(test_ending(club, id), ENDING_TIMEOUT);
}

/* Ann's open question becomes a list of three swaps, as if her words had fitted those. */
static Id list_three(Club *club, char *choices[3])
{
    Id id = start(club, "bank=7d+1d");
    static const char *const TYPED[] = {"swap 1 2 3", "swap 1", "swap 1 2"};
    for (int i = 0; i < 3; i++) {
        assert_string_equal(reply(club, "turn", TYPED[i]), "previewed");
        g_autoptr(Mail) preview = newest(club, "preview");
        choices[i] = g_strdup(field_text(preview->data, "move"));
    }
    assert_acts(club, ANN,
                (db_run(tx->db,
                        "UPDATE mail SET data = json_object('choices', json_array(?, ?, ?))"
                        " WHERE kind = 'preview'",
                        DB_TEXT(choices[0]), DB_TEXT(choices[1]), DB_TEXT(choices[2])),
                 true));
    return id;
}

static void assert_last_move(Club *club, Id id, const char *expected)
{
    g_autoptr(Game) game = test_game(club, id);
    g_autofree char *made =
        move_text(game->kind, &game_event(game, game->events->len - 1)->event.move, MOVE_CANONICAL);
    assert_string_equal(made, expected);
}

static void a_line_picks_from_a_list_only_if_it_says_nothing_else(void **fixture)
{
    static const struct {
        const char *line;
        int number;
    } LINES[] = {
        {"2", 2},
        {"2.", 2},
        {"#2", 2},
        {"No. 2", 2},
        {"the second", 2},
        {"The second one, please", 2},
        {"Yes, number two", 2},
        {"I'll take the 3rd", 3},
        {"Hi Ann, 1 please", 1},
        {"one", 1},
        {"number one", 1},
        {"the last one", 3},
        {"nummer 2", 2},
        {"Doe maar de tweede", 2},
        {"ja, de 2e graag", 2},
        {"één", 1},
        {"de laatste", 3},
        {"Ik bedoel nr. 3", 3},
        {"7", 7},
        {"2?", 0},
        {"2...", 0},
        {"not 2", 0},
        {"no 2", 0},
        {"niet de tweede", 0},
        {"2 or 3", 0},
        {"2 3", 0},
        {"2 M51", 0},
        {"swap 2", 0},
        {"that one", 0},
        {"the one", 0},
        {"one second", 0},
        {"2 thanks Wait", 0},
        {"maybe 2", 0},
        {"yes", 0},
        {"0", 0},
        {"", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++)
        if (choice_read(LINES[i].line, 3) != LINES[i].number)
            fail_msg("“%s” picks %d", LINES[i].line, choice_read(LINES[i].line, 3));
}

static void a_list_is_asked_again_until_one_number_picks_from_it(void **fixture)
{
    Club *club = *fixture;
    g_auto(GStrv) choices = g_new0(char *, 4);
    Id id = list_three(club, choices);
    assert_true(newest_says(club, "preview", "3. "));
    static const char *const UNCLEAR[] = {"yes", "4", "2 or 3", "1\n2", "not the second", "2?"};
    for (size_t i = 0; i < G_N_ELEMENTS(UNCLEAR); i++) {
        assert_string_equal(reply(club, i ? "refused" : "preview", UNCLEAR[i]), "refused");
        if (!newest_says(club, "refused", "Which move do you mean?"))
            fail_msg("“%s” is not asked which", UNCLEAR[i]);
        assert_true(newest_says(club, "refused", "3. "));
    }
    assert_string_equal(reply(club, "refused", "Hi,\nThe second one\nThanks, Ann"), "played");
    assert_last_move(club, id, choices[1]);
    assert_string_equal(reply(club, "preview", "3"), "late");
    assert_last_move(club, id, choices[1]);
}

static void a_number_beside_a_doubt_is_previewed(void **fixture)
{
    Club *club = *fixture;
    g_auto(GStrv) choices = g_new0(char *, 4);
    Id id = list_three(club, choices);
    assert_string_equal(reply(club, "preview", "3\nNo wait, let me think"), "previewed");
    assert_string_equal(reply(club, "preview", "yes"), "played");
    assert_last_move(club, id, choices[2]);
}

static void a_move_with_a_number_in_answer_to_a_list_is_previewed(void **fixture)
{
    Club *club = *fixture;
    g_auto(GStrv) choices = g_new0(char *, 4);
    list_three(club, choices);
    assert_acts(club, ANN, club_mail_choose(tx, "turn", true, false, error));
    assert_string_equal(reply(club, "preview", "swap 2"), "previewed");
}

static void a_list_gives_one_more_day_and_its_reminder_takes_a_number(void **fixture)
{
    Club *club = *fixture;
    g_auto(GStrv) choices = g_new0(char *, 4);
    Id id = list_three(club, choices);
    assert_string_equal(reply(club, "preview", "yes"), "refused");
    test_wait(club, 7 * DAY + HOUR);
    assert_true(newest_says(club, "reminder", "one more day"));
    assert_true(newest_says(club, "reminder", "3. "));
    assert_string_equal(reply(club, "reminder", "nummer 1"), "played");
    assert_last_move(club, id, choices[0]);
}

static void a_list_that_got_a_no_gives_no_day(void **fixture)
{
    Club *club = *fixture;
    g_auto(GStrv) choices = g_new0(char *, 4);
    Id id = list_three(club, choices);
    assert_string_equal(reply(club, "preview", "no"), "answered");
    assert_times_out_after(club, id, TEST_EPOCH + 7 * DAY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(chatter_does_not_use_up_the_answers_to_attempts),
        club_test(past_the_bound_one_attempt_an_hour_is_answered_and_a_day_renews_it),
        club_test(an_open_question_gives_one_more_day_once_and_plays_nothing),
        club_test(yes_to_the_reminder_plays_and_the_day_leaves_the_bank),
        club_test(a_question_that_got_a_no_gives_no_day),
        club_test(a_question_from_an_earlier_turn_gives_no_day),
        club_test(yes_between_the_deadline_and_the_timer_plays),
        club_test(a_question_after_the_deadline_gives_no_day),
        cmocka_unit_test(a_line_picks_from_a_list_only_if_it_says_nothing_else),
        club_test(a_list_is_asked_again_until_one_number_picks_from_it),
        club_test(a_number_beside_a_doubt_is_previewed),
        club_test(a_move_with_a_number_in_answer_to_a_list_is_previewed),
        club_test(a_list_gives_one_more_day_and_its_reminder_takes_a_number),
        club_test(a_list_that_got_a_no_gives_no_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
