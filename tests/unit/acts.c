/* Acts are all or nothing, also when they share a commit. */
#include "daemon/club/game.h"
#include "daemon/club/sign_in.h"
#include "db/note.h"
#include "db/sql.h"
#include "tests/support/club.h"

enum { THREADS = 8, ACTS = 40 };

typedef struct {
    Club *club;
    int number;
    bool told_stored[ACTS];
} Caller;

typedef struct {
    int caller, number;
} Note;

/* Every third act is refused, and one of each thread's makes the database fail. */
static bool write_note(WriteTx *tx, const Note *note)
{
    g_autofree char *name = g_strdup_printf("%d/%d", note->caller, note->number);
    db_note_set(tx->db, name, "here");
    if (note->number == 4 * note->caller)
        db_run(tx->db, "INSERT INTO note (name, value) VALUES ('broken', NULL)");
    return note->number % 3 != 2;
}

static void *write_notes(void *data)
{
    Caller *caller = data;
    for (int i = 0; i < ACTS; i++) {
        Note note = {caller->number, i};
        WriteTx tx = write_begin(caller->club, 0);
        caller->told_stored[i] = write_end(&tx, write_note(&tx, &note), NULL);
    }
    return NULL;
}

static void exactly_the_acts_that_were_told_so_are_stored(void **fixture)
{
    Caller callers[THREADS];
    GThread *threads[THREADS];
    for (int t = 0; t < THREADS; t++) {
        callers[t] = (Caller){*fixture, t};
        threads[t] = g_thread_new("caller", write_notes, &callers[t]);
    }
    for (int t = 0; t < THREADS; t++)
        g_thread_join(threads[t]);

    g_auto(ReadTx) tx = read_begin(*fixture, 0);
    int stored = 0;
    for (int t = 0; t < THREADS; t++) {
        for (int i = 0; i < ACTS; i++) {
            g_autofree char *name = g_strdup_printf("%d/%d", t, i);
            g_autofree char *value = db_note(tx.db, name);
            assert_int_equal(value != NULL, callers[t].told_stored[i]);
            assert_false(value && (i % 3 == 2 || i == 4 * t));
            stored += value != NULL;
        }
    }
    assert_true(stored > ACTS);
}

static void a_read_transaction_cannot_write(void **fixture)
{
    ReadTx tx = read_begin(*fixture, 0);
    db_note_set(tx.db, "name", "value");
    GError *error = NULL;
    assert_false(read_end(&tx, &error));
    assert_refused(error, "club.cannot_read");
}

static void a_move_sent_twice_is_played_and_mailed_once(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start(club, "kwantum", "", ANN, BOB);
    for (int times = 0; times < 2; times++) {
        g_autoptr(Game) game = test_game(club, id);
        assert_acts(club, ANN, club_play(tx, game, 1, "lay Y3 M50 north", error));
        assert_int_equal(game->row.turn, 2);
    }
    assert_int_equal(test_mails_owed(club, BOB, "turn"), 1);
}

static void an_offer_to_count_lapses_when_the_other_moves_instead(void **fixture)
{
    Club *club = *fixture;
    Id id = test_start(club, "kwantum", "start=fixed", ANN, BOB);
    g_autoptr(Game) offered = test_game(club, id);
    assert_acts(club, ANN, club_agree(tx, offered, error));
    test_move(club, id);
    test_move(club, id);
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, BOB, club_agree(tx, game, error));
    assert_int_equal(game->row.ending, ENDING_NONE);
    assert_acts(club, ANN, club_agree(tx, game, error));
    assert_int_equal(game->row.ending, ENDING_AGREED);
}

static void a_sign_in_link_expires_and_cannot_flood_a_mailbox(void **fixture)
{
    Club *club = *fixture;
    g_autofree char *link = NULL;
    assert_acts(club, BOB, (link = club_sign_in_link(tx)) != NULL);
    club->fixed_time += LINK_LIFE;
    assert_act_refused(club, 0, club_sign_in(tx, link, "", error), "club.link_spent");
    for (int times = 0; times < 9; times++)
        assert_acts(club, 0, (club_mail_sign_in(tx, "bob@club.test", "/"), true));
    assert_int_equal(test_mails_owed(club, BOB, "sign-in"), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        club_test(exactly_the_acts_that_were_told_so_are_stored),
        club_test(a_read_transaction_cannot_write),
        club_test(a_move_sent_twice_is_played_and_mailed_once),
        club_test(an_offer_to_count_lapses_when_the_other_moves_instead),
        club_test(a_sign_in_link_expires_and_cannot_flood_a_mailbox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
