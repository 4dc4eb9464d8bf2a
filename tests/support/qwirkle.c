#include "tests/support/qwirkle.h"

#include "engine/qwirkle/qwirkle.h"
#include "tests/support/test.h"

Play *qwirkle_after(const char *options, const char *moves)
{
    json_auto_t *parsed = options_parse(options, NULL);
    g_autofree char *seed = g_strnfill(SEED_DIGITS, '0');
    g_auto(Setup) setup = {0};
    assert_true(setup_check(&setup, &QWIRKLE, parsed, 2, seed, NULL));
    Play *play = play_new(&setup, NULL);
    g_auto(GStrv) texts = g_strsplit(moves, ";", -1);
    for (char **text = texts; *text; text++)
        assert_true(play_move(play, *text, NULL));
    return play;
}

View *qwirkle_view_after(const char *options, const char *moves)
{
    g_autoptr(Play) play = qwirkle_after(options, moves);
    return play_view(play, play_status(play).on_turn);
}
