/* A real club in a temporary folder, with a clock that only the test moves. */
#pragma once

#include "daemon/club/start.h"
#include "daemon/store/read_tx.h"
#include "tests/support/test.h"

/* Its first members. Ann is an organiser. */
enum { ANN = 1, BOB, CAS, DEE };

#define TEST_EPOCH ((Time)1767268800) /* Thursday 1 January 2026, noon UTC */

/* The fixture is a Club. */
int test_club_open(void **fixture);
int test_club_close(void **fixture);
#define club_test(test) cmocka_unit_test_setup_teardown(test, test_club_open, test_club_close)

/* Runs `call`, which may use `tx` and `error`, in one transaction of `who`. It must succeed. */
#define assert_acts(club, who, call)                                                               \
    do {                                                                                           \
        g_autoptr(GError) failure = NULL;                                                          \
        G_GNUC_UNUSED GError **error = &failure;                                                   \
        WriteTx begun = write_begin(club, who), *tx = &begun;                                      \
        if (!write_end(tx, (call), error))                                                         \
            fail_msg("refused: %s", failure ? failure->message : "no reason");                     \
    } while (0)

/* The same, but it must be refused with this code. */
#define assert_act_refused(club, who, call, code)                                                  \
    do {                                                                                           \
        GError *failure = NULL, **error = &failure;                                                \
        WriteTx begun = write_begin(club, who), *tx = &begun;                                      \
        assert_false(write_end(tx, (call), error));                                                \
        assert_refused(failure, code);                                                             \
    } while (0)

/* `options` is "key=value key=value". */
Id test_start(Club *club, const char *kind, const char *options, Id first, Id second);

Game *test_game(Club *club, Id id);

/* The player on turn makes their first legal move. */
void test_move(Club *club, Id id);
void test_resign(Club *club, Id id, Id member);

/* Moves the clock on, with the scheduler at work as in a daemon that runs all the while. */
void test_wait(Club *club, Time seconds);

/* Moves the clock on, or back, while the daemon is down. The next test_wait starts it again. */
void test_outage(Club *club, Time seconds);

int test_mails_owed(Club *club, Id member, const char *kind);
