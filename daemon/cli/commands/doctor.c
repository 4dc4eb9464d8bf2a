#include "daemon/mail/doctor.h"
#include "daemon/cli/folder.h"

enum { USUAL_WAIT = 60 };

static int run(const Command *command, char **given)
{
    int wait = USUAL_WAIT;
    const GOptionEntry options[] = {
        {"wait", 0, 0, G_OPTION_ARG_INT, &wait, "How long to wait for the test mails", "SECONDS"},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    if (wait < 1)
        return command_misused(command, "--wait takes a number of seconds, from 1");
    return doctor_examine(club, wait) ? 0 : EXIT_REFUSED;
}

const Command command_doctor = {"doctor", "--data DIR [--wait SECONDS]",
                                "Check the settings, and send a mail there and back.", run};
