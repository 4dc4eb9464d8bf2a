#include <unistd.h>

#include "daemon/cli/folder.h"
#include "daemon/mail/inbox.h"

/* A mail server bounces the mail on any exit code but 0 and 75, so 1 is only for its size. */
static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_TRY_LATER;
    g_autoptr(GError) error = NULL;
    const char *outcome = NULL;
    int fd = incoming_spool(STDIN_FILENO, INCOMING_RAW, &error);
    bool taken = fd >= 0 && inbox_take_file(club, fd, &(Arrival){0}, &outcome, &error);
    if (fd >= 0)
        close(fd);
    if (taken)
        return 0;
    command_failed(error);
    return g_error_matches(error, REFUSAL, REFUSED_TOO_LARGE) ? EXIT_REFUSED : EXIT_TRY_LATER;
}

const Command command_deliver = {"deliver", "--data DIR",
                                 "Act on one mail from standard input, for a mail server's pipe.",
                                 run, .needs_club = true};
