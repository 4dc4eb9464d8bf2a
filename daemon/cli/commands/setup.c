#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/mail/doctor.h"
#include "daemon/setup/link.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    g_autofree char *lines = setup_link_offer(club, LINK_FROM_COMMAND, &error);
    if (!lines)
        return command_failed(error);
    fputs(lines, stdout);
    if (!doctor_daemon_runs(club))
        puts("The daemon is not running. The link works once `turnpost serve` does.");
    return 0;
}

const Command command_setup = {"setup", "--data DIR",
                               "Print a link that sets up the club in a browser, once.", run};
