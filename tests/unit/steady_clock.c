/* The club's time follows the system clock, but not a jump that doesn't last. */
#include "daemon/base/steady_clock.h"
#include "tests/support/club.h"

enum { YEAR = 365 * DAY, BOOTED = 1000 };

/* How far the club's time is from the truth, `elapsed` seconds on, if the system is `wrong`. */
static gint64 error_at(SteadyClock *clock, gint64 elapsed, gint64 wrong)
{
    ClockSample sample = {(TEST_EPOCH + elapsed + wrong) * G_USEC_PER_SEC,
                          (BOOTED + elapsed) * G_USEC_PER_SEC};
    return steady_clock_read(clock, sample) - (TEST_EPOCH + elapsed);
}

static void a_correction_of_up_to_a_minute_is_followed_at_once(void **unused)
{
    SteadyClock clock = {0};
    assert_int_equal(error_at(&clock, 0, 0), 0);
    assert_int_equal(error_at(&clock, 1, MINUTE), MINUTE);
    assert_int_equal(error_at(&clock, 2, 0), 0);
}

static void a_jump_is_followed_only_once_it_has_lasted(void **unused)
{
    const gint64 cases[][2] = {
        {-YEAR, 10 * MINUTE}, {HOUR, 10 * MINUTE + 36}, {DAY, 10 * MINUTE + 864}, {YEAR, DAY}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gint64 jump = cases[i][0], lasts = cases[i][1];
        SteadyClock clock = {0};
        error_at(&clock, 0, 0);
        assert_int_equal(error_at(&clock, 5, jump), 0);
        assert_int_equal(error_at(&clock, 4 + lasts, jump), 0);
        assert_int_equal(error_at(&clock, 5 + lasts, jump), jump);
    }
}

static void short_jumps_do_not_add_up(void **unused)
{
    SteadyClock clock = {0};
    const gint64 wrong[] = {0, -DAY, -DAY, 0, -DAY, -DAY, -YEAR, -YEAR, -DAY, 0};
    for (gint64 i = 0; i < (gint64)G_N_ELEMENTS(wrong); i++)
        assert_int_equal(error_at(&clock, i * 9 * MINUTE, wrong[i]), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_of_up_to_a_minute_is_followed_at_once),
        cmocka_unit_test(a_jump_is_followed_only_once_it_has_lasted),
        cmocka_unit_test(short_jumps_do_not_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
