#include "engine/square.h"

#include "tests/support/test.h"

static void assert_named(int x, int y, const char *expected)
{
    SquareName name = square_name((Square){x, y});
    assert_string_equal(name.text, expected);
}

static void names_go_round_at_both_ends(void **fixture)
{
    assert_named(0, 0, "M50");
    assert_named(1, -1, "N49");
    assert_named(13, 49, "Z99");
    assert_named(14, 50, "AA0");
    assert_named(-12, -50, "A0");
    assert_named(-13, -51, "ZZ99");
}

static void a_name_reads_back_as_the_square_nearest_to_the_play(void **fixture)
{
    for (int x = -110; x <= 110; x++) {
        for (int y = -110; y <= 110; y++) {
            Square read = {0};
            SquareName name = square_name((Square){x, y});
            assert_true(square_read(name.text, (Square){x - 40, y + 40}, &read));
            assert_true(read.x == x && read.y == y);
        }
    }
}

static void other_words_are_no_squares(void **fixture)
{
    const char *words[] = {"", "M", "50", "M500", "MMM5", "M5x", "5M"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        assert_false(square_read(words[i], (Square){0}, &(Square){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_go_round_at_both_ends),
        cmocka_unit_test(a_name_reads_back_as_the_square_nearest_to_the_play),
        cmocka_unit_test(other_words_are_no_squares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
