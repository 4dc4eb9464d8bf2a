#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/store/backup.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    if (!backup_write(club, words[0], &error))
        return command_failed(error);
    printf("wrote %s; it holds hands and passwords, so keep it private\n", words[0]);
    return 0;
}

const Command command_backup = {"backup", "--data DIR FILE",
                                "Copy a club and its settings to one file, also while it plays.",
                                run, .needs_club = true};
