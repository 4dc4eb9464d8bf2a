#include "engine/referee.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/base/words.h"
#include "daemon/cli/command.h"

static char *random_seed(void)
{
    unsigned char bytes[SEED_DIGITS / 2];
    randombytes_buf(bytes, sizeof bytes);
    return sodium_bin2hex(g_malloc(SEED_DIGITS + 1), SEED_DIGITS + 1, bytes, sizeof bytes);
}

static char *explain(const GError *error)
{
    return words_for_error(&(Locale){LANGUAGE_EN}, error);
}

static int run(const Command *command, char **words)
{
    g_strfreev(command_parse(command, words, NULL, 0, 0));
    g_auto(Referee) referee = {random_seed, explain};
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, stdin)) >= 0;) {
        g_autofree char *whole = g_utf8_make_valid(line, length); /* a NUL must not cut it short */
        g_autofree char *answer = referee_answer(&referee, whole);
        if (puts(answer) == EOF || fflush(stdout) == EOF)
            return EXIT_REFUSED;
    }
    return EXIT_SUCCESS;
}

const Command command_referee = {
    "referee", "", "Judge games without a club: one command a line in, one answer a line out", run};
