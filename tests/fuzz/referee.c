/* A conversation with the referee, in the form of tests/transcripts: commands follow "> ". */
#include "engine/referee.h"
#include "tests/fuzz/fuzz.h"

static char *fixed_seed(void)
{
    return g_strnfill(SEED_DIGITS, '7');
}

static char *explain(const GError *error)
{
    accepted(false, (GError *const *)&error);
    return words_for_error(&(Locale){LANGUAGE_EN}, error);
}

/* These take as long as they are asked to. */
static bool is_a_search(const char *line)
{
    return strstr(line, "strong") || (strstr(line, "perft") && !g_str_equal(line, "> perft 1"));
}

static void fuzz(GBytes *bytes, const char *text)
{
    g_auto(Referee) referee = {fixed_seed, explain};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "> ") || is_a_search(*line))
            continue;
        g_autofree char *answer = referee_answer(&referee, *line + 2);
        assert_text(answer);
        g_assert_null(strpbrk(answer, "\r\n"));
        g_assert_true(g_str_has_prefix(answer, "ok") || g_str_has_prefix(answer, "illegal ") ||
                      g_str_has_prefix(answer, "error "));
    }
}
