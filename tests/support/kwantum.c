#include "tests/support/kwantum.h"

#include <string.h>

#include "daemon/base/words.h"

void kwantum_test_setup(Setup *setup, const char *options)
{
    g_autofree char *seed = g_strnfill(SEED_DIGITS, '0');
    json_auto_t *given = options_parse(options, NULL);
    assert_true(setup_check(setup, &KWANTUM, given, 2, seed, NULL));
}

Play *kwantum_test_game(const char *options, const char *moves)
{
    g_auto(Setup) setup = {0};
    kwantum_test_setup(&setup, options);
    Play *play = play_new(&setup, NULL);
    assert_non_null(play);
    g_auto(GStrv) texts = g_strsplit(moves, "; ", -1);
    for (char **text = texts; *text; text++)
        if (!play_move(play, *text, NULL))
            fail_msg("%s is refused", *text);
    return play;
}

View *kwantum_test_view(const Play *play)
{
    return play_view(play, play_status(play).on_turn);
}

char *kwantum_test_words(const json_t *said, Language language)
{
    char *words = words_say(&(Locale){language}, said);
    if (!*words || strchr(words, '{') || strstr(words, "kwantum."))
        fail_msg("not in words: \"%s\"", words);
    return words;
}

void assert_kwantum_says(const json_t *said, Language language, const char *expected)
{
    g_autofree char *words = kwantum_test_words(said, language);
    assert_string_equal(words, expected);
}
