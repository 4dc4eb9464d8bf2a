/* Finds the command and runs it. */
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>

#include "daemon/cli/folder.h"

#define LISTED(name) extern const Command command_##name;
#include "commands.inc"
#undef LISTED

static const Command *const COMMANDS[] = {
#define LISTED(name) &command_##name,
#include "commands.inc"
    NULL,
};

static void print_commands(FILE *to)
{
    fputs("usage: turnpost COMMAND [ARGUMENT]...\n\n", to);
    for (const Command *const *command = COMMANDS; *command; command++)
        if ((*command)->summary)
            fprintf(to, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'turnpost COMMAND --help' tells more.\n", to);
}

int main(int count, char **words)
{
    umask(S_IRWXG | S_IRWXO); /* a club's files hold hands and tokens */
    signal(SIGXFSZ, SIG_IGN); /* a write that fails is an error to report */
    if (sodium_init() < 0) {
        fputs("turnpost: this system has no source of randomness\n", stderr);
        return EXIT_REFUSED;
    }

    const char *name = count > 1 ? words[1] : "";
    for (const Command *const *command = COMMANDS; *command; command++)
        if (g_str_equal(name, (*command)->name)) {
            int code = (*command)->run(*command, words + 2);
            command_explain_damage();
            return code;
        }

    if (g_str_equal(name, "--version")) {
        puts("turnpost " PACKAGE_VERSION);
        return 0;
    }
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        print_commands(stdout);
        return 0;
    }
    if (*name)
        fprintf(stderr, "turnpost: there is no command '%s'\n", name);
    print_commands(stderr);
    return EXIT_USAGE;
}
